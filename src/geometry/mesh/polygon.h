/* Flat polygons, convex or not. */
#pragma once

#include "base/maths.h"
#include "base/memory.h"

/* Twice the area of the triangle: positive if it runs anticlockwise. */
static inline double quarry_turn(vec2s a, vec2s b, vec2s c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

/* Positive if the points run anticlockwise. */
double quarry_polygon_area(const vec2s *points, size_t count);

/* Clips ears, and writes count - 2 triangles that run the polygon's way, each as three places in
 * `points`. The outline may touch itself; if it crosses itself the triangles overlap. Time grows
 * with the square of `count`, which must be at least 3. */
bool quarry_triangulate(uint32_t *triangles, const vec2s *points, size_t count, quarry_job *job);
