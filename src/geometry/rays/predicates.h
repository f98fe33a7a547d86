/* Exact signs for float coordinates: doubles decide when they can, and exact sums when not. */
#pragma once

#include "base/maths.h"

/* 1 if `point` is on the side from which a, b, c run anticlockwise, -1 if behind, 0 in the plane.
 */
int quarry_side_of_plane(vec3s a, vec3s b, vec3s c, vec3s point);

/* The sign of the triangle's normal along an axis: how it turns when seen from there. */
int quarry_turn_about(vec3s a, vec3s b, vec3s c, int axis);

/* The axis nearest to the triangle's normal, along which it has an area; -1 if it has none. */
int quarry_facing_axis(const vec3s corners[3]);

/* Whether two triangles meet anywhere but in corners, or an edge, that both have. Touching counts.
 * Corners are compared by position. A triangle with no area crosses nothing. */
bool quarry_triangles_cross(const vec3s first[3], const vec3s second[3]);

static inline bool quarry_same_point(vec3s a, vec3s b) {
    return (a.x == b.x) & (a.y == b.y) & (a.z == b.z);
}
