/* Tutte's springs lay a panel out with no fold, and Newton's method, a vertex at a
 * time, then evens it. */
#include "rock/panels/stages.h"

/* How much more an uneven density matters than an uneven shape. */
static const float DENSITY_WEIGHT = 3.2f;
static const float OVER_RELAXATION = 1.6f;

/* Sweeps, for each vertex across the panel. */
enum {
    SPREADING_SWEEPS = 2,
    MOST_SPREADINGS = 12,
    EVENING_SWEEPS = 3,
};

/* From a corner to its triangle's other two, on the mesh. */
static void arms_of(vec3s arms[2], const quarry_mesh *mesh, uint32_t corner) {
    vec3s own = mesh->positions[mesh->indices[corner]];
    arms[0] = glms_vec3_sub(mesh->positions[mesh->indices[quarry_next_corner(corner)]], own);
    arms[1] = glms_vec3_sub(mesh->positions[mesh->indices[quarry_previous_corner(corner)]], own);
}

/* Likewise in the map. */
static inline void uv_arms_of(vec2s arms[2], const quarry_mesh *mesh, uint32_t corner, vec2s own) {
    arms[0] = glms_vec2_sub(mesh->uvs[mesh->indices[quarry_next_corner(corner)]], own);
    arms[1] = glms_vec2_sub(mesh->uvs[mesh->indices[quarry_previous_corner(corner)]], own);
}

/* A corner's shape is its triangle's cotangents, and its doubled area. */
static void measure_shapes(const quarry_panel *self) {
    for (uint32_t i = self->corners->starts[self->first]; i < self->corners->starts[self->end];
         i++) {
        uint32_t corner = self->corners->items[i];
        vec3s arms[2];
        arms_of(arms, self->mesh, corner);
        float area = glms_vec3_norm(glms_vec3_cross(arms[0], arms[1])),
              dot = glms_vec3_dot(arms[0], arms[1]);
        float importance = self->importance[corner / 3];
        self->shapes[i] =
            (vec4s){{dot / area, (glms_vec3_norm2(arms[0]) - dot) / area,
                     (glms_vec3_norm2(arms[1]) - dot) / area, area * importance * importance}};
    }
}

/* Short edges are stiff. */
static void spread_vertex(const quarry_panel *self, uint32_t vertex) {
    const quarry_mesh *mesh = self->mesh;
    vec2s *uv = &mesh->uvs[vertex], sum = glms_vec2_zero();
    float weights = 0.0f;
    for (uint32_t i = self->corners->starts[vertex]; i < self->corners->starts[vertex + 1]; i++) {
        uint32_t other = mesh->indices[quarry_next_corner(self->corners->items[i])];
        float weight = 1.0f / glms_vec3_distance(mesh->positions[vertex], mesh->positions[other]);
        sum = glms_vec2_add(sum, glms_vec2_scale(glms_vec2_sub(mesh->uvs[other], *uv), weight));
        weights += weight;
    }
    *uv = glms_vec2_add(*uv, glms_vec2_scale(sum, OVER_RELAXATION / weights));
}

static bool has_no_fold(const quarry_panel *self) {
    for (uint32_t i = self->corners->starts[self->first]; i < self->corners->starts[self->end];
         i++) {
        uint32_t corner = self->corners->items[i];
        vec2s arms[2];
        uv_arms_of(arms, self->mesh, corner, self->mesh->uvs[self->mesh->indices[corner]]);
        if (!(glms_vec2_cross(arms[0], arms[1]) > 0.0f))
            return false;
    }
    return true;
}

typedef struct {
    float gradient[2], hessian[2], across; /* the Hessian's diagonal, and the rest of it */
    float reach; /* squared: how far the vertex can move before a triangle loses half its area */
} slope;

/* The energy is (|J|^2 + w) / det J + w det J, by area: Hormann and Greiner's MIPS with a term for
 * density. It is convex in each vertex, and without bound as a triangle flattens. */
static inline void add_slope(slope *sum, const vec2s arms[2], vec4s shape) {
    vec2s opposite = glms_vec2_sub(arms[1], arms[0]);
    float area = glms_vec2_cross(arms[0], arms[1]), per_area = 1.0f / area,
          across = glms_vec2_norm2(opposite);
    float stretch =
        shape.x * across + shape.y * glms_vec2_norm2(arms[1]) + shape.z * glms_vec2_norm2(arms[0]);
    float ratio = (stretch + DENSITY_WEIGHT * shape.w) * per_area, weight = shape.w * per_area;
    float by_area[2] = {-opposite.y, opposite.x}, by_stretch[2];
    for (int i = 0; i < 2; i++) {
        by_stretch[i] = -2.0f * (shape.y * arms[1].raw[i] + shape.z * arms[0].raw[i]);
        sum->gradient[i] +=
            weight * (by_stretch[i] - ratio * by_area[i]) + DENSITY_WEIGHT * by_area[i];
        sum->hessian[i] +=
            2.0f * weight *
            (shape.y + shape.z + per_area * by_area[i] * (ratio * by_area[i] - by_stretch[i]));
    }
    sum->across += weight * per_area *
                   (2.0f * ratio * by_area[0] * by_area[1] - by_stretch[0] * by_area[1] -
                    by_stretch[1] * by_area[0]);
    sum->reach = glm_min(sum->reach, 0.25f * area * area / across);
}

/* On the rim, the vertex slides along its side. */
static void even_vertex(const quarry_panel *self, uint32_t vertex) {
    vec2s *uv = &self->mesh->uvs[vertex];
    slope sum = {.reach = INFINITY};
    for (uint32_t i = self->corners->starts[vertex]; i < self->corners->starts[vertex + 1]; i++) {
        vec2s arms[2];
        uv_arms_of(arms, self->mesh, self->corners->items[i], *uv);
        add_slope(&sum, arms, self->shapes[i]);
    }
    for (int axis = 0; axis < 2; axis++)
        if (self->pins[vertex] >> axis & 1)
            sum.gradient[axis] = sum.across = 0.0f;
    float scale = -OVER_RELAXATION / (sum.hessian[0] * sum.hessian[1] - sum.across * sum.across);
    vec2s step =
        quarry_vec2(scale * (sum.hessian[1] * sum.gradient[0] - sum.across * sum.gradient[1]),
                    scale * (sum.hessian[0] * sum.gradient[1] - sum.across * sum.gradient[0]));
    float squared = glms_vec2_norm2(step);
    if (isfinite(squared))
        *uv = glms_vec2_add(
            *uv, squared > sum.reach ? glms_vec2_scale(step, sqrtf(sum.reach / squared)) : step);
}

bool quarry_flatten_panel(const quarry_panel *panel) {
    int across = 2 + (int)sqrtf((float)(panel->end - panel->first));
    for (int round = 0; round == 0 || !has_no_fold(panel); round++) {
        if (round == MOST_SPREADINGS)
            return false;
        for (int sweep = 0; sweep < SPREADING_SWEEPS * across; sweep++)
            for (uint32_t vertex = panel->first; vertex < panel->end; vertex++)
                if (panel->pins[vertex] == 0)
                    spread_vertex(panel, vertex);
    }
    measure_shapes(panel);
    for (int sweep = 0; sweep < EVENING_SWEEPS * across; sweep++)
        for (uint32_t vertex = panel->first; vertex < panel->end; vertex++)
            even_vertex(panel, vertex);
    return has_no_fold(panel);
}
