/* Fills the texels that nothing could be carried to. */
#pragma once

#include "geometry/unwrap/bake.h"

/* Blends each texel, by the share that `missing` gives it out of 255, into a mean of the texels
 * that are not missing, weighted by nearness in space: charts play no part, so no seam shows. */
bool quarry_fill_texels(quarry_image *map, const quarry_baker *baker, const uint8_t *missing,
                        quarry_job *job);
