/* The layout of the bounding volume hierarchy, for this folder's queries. */
#pragma once

#include "geometry/rays/lanes.h"
#include "geometry/rays/rays.h"

/* A child with this bit is a leaf's index, and without it a node's. */
#define QUARRY_LEAF 0x80000000u

enum {
    /* Below this depth ranges are halved, which ends any input within 16 more levels. */
    QUARRY_BVH_SAH_DEPTH = 32,
    QUARRY_BVH_STACK = 3 * (QUARRY_BVH_SAH_DEPTH + 16) + 4,
};

/* An unused lane has an empty box, and the child 0. Children follow their parent in the array. */
typedef struct {
    quarry_float4 bounds[2][3]; /* min and max, by axis */
    uint32_t children[4];
} quarry_bvh_node;

/* An unused lane repeats the first one's corners, and has the triangle QUARRY_NO_INDEX. */
typedef struct {
    quarry_float4 corners[3][3]; /* by corner, then axis */
    uint32_t triangles[4];
} quarry_bvh_leaf;

struct quarry_rays {
    quarry_box bounds;
    size_t node_count, leaf_count;
    quarry_bvh_node *nodes; /* the first is the root */
    quarry_bvh_leaf *leaves;
};

/* A child that waits to be visited, and the least distance that it could give. */
typedef struct {
    uint32_t child;
    float distance;
} quarry_bvh_visit;

/* Pushes the node's children that `bits` names, the nearest last. Returns the new top. */
static inline quarry_bvh_visit *quarry_bvh_push(quarry_bvh_visit *top, const quarry_bvh_node *node,
                                                unsigned bits, quarry_float4 distances) {
    const quarry_bvh_visit *first = top;
    while (bits) {
        int lane = quarry_take_lane(&bits);
        quarry_bvh_visit *place = top++;
        for (; place > first && place[-1].distance < distances[lane]; place--)
            place[0] = place[-1];
        *place = (quarry_bvh_visit){node->children[lane], distances[lane]};
    }
    return top;
}

static inline unsigned quarry_bvh_used(const uint32_t items[4], uint32_t unused) {
    quarry_mask4 lanes = {(int32_t)items[0], (int32_t)items[1], (int32_t)items[2],
                          (int32_t)items[3]};
    return quarry_bits4(lanes != (int32_t)unused);
}

static inline vec3s quarry_bvh_lane(const quarry_float4 axes[3], int lane) {
    return quarry_vec3(axes[0][lane], axes[1][lane], axes[2][lane]);
}

/* The lanes whose boxes overlap or touch the box. */
static inline unsigned quarry_bvh_overlaps(const quarry_float4 bounds[2][3], quarry_box box) {
    return quarry_bits4((bounds[0][0] <= box.max.x) & (bounds[1][0] >= box.min.x) &
                        (bounds[0][1] <= box.max.y) & (bounds[1][1] >= box.min.y) &
                        (bounds[0][2] <= box.max.z) & (bounds[1][2] >= box.min.z));
}

static inline void quarry_bvh_leaf_bounds(quarry_float4 bounds[2][3], const quarry_bvh_leaf *leaf) {
    for (int axis = 0; axis < 3; axis++) {
        quarry_float4 a = leaf->corners[0][axis], b = leaf->corners[1][axis];
        bounds[0][axis] = quarry_min4(quarry_min4(a, b), leaf->corners[2][axis]);
        bounds[1][axis] = quarry_max4(quarry_max4(a, b), leaf->corners[2][axis]);
    }
}

static inline void quarry_bvh_corners(vec3s corners[3], const quarry_bvh_leaf *leaf, int lane) {
    for (int corner = 0; corner < 3; corner++)
        corners[corner] = quarry_bvh_lane(leaf->corners[corner], lane);
}
