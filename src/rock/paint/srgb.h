/* sRGB with the same result on every platform, which powf does not give. */
#pragma once

#include <stdint.h>

/* From 0 to 1. */
float quarry_exact_linear(float srgb);

/* To the nearest byte. */
uint8_t quarry_exact_srgb(float linear);
