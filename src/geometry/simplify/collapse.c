#include "geometry/simplify/collapse.h"

#include "geometry/mesh/edit.h"
#include "geometry/simplify/collapse_plan.h"

/* The cosine of the most that one collapse may turn a triangle. */
static const float LEAST_ALIGNMENT = 0.3f;
/* Height over length, squared, below which a triangle is a sliver. */
static const float SLIVER_SHAPE = 0.03f * 0.03f;

enum {
    CROWDED_RING = 16, /* a collapse may not gather more triangles than this at a point */
    HUB_RING = 128,    /* the spokes of a fan are slow to test, and its rim thins it as well */
    NO_SIDE = 2,
};

typedef struct {
    uint32_t point;
    const uint32_t *corners;
    uint32_t count;
} ring;

/* The corners at each end of the edge, in the first two triangles that share it. */
typedef struct {
    uint32_t corners[2][2]; /* [side][end] */
    uint32_t count;
} edge_sides;

static ring ring_of(const quarry_collapser *collapser, uint32_t point) {
    uint32_t start = collapser->rings.starts[point];
    return (ring){point, collapser->rings.items + start,
                  collapser->rings.starts[point + 1] - start};
}

/* Gives the triangle's other two points, unless it is removed or also has the point `other`. */
static inline bool outlives(const quarry_collapser *collapser, uint32_t corner, uint32_t other,
                            uint32_t far[2]) {
    if (quarry_corner_is_removed(collapser, corner))
        return false;
    far[0] = collapser->corner_points[quarry_next_corner(corner)];
    far[1] = collapser->corner_points[quarry_previous_corner(corner)];
    return far[0] != other && far[1] != other;
}

/* Also marks the start's neighbours with the stamp, and the tips of the edge's triangles with the
 * stamp plus one. */
static edge_sides find_sides(quarry_collapser *collapser, ring start, uint32_t end) {
    edge_sides sides = {0};
    uint32_t stamp = collapser->stamp += 2;
    uint32_t *marks = collapser->marks;
    for (uint32_t i = 0; i < start.count; i++) {
        uint32_t corner = start.corners[i];
        uint32_t far[2];
        if (outlives(collapser, corner, end, far)) {
            for (int k = 0; k < 2; k++)
                marks[far[k]] = marks[far[k]] > stamp ? marks[far[k]] : stamp;
        } else if (!quarry_corner_is_removed(collapser, corner)) {
            bool forward = far[0] == end;
            marks[far[forward]] = stamp + 1;
            if (sides.count < 2) {
                sides.corners[sides.count][0] = corner;
                sides.corners[sides.count][1] =
                    forward ? quarry_next_corner(corner) : quarry_previous_corner(corner);
            }
            sides.count++;
        }
    }
    return sides;
}

/* Dey and Edelsbrunner's link condition: the ends share no neighbour but the tips, and no pair of
 * triangles would fall on each other. Relies on find_sides' marks. */
static bool keeps_topology(const quarry_collapser *collapser, const ring ends[2], uint32_t sides) {
    const uint32_t *marks = collapser->marks;
    uint32_t neighbour = collapser->stamp;
    uint32_t tip = neighbour + 1;
    if (collapser->points[ends[0].point].border && collapser->points[ends[1].point].border &&
        sides == 2)
        return false;

    bool spans_tips[2] = {false, false};
    uint32_t survivors = 0;
    for (int end = 0; end < 2; end++) {
        for (uint32_t i = 0; i < ends[end].count; i++) {
            uint32_t far[2];
            if (!outlives(collapser, ends[end].corners[i], ends[!end].point, far))
                continue;
            if (end == 1 && (marks[far[0]] == neighbour || marks[far[1]] == neighbour))
                return false;
            spans_tips[end] |= marks[far[0]] == tip && marks[far[1]] == tip;
            survivors++;
        }
    }
    return survivors > 0 && !(spans_tips[0] && spans_tips[1]);
}

static inline float longest_edge2(vec3s a, vec3s b, vec3s c) {
    float first_two = glm_max(glms_vec3_distance2(a, b), glms_vec3_distance2(b, c));
    return glm_max(first_two, glms_vec3_distance2(c, a));
}

/* In doubles, as the eighth power of a short edge is too small for a float. */
static bool triangle_stays_sound(vec3s from, vec3s to, vec3s b, vec3s c) {
    vec3s before = quarry_area_normal(from, b, c);
    vec3s after = quarry_area_normal(to, b, c);
    double size_before = glms_vec3_norm2(before);
    double size_after = glms_vec3_norm2(after);
    double length_before = longest_edge2(from, b, c);
    double length_after = longest_edge2(to, b, c);
    double shape_before = size_before / (length_before * length_before);
    double shape_after = size_after / (length_after * length_after);
    if (!(shape_after >= SLIVER_SHAPE || shape_after >= 0.5 * shape_before))
        return false;
    return glms_vec3_dot(before, after) >= LEAST_ALIGNMENT * sqrt(size_before * size_after);
}

static bool keeps_shape(const quarry_collapser *collapser, const ring ends[2], vec3s position) {
    const quarry_collapse_point *points = collapser->points;
    uint32_t survivors = 0;
    for (int end = 0; end < 2; end++) {
        vec3s from = points[ends[end].point].position;
        for (uint32_t i = 0; i < ends[end].count; i++) {
            uint32_t far[2];
            if (!outlives(collapser, ends[end].corners[i], ends[!end].point, far))
                continue;
            if (!triangle_stays_sound(from, position, points[far[0]].position,
                                      points[far[1]].position))
                return false;
            survivors++;
        }
    }
    return survivors <= CROWDED_RING || survivors <= ends[0].count || survivors <= ends[1].count;
}

/* A point that lands on a neighbour would be welded to it by whoever reads the mesh next. */
static bool lands_on_neighbour(const quarry_collapser *collapser, const ring ends[2],
                               vec3s position) {
    for (int end = 0; end < 2; end++) {
        for (uint32_t i = 0; i < ends[end].count; i++) {
            uint32_t far[2];
            if (outlives(collapser, ends[end].corners[i], ends[!end].point, far) &&
                (glms_vec3_eqv(collapser->points[far[0]].position, position) ||
                 glms_vec3_eqv(collapser->points[far[1]].position, position)))
                return true;
        }
    }
    return false;
}

/* Notes which of the edge's triangles each corner shares its look with. */
static void match_sides(quarry_collapser *collapser, const ring ends[2], const edge_sides *sides) {
    const quarry_mesh *mesh = collapser->mesh;
    for (int end = 0; end < 2; end++) {
        for (uint32_t i = 0; i < ends[end].count; i++) {
            uint32_t corner = ends[end].corners[i];
            uint8_t match = NO_SIDE;
            for (int side = sides->count > 1; side >= 0; side--) {
                uint32_t on_edge = mesh->indices[sides->corners[side][end]];
                if (on_edge == mesh->indices[corner] ||
                    (match == NO_SIDE &&
                     quarry_same_attributes(collapser, on_edge, mesh->indices[corner])))
                    match = (uint8_t)side;
            }
            collapser->corner_sides[corner] = match;
        }
    }
}

static void copy_attributes(quarry_mesh *mesh, uint32_t to, uint32_t from) {
    if (mesh->uvs)
        mesh->uvs[to] = mesh->uvs[from];
    if (mesh->colors)
        mesh->colors[to] = mesh->colors[from];
}

/* Whether a triangle's texture would turn over. Relies on match_sides. */
static bool folds_uvs(const quarry_collapser *collapser, const ring ends[2],
                      const edge_sides *sides, float along) {
    const vec2s *uvs = collapser->mesh->uvs;
    const uint32_t *indices = collapser->mesh->indices;
    for (int end = 0; uvs && end < 2; end++) {
        for (uint32_t i = 0; i < ends[end].count; i++) {
            uint32_t corner = ends[end].corners[i], far[2];
            uint8_t side = collapser->corner_sides[corner];
            if (side == NO_SIDE || !outlives(collapser, corner, ends[!end].point, far))
                continue;
            vec2s moved = glms_vec2_lerp(uvs[indices[sides->corners[side][0]]],
                                         uvs[indices[sides->corners[side][1]]], along);
            vec2s b = uvs[indices[quarry_next_corner(corner)]];
            vec2s c = uvs[indices[quarry_previous_corner(corner)]];
            if ((double)quarry_uv_turn(uvs[indices[corner]], b, c) * quarry_uv_turn(moved, b, c) <
                0)
                return true;
        }
    }
    return false;
}

/* On each side of the edge the two vertices become one, blended. A vertex that differs from these
 * in its normal alone follows their look, and any other keeps all that it has. */
static void merge_attributes(quarry_collapser *collapser, const ring ends[2],
                             const edge_sides *sides, float along) {
    quarry_mesh *mesh = collapser->mesh;
    uint32_t vertices[2][2];
    for (int side = 0; side < 2; side++) {
        for (int end = 0; end < 2; end++)
            vertices[side][end] = mesh->indices[sides->corners[sides->count > 1 ? side : 0][end]];
    }
    /* Where a seam ends, the sides share one vertex, and the two that differ hold the results. */
    int kept_end = vertices[0][1] != vertices[1][1];
    uint32_t kept[2] = {vertices[0][kept_end], vertices[1][kept_end]};
    for (int side = 0; side < (kept[0] == kept[1] ? 1 : 2); side++)
        quarry_mesh_mix_vertices(mesh, kept[side], vertices[side][0], vertices[side][1], along);

    for (int end = 0; end < 2; end++) {
        for (uint32_t i = 0; i < ends[end].count; i++) {
            uint32_t corner = ends[end].corners[i];
            uint8_t side = collapser->corner_sides[corner];
            if (side == NO_SIDE || quarry_corner_is_removed(collapser, corner))
                continue;
            if (mesh->indices[corner] == vertices[side][end])
                mesh->indices[corner] = kept[side];
            else
                copy_attributes(mesh, mesh->indices[corner], kept[side]);
        }
    }
}

static void merge_points(quarry_collapser *collapser, const ring ends[2],
                         const quarry_collapse_plan *plan) {
    for (uint32_t i = 0; i < ends[0].count; i++) {
        uint32_t corner = ends[0].corners[i];
        uint32_t far[2];
        if (outlives(collapser, corner, ends[1].point, far)) {
            collapser->corner_points[corner] = ends[1].point;
        } else if (!quarry_corner_is_removed(collapser, corner)) {
            for (int k = 0; k < 3; k++)
                collapser->corner_points[corner - corner % 3 + k] = QUARRY_NO_INDEX;
            collapser->triangles_left--;
        }
    }
    quarry_collapse_point *gone = &collapser->points[ends[0].point];
    quarry_collapse_point *kept = &collapser->points[ends[1].point];
    kept->position = plan->position;
    kept->quadric = plan->quadric;
    kept->area += gone->area;
    kept->border |= gone->border;
    kept->irregular |= gone->irregular;
    kept->touched = gone->touched = true;
    collapser->worst_error = glm_max(collapser->worst_error, plan->quadric.error / kept->area);
}

bool quarry_collapse(quarry_collapser *collapser, uint32_t edge, bool keep_shape) {
    ring ends[2] = {ring_of(collapser, collapser->corner_points[edge]),
                    ring_of(collapser, collapser->corner_points[quarry_next_corner(edge)])};
    if (keep_shape && (ends[0].count > HUB_RING || ends[1].count > HUB_RING))
        return false;
    edge_sides sides = find_sides(collapser, ends[0], ends[1].point);
    if (!keeps_topology(collapser, ends, sides.count))
        return false;

    quarry_collapse_plan plan = quarry_plan_collapse(collapser, edge);
    if (keep_shape ? !keeps_shape(collapser, ends, plan.position)
                   : lands_on_neighbour(collapser, ends, plan.position))
        return false;
    match_sides(collapser, ends, &sides);
    if (keep_shape && folds_uvs(collapser, ends, &sides, plan.along))
        return false;
    merge_attributes(collapser, ends, &sides, plan.along);
    merge_points(collapser, ends, &plan);
    return true;
}
