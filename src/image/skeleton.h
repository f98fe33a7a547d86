#pragma once

#include "image/byte_image.h"

/* Thins a set to lines one pixel wide that join at corners, keeping its parts, holes and ends. The
 * picture's outermost pixels are cleared, so every pixel of the result has eight neighbours. */
bool quarry_thin(quarry_byte_image *set, quarry_job *job);

/* The same on a tile, whose lines carry on across its edges. They may be `margin` pixels wide. */
bool quarry_skeletonize_tile(quarry_byte_image *set, int margin, quarry_job *job);
