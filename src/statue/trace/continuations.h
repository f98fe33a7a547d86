/* An inlay's colour bleeds out along the veins that lead away from it. */
#pragma once

#include "image/byte_image.h"

/* Draws the continuations in blue on `masks`, which is black, and counts them. `skeleton` is as
 * quarry_thin leaves it. */
bool quarry_continuations_draw(quarry_image *masks, size_t *count,
                               const quarry_byte_image *skeleton, const quarry_byte_image *inlays,
                               quarry_job *job);
