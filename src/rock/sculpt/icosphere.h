/* A welded icosphere, laid out as ten square grids and two poles, so that a vertex's direction,
 * triangles and neighbours follow from its number and any part can be made on its own thread.
 * Row r holds the vertices from r * side, and owns two triangles for each. The poles come last. */
#pragma once

#include "base/maths.h"

enum {
    QUARRY_FINEST_LEVEL = 9,
    QUARRY_ICOSPHERE_GRIDS = 10,
};

static inline int quarry_icosphere_side(int level) {
    return 1 << level;
}

static inline int quarry_icosphere_rows(int level) {
    return QUARRY_ICOSPHERE_GRIDS << level;
}

static inline size_t quarry_icosphere_triangles(int level) {
    return (size_t)20 << (2 * level);
}

static inline size_t quarry_icosphere_vertices(int level) {
    return quarry_icosphere_triangles(level) / 2 + 2;
}

/* The mean angle between neighbours, in radians. */
static inline float quarry_icosphere_spacing(int level) {
    return 1.2f / (float)quarry_icosphere_side(level);
}

/* Writes the directions of `count` vertices from `first`. They are not of unit length. */
void quarry_icosphere_directions(vec3s *directions, int level, size_t first, size_t count);

/* Writes one row's triangles into their place among all the sphere's `indices`. */
void quarry_icosphere_connect(uint32_t *indices, int level, int row);

/* Writes the neighbours, anticlockwise from outside, and returns their count: 5 or 6. */
int quarry_icosphere_ring(uint32_t ring[6], int level, uint32_t vertex);

/* The same, with a short cut for the inside of a grid, where nearly all vertices lie. */
static inline int quarry_icosphere_neighbours(uint32_t ring[6], int level, uint32_t vertex) {
    uint32_t side = 1U << level;
    uint32_t i = (vertex >> level) & (side - 1);
    uint32_t j = vertex & (side - 1);
    if (i == 0 || j == 0 || i == side - 1 || j == side - 1)
        return quarry_icosphere_ring(ring, level, vertex);
    ring[0] = vertex + side;
    ring[1] = vertex + side + 1;
    ring[2] = vertex + 1;
    ring[3] = vertex - side;
    ring[4] = vertex - side - 1;
    ring[5] = vertex - 1;
    return 6;
}
