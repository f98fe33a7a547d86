/* The space in which walls are flat, and in which the solid fits the unit ball. It is reached by
 * a squash and three shears, so the way back is exact and volumes keep their proportions. */
#pragma once

#include "geometry/fracture/vector.h"

typedef struct {
    dvec3 centre;
    double radius;
    float frequency, amplitude; /* of the first octave, in the unit ball */
    int octaves;                /* 0 for flat walls */
    uint32_t seed;
    dvec3 grain; /* lengths along it shrink by its own length squared */
} quarry_warp;

static inline vec3s quarry_squashed(vec3s way, vec3s grain) {
    return quarry_along(way, grain, -glms_vec3_dot(way, grain));
}

dvec3 quarry_warp_point(const quarry_warp *warp, vec3s point);
vec3s quarry_unwarp_point(const quarry_warp *warp, dvec3 point);
