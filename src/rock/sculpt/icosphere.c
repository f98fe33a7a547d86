#include "rock/sculpt/icosphere.h"

/* Each grid covers two faces of the icosahedron, which meet on its diagonal. Even grids touch the
 * north pole at (side, 0), and odd grids the south pole at (0, side). A grid owns the points from
 * (0, 0) to (side - 1, side - 1); those beyond belong to the grids around it. */

enum {
    NORTH,
    SOUTH
};

/* The corners at (0, 0) of the grids: a zigzag around the equator. */
static const vec3s belt[QUARRY_ICOSPHERE_GRIDS] = {
    {{0.8944272f, 0.4472136f, 0.0f}},         {{0.7236068f, -0.4472136f, 0.5257311f}},
    {{0.2763932f, 0.4472136f, 0.8506508f}},   {{-0.2763932f, -0.4472136f, 0.8506508f}},
    {{-0.7236068f, 0.4472136f, 0.5257311f}},  {{-0.8944272f, -0.4472136f, 0.0f}},
    {{-0.7236068f, 0.4472136f, -0.5257311f}}, {{-0.2763932f, -0.4472136f, -0.8506508f}},
    {{0.2763932f, 0.4472136f, -0.8506508f}},  {{0.7236068f, -0.4472136f, -0.5257311f}},
};
static const vec3s poles[] = {[NORTH] = {{0.0f, 1.0f, 0.0f}}, [SOUTH] = {{0.0f, -1.0f, 0.0f}}};

static uint32_t pole_vertex(int level, int pole) {
    return (uint32_t)quarry_icosphere_vertices(level) - 2 + pole;
}

static uint32_t owned_vertex(int level, int grid, int i, int j) {
    return (((quarry_wrap(grid, QUARRY_ICOSPHERE_GRIDS) << level) + i) << level) + j;
}

/* i and j run from -1 to side, but are not both -1. */
static uint32_t vertex_at(int level, int grid, int i, int j) {
    int side = quarry_icosphere_side(level);
    bool northern = grid % 2 == 0;
    if (j < 0)
        return northern ? owned_vertex(level, grid - 2, side - 1, side - 1 - i)
                        : owned_vertex(level, grid - 1, i, side - 1);
    if (i < 0)
        return northern ? owned_vertex(level, grid - 1, side - 1, j)
                        : owned_vertex(level, grid - 2, side - 1 - j, side - 1);
    if (i == side && northern)
        return j == 0 ? pole_vertex(level, NORTH) : owned_vertex(level, grid + 2, side - j, 0);
    if (j == side && !northern)
        return i == 0 ? pole_vertex(level, SOUTH) : owned_vertex(level, grid + 2, 0, side - i);
    if (i == side)
        return owned_vertex(level, grid + 1, 0, j);
    if (j == side)
        return owned_vertex(level, grid + 1, i, 0);
    return owned_vertex(level, grid, i, j);
}

static void row_directions(vec3s *directions, int level, int row, int first, int end) {
    int side = quarry_icosphere_side(level);
    int grid = row >> level;
    int i = row & (side - 1);
    vec3s next = belt[(grid + 1) % QUARRY_ICOSPHERE_GRIDS];
    vec3s origin = belt[grid];
    vec3s opposite = belt[(grid + 2) % QUARRY_ICOSPHERE_GRIDS];
    vec3s end_of_i = grid % 2 == 0 ? poles[NORTH] : next;
    vec3s end_of_j = grid % 2 == 0 ? next : poles[SOUTH];

    vec3s diagonal = quarry_along(glms_vec3_scale(origin, side - i), opposite, i);
    vec3s before = glms_vec3_sub(opposite, end_of_i);
    vec3s after = glms_vec3_sub(end_of_j, origin);
    for (int j = first; j < end; j++)
        directions[j - first] = quarry_along(diagonal, j < i ? before : after, j - i);
}

void quarry_icosphere_directions(vec3s *directions, int level, size_t first, size_t count) {
    int side = quarry_icosphere_side(level);
    size_t north = pole_vertex(level, NORTH);
    for (size_t done = 0; done < count;) {
        size_t vertex = first + done;
        if (vertex >= north) {
            directions[done++] = poles[vertex - north];
            continue;
        }
        int j = (int)(vertex & (side - 1));
        int end = quarry_min(side, j + (int)(count - done));
        row_directions(directions + done, level, (int)(vertex >> level), j, end);
        done += end - j;
    }
}

void quarry_icosphere_connect(uint32_t *indices, int level, int row) {
    int side = quarry_icosphere_side(level);
    int grid = row >> level;
    int i = row & (side - 1);
    uint32_t here = (uint32_t)row << level;
    uint32_t above = vertex_at(level, grid, i + 1, 0);
    uint32_t *quad = indices + (size_t)here * 6;
    for (int j = 1; j <= side; j++, quad += 6) {
        bool inside = j < side && i + 1 < side;
        uint32_t beside = inside ? here + 1 : vertex_at(level, grid, i, j);
        uint32_t across = inside ? above + 1 : vertex_at(level, grid, i + 1, j);
        quad[0] = here;
        quad[1] = above;
        quad[2] = across;
        quad[3] = here;
        quad[4] = across;
        quad[5] = beside;
        here = beside;
        above = across;
    }
}

int quarry_icosphere_ring(uint32_t ring[6], int level, uint32_t vertex) {
    int side = quarry_icosphere_side(level);
    if (vertex >= pole_vertex(level, NORTH)) {
        for (int k = 0; k < 5; k++)
            ring[k] = vertex == pole_vertex(level, NORTH)
                          ? owned_vertex(level, -2 * k, side - 1, 0)
                          : owned_vertex(level, 2 * k + 1, 0, side - 1);
        return 5;
    }

    static const int steps[6][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}};
    int grid = (int)(vertex >> (2 * level));
    int count = 0;
    for (int k = 0; k < 6; k++) {
        int i = (int)((vertex >> level) & (side - 1)) + steps[k][0];
        int j = (int)(vertex & (side - 1)) + steps[k][1];
        if (i >= 0 || j >= 0)
            ring[count++] = vertex_at(level, grid, i, j);
    }
    return count;
}
