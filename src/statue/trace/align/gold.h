/* How golden each pixel of an aligned picture is. */
#pragma once

#include "image/byte_image.h"

/* `gold` comes in as the picture's chroma, the mean of red and green less blue. It goes out as 0 on
 * the stone and 1 on pure gold. */
void quarry_measure_gold(quarry_float_image *gold, const quarry_float_image *luma,
                         const quarry_byte_image *visible);
