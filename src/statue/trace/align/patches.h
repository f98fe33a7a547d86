/* Matches within the outline: chin, navel, eyes and muscles, found by their shading. */
#pragma once

#include "statue/trace/align/alignment.h"

/* Leaves only a shading's local detail. `trust` is 1 where it shows plain stone. */
bool quarry_keep_detail(quarry_float_image *shading, const quarry_float_image *trust,
                        quarry_job *job);

/* Looks for each patch of the mesh's detail in the picture's, up to `reach` pixels of the masks
 * away. Both are small copies that cover the masks. */
bool quarry_match_patches(quarry_matches *matches, const quarry_float_image *mesh,
                          const quarry_float_image *picture, float reach, quarry_job *job);
