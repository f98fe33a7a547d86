/* Barill and others, "Fast Winding Numbers for Soups and Clouds", with two terms of the series. */
#include "geometry/rays/winding_number.h"

#include "base/memory.h"
#include "geometry/rays/bvh.h"

/* A child is summed from its series beyond this many of its radii. */
static const float FAR_RADII = 2.2f;

/* A surface as seen from afar. moments[i][j] sums offset i from the centre times normal j. */
typedef struct {
    vec3s centre, normal;
    float area, moments[3][3];
} cluster;

/* The clusters of a node's children. The mixed moments are yz + zy, zx + xz and xy + yx. */
typedef struct {
    quarry_float4 centre[3], normal[3], moments[3], mixed_moments[3], far_squared;
} series;

struct quarry_winding {
    const quarry_rays *rays;
    series *nodes;
};

static cluster joined(const cluster *parts, int count) {
    cluster sum = {0};
    for (int i = 0; i < count; i++)
        sum.area += parts[i].area;
    for (int i = 0; i < count; i++) {
        float share = sum.area > 0.0f ? parts[i].area / sum.area : 1.0f / count;
        sum.centre = quarry_along(sum.centre, parts[i].centre, share);
    }
    for (const cluster *part = parts; part < parts + count; part++) {
        sum.normal = glms_vec3_add(sum.normal, part->normal);
        vec3s offset = glms_vec3_sub(part->centre, sum.centre);
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++)
                sum.moments[i][j] += part->moments[i][j] + offset.raw[i] * part->normal.raw[j];
    }
    return sum;
}

static cluster leaf_cluster(const quarry_bvh_leaf *leaf) {
    cluster parts[4] = {0};
    int count = 0;
    for (; count < 4 && leaf->triangles[count] != QUARRY_NO_INDEX; count++) {
        vec3s p[3];
        quarry_bvh_corners(p, leaf, count);
        parts[count].centre = glms_vec3_divs(glms_vec3_add(glms_vec3_add(p[0], p[1]), p[2]), 3.0f);
        parts[count].normal = glms_vec3_scale(quarry_area_normal(p[0], p[1], p[2]), 0.5f);
        parts[count].area = glms_vec3_norm(parts[count].normal);
    }
    return joined(parts, count);
}

static cluster sum_up(quarry_winding *winding, uint32_t child) {
    if (child & QUARRY_LEAF)
        return leaf_cluster(&winding->rays->leaves[child & ~QUARRY_LEAF]);
    const quarry_bvh_node *node = &winding->rays->nodes[child];
    series *out = &winding->nodes[child];
    cluster parts[4] = {0};
    int lane = 0;
    for (; lane < 4 && node->children[lane]; lane++) {
        cluster part = parts[lane] = sum_up(winding, node->children[lane]);
        for (int axis = 0; axis < 3; axis++) {
            int i = (axis + 1) % 3, j = (axis + 2) % 3;
            float centre = part.centre.raw[axis];
            out->centre[axis][lane] = centre;
            out->normal[axis][lane] = part.normal.raw[axis];
            out->moments[axis][lane] = part.moments[axis][axis];
            out->mixed_moments[axis][lane] = part.moments[i][j] + part.moments[j][i];
            float far = FAR_RADII * glm_max(centre - node->bounds[0][axis][lane],
                                            node->bounds[1][axis][lane] - centre);
            out->far_squared[lane] += far * far;
        }
    }
    return joined(parts, lane);
}

quarry_winding *quarry_winding_create(const quarry_rays *rays, quarry_job *job) {
    quarry_winding *winding = quarry_alloc(1, sizeof *winding, job);
    series *nodes = winding ? quarry_alloc(rays->node_count, sizeof *nodes, job) : NULL;
    if (!nodes) {
        quarry_free(winding);
        return NULL;
    }
    *winding = (quarry_winding){rays, nodes};
    sum_up(winding, 0);
    return winding;
}

void quarry_winding_free(quarry_winding *winding) {
    if (winding)
        quarry_free(winding->nodes);
    quarry_free(winding);
}

/* Abramowitz and Stegun's 4.4.47, good to 1e-5. It is 0 where y is. */
static quarry_float4 arc_tangent(quarry_float4 y, quarry_float4 x) {
    quarry_float4 rise = quarry_abs4(y), run = quarry_abs4(x);
    quarry_float4 t = quarry_min4(rise, run) / quarry_max4(rise, run), tt = t * t;
    quarry_float4 angle =
        t *
        (0.999866f + tt * (-0.3302995f + tt * (0.180141f + tt * (0.0208351f * tt - 0.085133f))));
    angle = quarry_select4(rise > run, GLM_PI_2f - angle, angle);
    angle = quarry_select4(x < 0.0f, GLM_PIf - angle, angle);
    return quarry_select4(rise > 0.0f, quarry_select4(y < 0.0f, -angle, angle), quarry_fill4(0.0f));
}

/* Van Oosterom and Strackee's formula. */
static quarry_float4 solid_angles(const quarry_bvh_leaf *leaf, quarry_vec3x4 point) {
    quarry_vec3x4 a = quarry_sub3x4(quarry_load3x4(leaf->corners[0]), point);
    quarry_vec3x4 b = quarry_sub3x4(quarry_load3x4(leaf->corners[1]), point);
    quarry_vec3x4 c = quarry_sub3x4(quarry_load3x4(leaf->corners[2]), point);
    quarry_float4 to_a = quarry_sqrt4(quarry_dot3x4(a, a)),
                  to_b = quarry_sqrt4(quarry_dot3x4(b, b));
    quarry_float4 to_c = quarry_sqrt4(quarry_dot3x4(c, c));
    quarry_float4 below = to_a * to_b * to_c + quarry_dot3x4(a, b) * to_c +
                          quarry_dot3x4(b, c) * to_a + quarry_dot3x4(c, a) * to_b;
    quarry_float4 angles = 2.0f * arc_tangent(quarry_dot3x4(a, quarry_cross3x4(b, c)), below);
    for (int lane = 1; lane < 4; lane++)
        angles[lane] = leaf->triangles[lane] == QUARRY_NO_INDEX ? 0.0f : angles[lane];
    return angles;
}

static quarry_float4 far_angles(const series *terms, quarry_vec3x4 offset, quarry_float4 squared) {
    quarry_float4 inverse = 1.0f / quarry_sqrt4(squared);
    quarry_vec3x4 way = {offset.x * inverse, offset.y * inverse, offset.z * inverse};
    quarry_vec3x4 squares = {1.0f - 3.0f * way.x * way.x, 1.0f - 3.0f * way.y * way.y,
                             1.0f - 3.0f * way.z * way.z};
    quarry_vec3x4 mixed = {way.y * way.z, way.z * way.x, way.x * way.y};
    quarry_float4 second = quarry_dot3x4(squares, quarry_load3x4(terms->moments)) -
                           3.0f * quarry_dot3x4(mixed, quarry_load3x4(terms->mixed_moments));
    return (quarry_dot3x4(way, quarry_load3x4(terms->normal)) + second * inverse) * inverse *
           inverse;
}

float quarry_winding_number(const quarry_winding *winding, vec3s point) {
    quarry_vec3x4 place = quarry_fill3x4(point);
    quarry_float4 sum = quarry_fill4(0.0f);
    uint32_t stack[QUARRY_BVH_STACK], *top = stack;
    for (*top++ = 0; top > stack;) {
        uint32_t child = *--top;
        if (child & QUARRY_LEAF) {
            sum += solid_angles(&winding->rays->leaves[child & ~QUARRY_LEAF], place);
            continue;
        }
        const series *terms = &winding->nodes[child];
        const uint32_t *children = winding->rays->nodes[child].children;
        quarry_vec3x4 offset = quarry_sub3x4(quarry_load3x4(terms->centre), place);
        quarry_float4 squared = quarry_dot3x4(offset, offset);
        quarry_mask4 far = squared > terms->far_squared;
        sum += quarry_select4(far, far_angles(terms, offset, squared), quarry_fill4(0.0f));
        for (unsigned near = ~quarry_bits4(far) & quarry_bvh_used(children, 0); near;)
            *top++ = children[quarry_take_lane(&near)];
    }
    return (sum[0] + sum[1] + sum[2] + sum[3]) / (4.0f * GLM_PIf);
}
