/* The thin dark lines of an aligned picture, without those that the figure's own shape draws. */
#pragma once

#include "statue/trace/inlays.h"

typedef struct {
    quarry_plane level;    /* how strong the vein is at each pixel */
    quarry_plane skeleton; /* the clearest veins, one pixel wide */
} quarry_veins;

/* The planes belong to the scratch. */
bool quarry_veins_find(quarry_veins *veins, const quarry_projection *projection,
                       const quarry_inlays *inlays, const quarry_frontage *front,
                       quarry_scratch *scratch, quarry_job *job);
