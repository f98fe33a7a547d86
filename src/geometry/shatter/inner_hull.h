#pragma once

#include "geometry/mesh/mesh.h"

enum {
    QUARRY_MOST_HULL_VERTICES = 64
};

/* A convex hull of at most `most` of the points, which is from 4 to QUARRY_MOST_HULL_VERTICES. It
 * lies within their whole hull, so the colliders of flat pieces do not start out overlapping.
 * Points that are all in one plane give a mesh with no triangles. For worker threads: false means
 * that memory ran out. */
bool quarry_inner_hull(quarry_mesh *hull, const vec3s *points, size_t count, size_t most);
