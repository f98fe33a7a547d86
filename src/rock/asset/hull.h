/* Convex hulls, by Qhull. */
#pragma once

#include "geometry/mesh/mesh.h"

/* The hull of points that are not all in one plane: those that are its corners, and triangles that
 * face outwards. `hull` is {0} after a failure. */
bool quarry_convex_hull(quarry_mesh *hull, const vec3s *points, size_t count, quarry_job *job);
