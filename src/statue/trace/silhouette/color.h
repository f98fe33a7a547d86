/* Pictures that are held as three float images. */
#pragma once

#include "base/maths.h"
#include "image/pixels.h"

#define QUARRY_LEAST_NOISE (1.0f / 255.0f)

static inline vec3s quarry_color_at(const quarry_float_image channels[3], int x, int y) {
    size_t at = (size_t)y * channels[0].width + x;
    return quarry_vec3(channels[0].values[at], channels[1].values[at], channels[2].values[at]);
}

static inline float quarry_color_difference(vec3s a, vec3s b) {
    return glms_vec3_distance(a, b) / sqrtf(3.0f);
}
