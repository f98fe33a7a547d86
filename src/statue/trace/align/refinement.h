/* From a placement by silhouettes to one that is true to a pixel or so. */
#pragma once

#include "statue/trace/align/placement.h"

/* Refines the affine transform on the picture's edges and shading. Where the picture is only
 * roughly the mesh's shape, it then bends it to fit; the bend belongs to the scratch. `luma` covers
 * the picture, and `slack` is set to how far apart like features may still lie, in pixels. */
bool quarry_placement_refine(quarry_placement *placement, int *slack,
                             const quarry_float_image *luma, const quarry_gbuffer *gbuffer,
                             quarry_scratch *scratch, quarry_job *job);
