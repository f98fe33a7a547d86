/* sRGB with the same result on every platform, which powf does not give. */
#pragma once

#include "base/c_glsl.h"

/* From 0 to 1. */
float quarry_exact_linear(float srgb);

/* Ian Taylor's fit of x^(1/2.4) to square roots, which are exactly rounded. It is within a quarter
 * of a byte. */
SHARED float quarry_exact_srgb(float linear) {
    linear = min(max(linear, 0.0f), 1.0f);
    float half = sqrtf(linear), quarter = sqrtf(half), eighth = sqrtf(quarter);
    float curved =
        0.66200269f * half + 0.68412206f * quarter - 0.3235836f * eighth - 0.02254115f * linear;
    return linear <= 0.0031308f ? 12.92f * linear : curved;
}
