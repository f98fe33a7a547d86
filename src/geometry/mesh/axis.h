/* The six directions that --up and --front name. */
#pragma once

#include "base/maths.h"

#include <quarry/axis.h>

#define QUARRY_AXIS_CHOICES "x|y|z|-x|-y|-z"

enum {
    QUARRY_AXIS_COUNT = 6
};

static inline vec3s quarry_axis_vector(quarry_axis axis) {
    vec3s vector = glms_vec3_zero();
    vector.raw[axis % 3] = axis < QUARRY_AXIS_MINUS_X ? 1.0f : -1.0f;
    return vector;
}

static inline const char *quarry_axis_name(quarry_axis axis) {
    static const char *const names[QUARRY_AXIS_COUNT] = {"x", "y", "z", "-x", "-y", "-z"};
    return names[axis];
}
