#include "geometry/rays/crossings.h"

#include "base/memory.h"
#include "geometry/rays/bvh.h"
#include "geometry/rays/partition.h"
#include "geometry/rays/predicates.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    /* Between batches the caller may cancel. */
    LEAVES_IN_BATCH = 1 << 10,
    /* Pairs of leaves: some to start with, and more for each leaf that is done. Beyond
     * that the boxes are of no use. */
    BASE_EFFORT = 1 << 18,
    MOST_EFFORT_IN_BATCH = 1 << 21,
    EFFORT_PER_LEAF = 200,
};

typedef struct {
    const quarry_rays *rays;
    quarry_crossings *found;
    size_t capacity, most;
    atomic_bool stopped;
    bool no_memory;
} search;

/* A leaf whose triangles are being tested. */
typedef struct {
    const quarry_bvh_leaf *leaf;
    int count;
    vec3s corners[4][3];
    quarry_box boxes[4], bounds;
} probe;

static bool record(void *user, uint32_t a, uint32_t b) {
    search *s = user;
    bool goes_on = false;
#pragma omp critical(quarry_crossings)
    {
        quarry_crossings *found = s->found;
        found->too_many = found->count == s->most;
        s->no_memory |=
            !found->too_many && !quarry_reserve(&found->pairs, &s->capacity, found->count + 1,
                                                sizeof *found->pairs, NULL);
        if (found->too_many || s->no_memory) {
            s->stopped = true;
        } else {
            found->pairs[found->count][0] = a < b ? a : b;
            found->pairs[found->count++][1] = a < b ? b : a;
            goes_on = true;
        }
    }
    return goes_on;
}

/* Four triangles, seen along an axis. */
typedef struct {
    quarry_float4 x[3], y[3];
} flat;

/* Most pairs are neighbours on a smooth surface, of which one lies beyond an edge of the other, but
 * for the corners that it shares with that edge. Floats decide this only where they are sure.
 * same[i][k] says whether corner i of `t` is point k, or the reverse if transposed. */
static inline quarry_mask4 beyond_an_edge(const flat *t, const flat *points,
                                          const quarry_mask4 same[3][3], bool transposed) {
    const float rounding = 1e-6f, underflow = 1e-35f;
    quarry_float4 left = (t->x[1] - t->x[0]) * (t->y[2] - t->y[0]);
    quarry_float4 right = (t->y[1] - t->y[0]) * (t->x[2] - t->x[0]);
    quarry_mask4 has_area =
        quarry_abs4(left - right) > rounding * (quarry_abs4(left) + quarry_abs4(right)) + underflow;
    quarry_float4 sign = quarry_select4(left > right, quarry_fill4(1.0f), quarry_fill4(-1.0f));
    quarry_mask4 parted = {0};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        int j = i == 2 ? 0 : i + 1;
        quarry_float4 x = (t->x[j] - t->x[i]) * sign, y = (t->y[j] - t->y[i]) * sign;
        quarry_mask4 all = has_area;
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            left = x * (points->y[k] - t->y[i]);
            right = y * (points->x[k] - t->x[i]);
            quarry_mask4 shared = transposed ? same[k][i] | same[k][j] : same[i][k] | same[j][k];
            all &= shared |
                   (right - left > rounding * (quarry_abs4(left) + quarry_abs4(right)) + underflow);
        }
        parted |= all;
    }
    return parted;
}

/* Of the lanes in `bits`, those that may cross the triangle. */
static unsigned sift(const vec3s corners[3], const quarry_bvh_leaf *leaf, unsigned bits) {
    vec3s normal = glms_vec3_abs(quarry_area_normal(corners[0], corners[1], corners[2]));
    int axis = normal.y > normal.x;
    axis = normal.z > normal.raw[axis] ? 2 : axis;
    int x = axis == 0, y = axis == 2 ? 1 : 2;
    flat one, four;
    quarry_mask4 same[3][3];
    for (int i = 0; i < 3; i++) {
        one.x[i] = quarry_fill4(corners[i].raw[x]);
        one.y[i] = quarry_fill4(corners[i].raw[y]);
        four.x[i] = leaf->corners[i][x];
        four.y[i] = leaf->corners[i][y];
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++)
            same[i][k] = (leaf->corners[k][0] == corners[i].x) &
                         (leaf->corners[k][1] == corners[i].y) &
                         (leaf->corners[k][2] == corners[i].z);
    }
    bits &= ~quarry_bits4(beyond_an_edge(&one, &four, same, false));
    return bits ? bits & ~quarry_bits4(beyond_an_edge(&four, &one, same, true)) : 0;
}

static void test_leaves(search *s, const probe *p, const quarry_bvh_leaf *other) {
    quarry_float4 bounds[2][3];
    quarry_bvh_leaf_bounds(bounds, other);
    unsigned used = quarry_bvh_used(other->triangles, QUARRY_NO_INDEX);
    for (int i = 0; i < p->count; i++) {
        unsigned bits = quarry_bvh_overlaps(bounds, p->boxes[i]) & used;
        if (other == p->leaf)
            bits &= ~1u << i;
        for (bits = bits ? sift(p->corners[i], other, bits) : 0; bits;) {
            int lane = quarry_take_lane(&bits);
            vec3s corners[3];
            quarry_bvh_corners(corners, other, lane);
            if (quarry_triangles_cross(p->corners[i], corners))
                record(s, p->leaf->triangles[i], other->triangles[lane]);
        }
    }
}

/* Tests a leaf against itself and those after it. Returns with how many. */
static int search_from(search *s, uint32_t index) {
    int tested = 0;
    probe p = {.leaf = &s->rays->leaves[index], .bounds = quarry_empty_box()};
    for (; p.count < 4 && p.leaf->triangles[p.count] != QUARRY_NO_INDEX; p.count++) {
        quarry_bvh_corners(p.corners[p.count], p.leaf, p.count);
        quarry_box box = p.boxes[p.count] = quarry_box_around(p.corners[p.count], 3);
        p.bounds = quarry_box_with(quarry_box_with(p.bounds, box.min), box.max);
    }
    uint32_t stack[QUARRY_BVH_STACK], *top = stack;
    for (*top++ = 0; top > stack;) {
        const quarry_bvh_node *node = &s->rays->nodes[*--top];
        for (unsigned bits = quarry_bvh_overlaps(node->bounds, p.bounds); bits;) {
            uint32_t child = node->children[quarry_take_lane(&bits)];
            if (!(child & QUARRY_LEAF)) {
                *top++ = child;
            } else if (child >= (index | QUARRY_LEAF)) {
                test_leaves(s, &p, &s->rays->leaves[child & ~QUARRY_LEAF]);
                tested++;
            }
        }
    }
    return tested;
}

static int compare_pairs(const void *first, const void *second) {
    const uint32_t *a = first, *b = second;
    int place = a[0] == b[0];
    return (a[place] > b[place]) - (a[place] < b[place]);
}

/* Leaves `effort` below zero if it gave up. */
static bool search_boxes(search *s, int64_t *effort, quarry_job *job) {
    size_t count = s->rays->leaf_count;
    for (size_t first = 0; *effort >= 0 && !s->stopped && first < count; first += LEAVES_IN_BATCH) {
        size_t end = first + LEAVES_IN_BATCH < count ? first + LEAVES_IN_BATCH : count;
        *effort += EFFORT_PER_LEAF * (int64_t)(end - first);
        int64_t allowed = *effort < MOST_EFFORT_IN_BATCH ? *effort : MOST_EFFORT_IN_BATCH;
        atomic_int spent = 0;
#pragma omp parallel for schedule(dynamic, 32) if (end - first > 512)                              \
    num_threads(quarry_threads(job))
        for (size_t leaf = first; leaf < end; leaf++)
            if (!s->stopped && spent <= allowed)
                spent += search_from(s, (uint32_t)leaf);
        *effort = spent > allowed ? -1 : *effort - spent;
        if (!quarry_progress(job, NULL, 0.0f))
            return false;
    }
    return true;
}

bool quarry_find_crossings(quarry_crossings *crossings, const quarry_rays *rays, size_t most,
                           quarry_job *job) {
    *crossings = (quarry_crossings){0};
    search s = {.rays = rays, .found = crossings, .most = most};
    int64_t effort = BASE_EFFORT;
    bool ok = search_boxes(&s, &effort, job);
    if (ok && effort < 0 && !s.stopped) {
        crossings->count = 0;
        ok = quarry_partition_crossings(rays, record, &s, job);
    }
    ok = ok && (!s.no_memory || quarry_fail_memory(job));
    if (!ok || crossings->too_many) {
        quarry_free(crossings->pairs);
        crossings->pairs = NULL;
    } else if (crossings->count > 0) {
        qsort(crossings->pairs, crossings->count, sizeof *crossings->pairs, compare_pairs);
    }
    return ok;
}

bool quarry_mesh_crossings(quarry_crossings *crossings, const quarry_mesh *mesh, size_t most,
                           quarry_job *job) {
    *crossings = (quarry_crossings){0};
    quarry_rays *rays = quarry_rays_create(mesh, job);
    bool ok = rays && quarry_find_crossings(crossings, rays, most, job);
    quarry_rays_free(rays);
    return ok;
}
