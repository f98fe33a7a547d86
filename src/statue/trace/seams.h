/* The thin golden lines of an aligned picture. */
#pragma once

#include "statue/trace/inlays.h"

typedef struct {
    quarry_byte_image level; /* how strong the seam is at each pixel */
    float length;            /* of them all, in heights of the figure */
} quarry_gold_seams;

/* Finds none unless the projection has gold. The picture belongs to the scratch. */
bool quarry_gold_seams_find(quarry_gold_seams *seams, const quarry_projection *projection,
                            const quarry_inlays *inlays, quarry_scratch *scratch, quarry_job *job);
