/* What touches what. Everything here reads indices alone, in time near linear in their count: weld
 * first, or pass quarry_welded_indices, so that seams don't read as holes.
 *
 * Corner 3 * t + c is place c of triangle t. The same number names the half-edge that runs from
 * that corner to the triangle's next. */
#pragma once

#include "geometry/mesh/mesh.h"

/* A view of triangles, which owns nothing. */
typedef struct {
    const uint32_t *indices;
    size_t triangle_count, vertex_count;
} quarry_triangles;

static inline quarry_triangles quarry_mesh_triangles(const quarry_mesh *mesh) {
    return (quarry_triangles){mesh->indices, mesh->triangle_count, mesh->vertex_count};
}

/* Lets the caller cancel after a pass over this many items, if that is enough to have taken a
 * while.
 */
static inline bool quarry_may_go_on(size_t count, quarry_job *job) {
    return count < 500000 || quarry_progress(job, NULL, 0.0f);
}

static inline uint32_t quarry_next_corner(uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static inline uint32_t quarry_previous_corner(uint32_t corner) {
    return corner % 3 == 0 ? corner + 2 : corner - 1;
}

/* Whether the triangle names a vertex twice. */
static inline bool quarry_is_collapsed(const uint32_t *indices, size_t triangle) {
    const uint32_t *corners = indices + 3 * triangle;
    return corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0];
}

/* List i is items[starts[i]] up to, but not including, items[starts[i + 1]]. Starts as {0}. */
typedef struct {
    size_t count;
    uint32_t *starts, *items;
} quarry_lists;

void quarry_lists_release(quarry_lists *lists);

/* List k holds, in rising order, each i whose key is k. A key of QUARRY_NO_INDEX is in no list. */
bool quarry_lists_by_key(quarry_lists *lists, const uint32_t *keys, size_t count, size_t list_count,
                         quarry_job *job);

/* For each vertex, the corners that use it, in rising order. */
bool quarry_vertex_corners(quarry_lists *corners, quarry_triangles triangles, quarry_job *job);

/* For each vertex, those that an edge joins to it: each once, in rising order. */
bool quarry_vertex_neighbours(quarry_lists *neighbours, quarry_triangles triangles,
                              quarry_job *job);

/* Links the half-edges that lie on one edge, whichever way they run, into a ring, and returns a new
 * array with each one's successor, or NULL. On an open edge rings[h] is h; on a manifold one it is
 * the twin. The half-edges of collapsed triangles are in no ring, and have QUARRY_NO_INDEX. */
uint32_t *quarry_edge_rings(quarry_triangles triangles, quarry_job *job);

/* The only other half-edge on this edge, or QUARRY_NO_INDEX if it is open or non-manifold. */
static inline uint32_t quarry_edge_twin(const uint32_t *rings, uint32_t half_edge) {
    uint32_t other = rings[half_edge];
    bool paired = other != QUARRY_NO_INDEX && other != half_edge && rings[other] == half_edge;
    return paired ? other : QUARRY_NO_INDEX;
}

/* These two edit rings that hold two half-edges at most. */
static inline void quarry_join_half_edges(uint32_t *rings, uint32_t a, uint32_t b) {
    rings[a] = b;
    rings[b] = a;
}

/* `to` takes the place of `from`, and is open if that was. */
static inline void quarry_move_half_edge(uint32_t *rings, uint32_t to, uint32_t from) {
    quarry_join_half_edges(rings, to, rings[from] == from ? to : rings[from]);
}

/* Numbers the sets of triangles that shared vertices connect, in order of their first triangles,
 * and writes each triangle's number. */
bool quarry_label_parts(uint32_t *labels, size_t *part_count, quarry_triangles triangles,
                        quarry_job *job);

/* The rims of the holes: each list holds open half-edges, every one starting where the one before
 * ends. Where rims touch at a vertex they are parted, so that no loop passes a vertex twice. Open
 * edges that close no loop, as beside flipped triangles, are left out. */
bool quarry_boundary_loops(quarry_lists *loops, quarry_triangles triangles, const uint32_t *rings,
                           quarry_job *job);
