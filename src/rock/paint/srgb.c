#include "rock/paint/srgb.h"

#include "base/maths.h"
#include "image/pixels.h"

/* Newton's method finds the fifth root in x^2.4. */
float quarry_exact_linear(float srgb) {
    if (srgb <= 0.04045f)
        return srgb / 12.92f;
    double base = (srgb + 0.055) / 1.055, squared = base * base, root = 1.0;
    for (int step = 0; step < 12; step++)
        root = 0.8 * root + 0.2 * squared / (root * root * root * root);
    return (float)(squared * root);
}

/* Ian Taylor's fit of x^(1/2.4) to square roots, which are exactly rounded. It is within a quarter
 * of a byte. */
uint8_t quarry_exact_srgb(float linear) {
    linear = glm_clamp_zo(linear);
    float half = sqrtf(linear), quarter = sqrtf(half), eighth = sqrtf(quarter);
    float curved =
        0.66200269f * half + 0.68412206f * quarter - 0.3235836f * eighth - 0.02254115f * linear;
    return quarry_to_byte(linear <= 0.0031308f ? 12.92f * linear : curved);
}
