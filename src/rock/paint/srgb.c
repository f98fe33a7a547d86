#include "rock/paint/srgb.h"

/* Newton's method finds the fifth root in x^2.4. */
float quarry_exact_linear(float srgb) {
    if (srgb <= 0.04045f)
        return srgb / 12.92f;
    double base = (srgb + 0.055) / 1.055, squared = base * base, root = 1.0;
    for (int step = 0; step < 12; step++)
        root = 0.8 * root + 0.2 * squared / (root * root * root * root);
    return (float)(squared * root);
}
