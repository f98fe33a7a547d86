/* The thin dark lines of an aligned picture, without those that the figure's own shape draws. */
#pragma once

#include "statue/trace/seams.h"

typedef struct {
    quarry_byte_image level;    /* how strong the vein is at each pixel */
    quarry_byte_image skeleton; /* the clearest veins, one pixel wide */
} quarry_veins;

/* The planes belong to the scratch. */
bool quarry_veins_find(quarry_veins *veins, const quarry_projection *projection,
                       const quarry_inlays *inlays, const quarry_gold_seams *seams,
                       const quarry_gbuffer *gbuffer, quarry_scratch *scratch, quarry_job *job);
