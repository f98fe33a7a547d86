/* The queries about a place: its nearest point, and the triangles in a box. */
#include "geometry/rays/bvh.h"

#include <float.h>

typedef struct {
    quarry_float4 squared, u, v;
} candidates;

/* `corner` is relative to the point asked about, and `first` and `second` are its edges. */
static inline void try_weights(candidates *best, quarry_vec3x4 corner, quarry_vec3x4 first,
                               quarry_vec3x4 second, quarry_float4 u, quarry_float4 v) {
    quarry_vec3x4 offset = quarry_along3x4(quarry_along3x4(corner, first, u), second, v);
    quarry_float4 squared = quarry_dot3x4(offset, offset);
    quarry_mask4 better = (squared < best->squared) & (u >= 0.0f) & (v >= 0.0f);
    *best = (candidates){quarry_select4(better, squared, best->squared),
                         quarry_select4(better, u, best->u), quarry_select4(better, v, best->v)};
}

/* From 0 to 1; 0 on an edge of no length. */
static inline quarry_float4 along_edge(quarry_vec3x4 start, quarry_vec3x4 edge) {
    quarry_float4 t = -quarry_dot3x4(start, edge) / quarry_dot3x4(edge, edge);
    return quarry_min4(quarry_max4(t, quarry_fill4(0.0f)), quarry_fill4(1.0f));
}

/* The nearest of the three edges' points and the plane's, which also serves slivers. While the
 * search runs, the distance is squared and the point is not set. */
static bool search_leaf(quarry_nearest *nearest, const quarry_bvh_leaf *leaf, quarry_vec3x4 point) {
    quarry_vec3x4 a = quarry_load3x4(leaf->corners[0]), b = quarry_load3x4(leaf->corners[1]);
    quarry_vec3x4 c = quarry_load3x4(leaf->corners[2]);
    quarry_vec3x4 first = quarry_sub3x4(b, a), second = quarry_sub3x4(c, a);
    quarry_vec3x4 corner = quarry_sub3x4(a, point);
    quarry_float4 zero = quarry_fill4(0.0f);
    candidates best = {quarry_fill4(INFINITY), zero, zero};
    try_weights(&best, corner, first, second, along_edge(corner, first), zero);
    try_weights(&best, corner, first, second, zero, along_edge(corner, second));
    quarry_float4 t = along_edge(quarry_sub3x4(b, point), quarry_sub3x4(c, b));
    try_weights(&best, corner, first, second, 1.0f - t, t);

    /* Scaled, since the fourth power of a small or large triangle's size does not fit a float. */
    quarry_vec3x4 normal = quarry_cross3x4(first, second);
    quarry_float4 scale =
        1.0f / (quarry_abs4(normal.x) + quarry_abs4(normal.y) + quarry_abs4(normal.z));
    quarry_vec3x4 up = {normal.x * scale, normal.y * scale, normal.z * scale};
    quarry_vec3x4 side = quarry_cross3x4(up, corner);
    quarry_float4 area = quarry_dot3x4(normal, up);
    quarry_float4 u = -quarry_dot3x4(side, second) / area, v = quarry_dot3x4(side, first) / area;
    u = quarry_select4(u + v <= 1.0f, u, quarry_fill4(-1.0f));
    try_weights(&best, corner, first, second, u, v);

    bool found = false;
    for (unsigned bits = quarry_bits4(best.squared <= nearest->distance); bits;) {
        int lane = quarry_take_lane(&bits);
        if (best.squared[lane] < nearest->distance || (best.squared[lane] == nearest->distance &&
                                                       leaf->triangles[lane] < nearest->triangle)) {
            *nearest = (quarry_nearest){.triangle = leaf->triangles[lane],
                                        .distance = best.squared[lane],
                                        .u = best.u[lane],
                                        .v = best.v[lane]};
            found = true;
        }
    }
    return found;
}

static vec3s point_in_leaf(const quarry_bvh_leaf *leaf, const quarry_nearest *nearest) {
    int lane = 0;
    while (leaf->triangles[lane] != nearest->triangle)
        lane++;
    vec3s a = quarry_bvh_lane(leaf->corners[0], lane);
    vec3s first = glms_vec3_sub(quarry_bvh_lane(leaf->corners[1], lane), a);
    vec3s second = glms_vec3_sub(quarry_bvh_lane(leaf->corners[2], lane), a);
    return quarry_along(quarry_along(a, first, nearest->u), second, nearest->v);
}

static inline quarry_float4 gap(const quarry_bvh_node *node, int axis, quarry_float4 place) {
    quarry_float4 outside =
        quarry_max4(node->bounds[0][axis] - place, place - node->bounds[1][axis]);
    return quarry_max4(quarry_fill4(0.0f), outside);
}

quarry_nearest quarry_rays_nearest(const quarry_rays *rays, vec3s point, float reach) {
    quarry_nearest nearest = {.triangle = QUARRY_NO_INDEX,
                              .distance = glm_min(reach * reach, FLT_MAX)};
    const quarry_bvh_leaf *holder = NULL;
    quarry_vec3x4 place = quarry_fill3x4(point);
    quarry_bvh_visit stack[QUARRY_BVH_STACK], *top = stack;
    for (*top++ = (quarry_bvh_visit){0, 0.0f}; top > stack;) {
        quarry_bvh_visit visit = *--top;
        if (visit.distance > nearest.distance)
            continue;
        if (visit.child & QUARRY_LEAF) {
            const quarry_bvh_leaf *leaf = &rays->leaves[visit.child & ~QUARRY_LEAF];
            holder = search_leaf(&nearest, leaf, place) ? leaf : holder;
            continue;
        }
        const quarry_bvh_node *node = &rays->nodes[visit.child];
        quarry_vec3x4 gaps = {gap(node, 0, place.x), gap(node, 1, place.y), gap(node, 2, place.z)};
        quarry_float4 squared = quarry_dot3x4(gaps, gaps);
        top = quarry_bvh_push(top, node, quarry_bits4(squared <= nearest.distance), squared);
    }
    nearest.distance = holder ? sqrtf(nearest.distance) : INFINITY;
    nearest.point = holder ? point_in_leaf(holder, &nearest) : point;
    return nearest;
}

static bool visit_leaf(const quarry_bvh_leaf *leaf, quarry_box box, quarry_triangle_fn *visit,
                       void *user) {
    quarry_float4 bounds[2][3];
    quarry_bvh_leaf_bounds(bounds, leaf);
    unsigned bits =
        quarry_bvh_overlaps(bounds, box) & quarry_bvh_used(leaf->triangles, QUARRY_NO_INDEX);
    while (bits) {
        int lane = quarry_take_lane(&bits);
        vec3s corners[3];
        quarry_bvh_corners(corners, leaf, lane);
        if (!visit(user, leaf->triangles[lane], corners))
            return false;
    }
    return true;
}

bool quarry_rays_in_box(const quarry_rays *rays, quarry_box box, quarry_triangle_fn *visit,
                        void *user) {
    uint32_t stack[QUARRY_BVH_STACK], *top = stack;
    for (*top++ = 0; top > stack;) {
        uint32_t child = *--top;
        if (child & QUARRY_LEAF) {
            if (!visit_leaf(&rays->leaves[child & ~QUARRY_LEAF], box, visit, user))
                return false;
            continue;
        }
        const quarry_bvh_node *node = &rays->nodes[child];
        unsigned bits = quarry_bvh_overlaps(node->bounds, box) & quarry_bvh_used(node->children, 0);
        while (bits)
            *top++ = node->children[quarry_take_lane(&bits)];
    }
    return true;
}
