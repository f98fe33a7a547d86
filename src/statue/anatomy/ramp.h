/* How far a measure counts as evidence. */
#pragma once

#include "base/maths.h"

/* Either may be the greater. */
typedef struct {
    float never, surely;
} quarry_ramp;

/* 0 at `never`, rising evenly to 1 at `surely`. */
static inline float quarry_ramp_at(quarry_ramp ramp, float value) {
    return glm_clamp_zo((value - ramp.never) / (ramp.surely - ramp.never));
}
