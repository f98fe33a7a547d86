#include "geometry/remesh/islands.h"

#include "geometry/mesh/edit.h"
#include "geometry/mesh/sets.h"
#include "geometry/mesh/topology.h"

/* In cells. Parts that are closer may be scraps of one solid, and share a grid if it has room. */
static const float STRAIT = 24.0f;
/* A grid has room for this many nodes, or for this many times those of the body's. */
static const double MOST_NODES = 1 << 26;
static const double MOST_IN_BODIES = 1.5;
/* A share of an island's distance from the body. Floats can't tell the nodes of finer cells apart.
 */
static const float FINEST_CELL = 32.0f * FLT_EPSILON;

typedef struct {
    quarry_box body;
    float cell;
    double most_nodes;
    uint32_t *islands; /* by vertex, as sets and then as numbers */
} archipelago;

static double node_count(quarry_box box, float cell) {
    const double margins = 6.0;
    double count = 1.0;
    for (int axis = 0; axis < 3; axis++)
        count *= ((double)box.max.raw[axis] - box.min.raw[axis]) / cell + margins;
    return count;
}

static quarry_box box_of_both(quarry_box a, quarry_box b) {
    return quarry_box_with(quarry_box_with(a, b.min), b.max);
}

static float gap_between(quarry_box a, quarry_box b) {
    return glms_vec3_max(glms_vec3_maxv(glms_vec3_sub(a.min, b.max), glms_vec3_sub(b.min, a.max)));
}

/* Joins each part to the islands near it. The first island is the body, which stands for one more
 * vertex. `boxes` and `shores` have room for a value at each. */
static void join_parts(archipelago *work, const quarry_mesh *faces, quarry_box *boxes,
                       uint32_t *shores) {
    uint32_t body = (uint32_t)faces->vertex_count;
    for (uint32_t v = 0; v < body; v++)
        boxes[v] = quarry_empty_box();
    for (uint32_t c = 0; c < 3 * faces->triangle_count; c++)
        quarry_sets_join(work->islands, faces->indices[c], faces->indices[c - c % 3]);
    for (uint32_t c = 0; c < 3 * faces->triangle_count; c++) {
        quarry_box *box = &boxes[quarry_sets_root(work->islands, faces->indices[c])];
        *box = quarry_box_with(*box, faces->positions[faces->indices[c]]);
    }
    boxes[body] = work->body;
    shores[0] = body;
    size_t count = 1;
    for (uint32_t part = 0; part < body; part++) {
        if (boxes[part].min.x > boxes[part].max.x)
            continue;
        uint32_t own = part;
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            uint32_t other = shores[i];
            quarry_box both = box_of_both(boxes[own], boxes[other]);
            if (gap_between(boxes[own], boxes[other]) > STRAIT * work->cell ||
                node_count(both, work->cell) > work->most_nodes) {
                shores[kept++] = other;
                continue;
            }
            quarry_sets_join(work->islands, own, other);
            if (own == part)
                own = shores[kept++] = other;
            boxes[own] = both;
        }
        if (own == part)
            shores[kept++] = part;
        count = kept;
    }
}

static bool list_by_island(quarry_lists *lists, const archipelago *work, size_t island_count,
                           const quarry_mesh *mesh, quarry_job *job) {
    uint32_t *keys = quarry_alloc(mesh->triangle_count, sizeof *keys, job);
    for (size_t t = 0; keys && t < mesh->triangle_count; t++)
        keys[t] = work->islands[mesh->indices[3 * t]];
    bool ok = keys && quarry_lists_by_key(lists, keys, mesh->triangle_count, island_count, job);
    quarry_free(keys);
    return ok;
}

/* Each corner gets a vertex of its own, so that the cost follows the island and not the whole. */
static bool take_island(quarry_mesh *island, const quarry_mesh *mesh, const quarry_lists *lists,
                        size_t index, quarry_job *job) {
    const uint32_t *triangles = lists->items + lists->starts[index];
    size_t count = lists->starts[index + 1] - lists->starts[index];
    if (!quarry_mesh_grow(island, 3 * count, count, job))
        return false;
    for (uint32_t c = 0; c < 3 * count; c++) {
        island->positions[c] = quarry_mesh_corner(mesh, triangles[c / 3], (int)(c % 3));
        island->indices[c] = c;
    }
    return true;
}

/* One part may be too long for a grid, as a wire is, and gets larger cells. What needs them larger
 * than the body is a wild coordinate, not a part. */
static bool add_island(quarry_mesh *solid, const archipelago *work, const quarry_mesh *faces,
                       const quarry_mesh *outer, quarry_span_depth depth, quarry_job *job) {
    quarry_box bounds = quarry_mesh_bounds(faces);
    float cell = fmaxf(work->cell, FINEST_CELL * gap_between(bounds, work->body));
    while (node_count(bounds, cell) > work->most_nodes)
        cell *= 2.0f;
    if (cell > glms_vec3_max(quarry_box_size(work->body)))
        return true;
    quarry_mesh contour;
    bool ok = quarry_wrap_solid(&contour, faces, outer, depth, bounds, cell, job) &&
              quarry_mesh_append(solid, &contour, job);
    quarry_mesh_release(&contour);
    return ok;
}

bool quarry_wrap_islands(quarry_mesh *solid, const quarry_mesh *faces, const quarry_mesh *outer,
                         quarry_span_depth depth, quarry_box body, float cell, quarry_job *job) {
    *solid = (quarry_mesh){0};
    archipelago work = {body, cell,
                        .most_nodes = fmax(MOST_NODES, MOST_IN_BODIES * node_count(body, cell))};
    size_t count = faces->vertex_count + 1;
    work.islands = quarry_alloc(count, sizeof *work.islands, job);
    quarry_box *boxes = quarry_alloc(count, sizeof *boxes, job);
    uint32_t *shores = quarry_alloc(count, sizeof *shores, job);
    bool ok = work.islands && boxes && shores;
    if (ok) {
        quarry_sets_reset(work.islands, count);
        join_parts(&work, faces, boxes, shores);
        count = quarry_sets_number(work.islands, count);
    }
    quarry_free(boxes);
    quarry_free(shores);
    quarry_lists all = {0}, outward = {0};
    ok = ok && list_by_island(&all, &work, count, faces, job) &&
         list_by_island(&outward, &work, count, outer, job);
    for (size_t i = 0; ok && i < count; i++) {
        if (all.starts[i] == all.starts[i + 1])
            continue;
        quarry_mesh walls = {0}, skin = {0};
        ok = take_island(&walls, faces, &all, i, job) &&
             (outer == faces || take_island(&skin, outer, &outward, i, job)) &&
             add_island(solid, &work, &walls, outer == faces ? &walls : &skin, depth, job);
        quarry_mesh_release(&walls);
        quarry_mesh_release(&skin);
    }
    quarry_lists_release(&all);
    quarry_lists_release(&outward);
    quarry_free(work.islands);
    if (!ok)
        quarry_mesh_release(solid);
    return ok;
}
