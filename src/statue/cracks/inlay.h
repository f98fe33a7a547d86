/* One inlay: a jagged gap in the stone, with black lines that lead away from its points. */
#pragma once

#include "statue/cracks/fracture.h"

/* Places are in heights of the masks, from their top left corner. */
typedef struct {
    vec2s centre;
    float radius;
    float heading; /* of its long axis */
} quarry_inlay_site;

typedef struct {
    quarry_float_image inlays, veins, lines;
} quarry_mask_fields;

void quarry_draw_inlay(quarry_mask_fields *masks, quarry_inlay_site site, quarry_random *random);
