/* Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection". */
#include "geometry/rays/bvh.h"

#include <float.h>

#define INLINE static inline __attribute__((always_inline))

typedef struct {
    /* For boxes, by axis. `near` and `far` index a node's six bounds. */
    quarry_float4 near_origin[3], far_origin[3], inverse[3];
    int near[3], far[3];
    /* For triangles, which are sheared so that the ray runs along the last of `axes`. */
    quarry_float4 origin[3], shear[3];
    int axes[3];
} ray;

/* Returns false if the ray has no direction. */
INLINE bool aim(ray *out, const quarry_rays *rays, vec3s origin, vec3s direction) {
    vec3s size = {{fabsf(direction.x), fabsf(direction.y), fabsf(direction.z)}};
    int z = size.y > size.x;
    z = size.z > size.raw[z] ? 2 : z;
    /* Boxes are widened by more than shearing can move a corner, or rounding a slab. */
    float farthest = 0.0f;
    for (int axis = 0; axis < 3; axis++) {
        float bound = glm_max(-rays->bounds.min.raw[axis], rays->bounds.max.raw[axis]);
        farthest = glm_max(farthest, bound + fabsf(origin.raw[axis]));
    }
    float margin = 4.0f * FLT_EPSILON * farthest, least = size.raw[z] * 1e-18f;
    for (int axis = 0; axis < 3; axis++) {
        float along = direction.raw[axis], ahead = copysignf(margin, along);
        int backward = signbit(along) != 0;
        out->near[axis] = 3 * backward + axis;
        out->far[axis] = 3 * !backward + axis;
        out->near_origin[axis] = quarry_fill4(origin.raw[axis] + ahead);
        out->far_origin[axis] = quarry_fill4(origin.raw[axis] - ahead);
        out->inverse[axis] = quarry_fill4(1.0f / copysignf(glm_max(size.raw[axis], least), along));
    }
    static const int CYCLE[] = {1, 2, 0, 1, 2};
    for (int i = 0; i < 3; i++) {
        int axis = out->axes[i] = CYCLE[z + i];
        out->origin[i] = quarry_fill4(origin.raw[axis]);
        out->shear[i] = out->inverse[z] * (i < 2 ? direction.raw[axis] : 1.0f);
    }
    return size.raw[z] > 0.0f;
}

INLINE unsigned enter_boxes(const ray *r, const quarry_bvh_node *node, quarry_float4 reach,
                            quarry_float4 *entry) {
    const quarry_float4 *bounds = (const quarry_float4 *)node->bounds;
    quarry_float4 near_x = (bounds[r->near[0]] - r->near_origin[0]) * r->inverse[0];
    quarry_float4 near_y = (bounds[r->near[1]] - r->near_origin[1]) * r->inverse[1];
    quarry_float4 near_z = (bounds[r->near[2]] - r->near_origin[2]) * r->inverse[2];
    quarry_float4 far_x = (bounds[r->far[0]] - r->far_origin[0]) * r->inverse[0];
    quarry_float4 far_y = (bounds[r->far[1]] - r->far_origin[1]) * r->inverse[1];
    quarry_float4 far_z = (bounds[r->far[2]] - r->far_origin[2]) * r->inverse[2];
    *entry = quarry_max4(quarry_max4(near_x, near_y), quarry_max4(quarry_fill4(0.0f), near_z));
    quarry_float4 exit = quarry_min4(quarry_min4(far_x, far_y), quarry_min4(reach, far_z));
    return quarry_bits4(*entry <= exit);
}

INLINE quarry_vec3x4 sheared(const ray *r, const quarry_float4 corner[3]) {
    quarry_float4 z = corner[r->axes[2]] - r->origin[2];
    return (quarry_vec3x4){corner[r->axes[0]] - r->origin[0] - r->shear[0] * z,
                           corner[r->axes[1]] - r->origin[1] - r->shear[1] * z, z};
}

/* Returns whether a triangle is within the hit's distance, and puts the nearest there. */
INLINE bool hit_leaf(const ray *r, const quarry_bvh_leaf *leaf, bool any, quarry_hit *hit) {
    quarry_vec3x4 a = sheared(r, leaf->corners[0]), b = sheared(r, leaf->corners[1]);
    quarry_vec3x4 c = sheared(r, leaf->corners[2]);
    quarry_float4 w = b.x * c.y - b.y * c.x, u = c.x * a.y - c.y * a.x, v = a.x * b.y - a.y * b.x;
    quarry_mask4 inside =
        (quarry_min4(quarry_min4(u, v), w) >= 0.0f) | (quarry_max4(quarry_max4(u, v), w) <= 0.0f);
    if (!quarry_bits4(inside))
        return false;
    /* A triangle seen edge on gives NaN, and fails the comparisons. */
    quarry_float4 area = u + v + w;
    u /= area;
    v /= area;
    quarry_float4 distance = (w / area * a.z + u * b.z + v * c.z) * r->shear[2];
    unsigned bits = quarry_bits4(inside & (distance > 0.0f) & (distance <= hit->distance));
    if (any || !bits)
        return bits;
    while (bits) {
        int lane = quarry_take_lane(&bits);
        uint32_t triangle = leaf->triangles[lane];
        if (distance[lane] < hit->distance ||
            (distance[lane] == hit->distance && triangle < hit->triangle))
            *hit = (quarry_hit){triangle, distance[lane], u[lane], v[lane],
                                (area[lane] > 0.0f) == (r->shear[2][0] > 0.0f)};
    }
    return true;
}

static bool is_finite(vec3s origin, vec3s direction) {
    vec3s sum = glms_vec3_add(origin, direction);
    return isfinite(sum.x + sum.y + sum.z);
}

quarry_hit quarry_rays_hit(const quarry_rays *rays, vec3s origin, vec3s direction, float reach) {
    quarry_hit hit = {.triangle = QUARRY_NO_INDEX, .distance = glm_min(reach, FLT_MAX)};
    quarry_bvh_visit stack[QUARRY_BVH_STACK], *top = stack;
    ray r;
    if (aim(&r, rays, origin, direction) && is_finite(origin, direction))
        *top++ = (quarry_bvh_visit){0, 0.0f};
    while (top > stack) {
        if ((--top)->distance > hit.distance)
            continue;
        uint32_t child = top->child;
        quarry_float4 limit = quarry_fill4(hit.distance), entry;
        unsigned bits = 1;
        while (!(child & QUARRY_LEAF) &&
               (bits = enter_boxes(&r, &rays->nodes[child], limit, &entry))) {
            const quarry_bvh_node *node = &rays->nodes[child];
            if (bits & (bits - 1)) {
                top = quarry_bvh_push(top, node, bits, entry) - 1;
                child = top->child;
            } else {
                child = node->children[quarry_take_lane(&(unsigned){bits})];
            }
        }
        if (bits)
            hit_leaf(&r, &rays->leaves[child & ~QUARRY_LEAF], false, &hit);
    }
    if (hit.triangle == QUARRY_NO_INDEX)
        hit.distance = INFINITY;
    return hit;
}

bool quarry_rays_blocked(const quarry_rays *rays, vec3s origin, vec3s direction, float reach) {
    quarry_hit hit = {.distance = glm_min(reach, FLT_MAX)};
    uint32_t stack[QUARRY_BVH_STACK], *top = stack, child = 0;
    ray r;
    if (!aim(&r, rays, origin, direction) || !is_finite(origin, direction))
        return false;
    quarry_float4 limit = quarry_fill4(hit.distance), entry;
    for (;;) {
        unsigned bits = 0;
        if (!(child & QUARRY_LEAF))
            bits = enter_boxes(&r, &rays->nodes[child], limit, &entry);
        else if (hit_leaf(&r, &rays->leaves[child & ~QUARRY_LEAF], true, &hit))
            return true;
        if (bits) {
            const uint32_t *children = rays->nodes[child].children;
            for (child = children[quarry_take_lane(&bits)]; bits;)
                *top++ = children[quarry_take_lane(&bits)];
        } else if (top > stack) {
            child = *--top;
        } else {
            return false;
        }
    }
}
