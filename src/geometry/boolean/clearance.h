/* Whether triangles that do not cross could be made to by rounding their corners again. */
#pragma once

#include "base/maths.h"

/* Whether a corner of one is within `margin` of the other, or an edge of an edge. What they share
 * does not count. If no two triangles of a surface are so near, every vertex may move by half of
 * the margin, and none will cross. */
bool quarry_triangles_are_near(const vec3s first[3], const vec3s second[3], double margin);
