/* How much of the sky the rock hides from itself. The ground is left out: a rock may lie anywhere.
 */
#pragma once

#include "image/pixels.h"
#include "rock/sculpt/shape.h"

/* Fills a field with the grids of a cube round the rock, one under the other: 1 where open. */
bool quarry_measure_occlusion(quarry_float_image *ao, const quarry_rock_shape *shape,
                              quarry_job *job);

float quarry_ao_at(const quarry_float_image *ao, vec3s direction);
