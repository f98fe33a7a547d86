/* A position in double precision, for models that lie far from the origin. */
#pragma once

#include "geometry/mesh/annex.h"

typedef struct {
    double xyz[3];
} quarry_point;

static inline quarry_point quarry_point_at(quarry_point origin, vec3s offset) {
    return (quarry_point){
        {origin.xyz[0] + offset.x, origin.xyz[1] + offset.y, origin.xyz[2] + offset.z}};
}

static inline vec3s quarry_from_origin(const quarry_point *point, quarry_point origin) {
    vec3s local;
    for (int axis = 0; axis < 3; axis++)
        local.raw[axis] = (float)(point->xyz[axis] - origin.xyz[axis]);
    return local;
}

static inline bool quarry_is_zero_point(quarry_point point) {
    return point.xyz[0] == 0 && point.xyz[1] == 0 && point.xyz[2] == 0;
}

/* Of a mesh of the public API. */
static inline quarry_point quarry_origin_of(const quarry_mesh *mesh) {
    const double *xyz = quarry_annex_of(mesh)->origin;
    return (quarry_point){{xyz[0], xyz[1], xyz[2]}};
}
