/* Garland and Heckbert's error quadric: a weighted sum of squared distances to planes. Each is
 * measured from its own vertex rather than from the origin, which makes floats precise enough. */
#pragma once

#include "base/maths.h"

/* At an offset d the error is d.A.d + 2 slope.d + error, where A is symmetric. */
typedef struct {
    float xx, yy, zz, xy, xz, yz;
    vec3s slope;
    float error;
} quarry_quadric;

/* Adds a plane through the quadric's vertex. */
static inline void quarry_quadric_add_plane(quarry_quadric *quadric, vec3s normal, float weight) {
    vec3s weighted = glms_vec3_scale(normal, weight);
    quadric->xx += weighted.x * normal.x;
    quadric->yy += weighted.y * normal.y;
    quadric->zz += weighted.z * normal.z;
    quadric->xy += weighted.x * normal.y;
    quadric->xz += weighted.x * normal.z;
    quadric->yz += weighted.y * normal.z;
}

/* A.d */
static inline vec3s quarry_quadric_times(const quarry_quadric *quadric, vec3s d) {
    return quarry_vec3(quadric->xx * d.x + quadric->xy * d.y + quadric->xz * d.z,
                       quadric->xy * d.x + quadric->yy * d.y + quadric->yz * d.z,
                       quadric->xz * d.x + quadric->yz * d.y + quadric->zz * d.z);
}

/* The same function, measured from a vertex `offset` away. */
static inline quarry_quadric quarry_quadric_moved(quarry_quadric quadric, vec3s offset) {
    vec3s slope = glms_vec3_add(quadric.slope, quarry_quadric_times(&quadric, offset));
    quadric.error += glms_vec3_dot(glms_vec3_add(slope, quadric.slope), offset);
    quadric.slope = slope;
    return quadric;
}

/* Both must be measured from the same vertex. */
static inline quarry_quadric quarry_quadric_sum(quarry_quadric a, quarry_quadric b) {
    return (quarry_quadric){
        .xx = a.xx + b.xx,
        .yy = a.yy + b.yy,
        .zz = a.zz + b.zz,
        .xy = a.xy + b.xy,
        .xz = a.xz + b.xz,
        .yz = a.yz + b.yz,
        .slope = glms_vec3_add(a.slope, b.slope),
        .error = a.error + b.error,
    };
}
