/* Vectors in double precision, in which the fracture makes all its decisions. */
#pragma once

#include "base/maths.h"

typedef struct {
    double x, y, z;
} dvec3;

static inline dvec3 dvec3_of(vec3s a) {
    return (dvec3){a.x, a.y, a.z};
}

static inline vec3s dvec3_rounded(dvec3 a) {
    return quarry_vec3((float)a.x, (float)a.y, (float)a.z);
}

static inline dvec3 dvec3_sub(dvec3 a, dvec3 b) {
    return (dvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline dvec3 dvec3_scale(dvec3 a, double factor) {
    return (dvec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline dvec3 dvec3_along(dvec3 a, dvec3 b, double factor) {
    return (dvec3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline double dvec3_dot(dvec3 a, dvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dvec3 dvec3_cross(dvec3 a, dvec3 b) {
    return (dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double dvec3_length(dvec3 a) {
    return sqrt(dvec3_dot(a, a));
}

static inline dvec3 dvec3_unit(dvec3 a) {
    return dvec3_scale(a, 1.0 / dvec3_length(a));
}

static inline double dvec3_distance2(dvec3 a, dvec3 b) {
    return dvec3_dot(dvec3_sub(a, b), dvec3_sub(a, b));
}

static inline double dvec3_triple(dvec3 a, dvec3 b, dvec3 c) {
    return dvec3_dot(a, dvec3_cross(b, c));
}

static inline dvec3 dvec3_area_normal(dvec3 a, dvec3 b, dvec3 c) {
    return dvec3_cross(dvec3_sub(b, a), dvec3_sub(c, a));
}
