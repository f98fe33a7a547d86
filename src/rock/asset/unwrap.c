#include "rock/asset/unwrap.h"

enum {
    /* A dense mesh starts nearer its rest, and each sweep costs more. */
    TRIANGLE_SWEEPS = 240000,
    FEWEST_SWEEPS = 12,
    MOST_SWEEPS = 80,
};

/* How much more an uneven density matters than an uneven shape. */
static const double DENSITY_WEIGHT = 3.0;
static const double OVER_RELAXATION = 1.6;

/* Adds up a face's area and length along one of its axes, from each line of its grid to the next.
 */
typedef struct {
    float area_before[QUARRY_FINEST_CUBE_SIDE + 1];
    float length;
} strips;

static void measure_strips(strips axes[2], const quarry_skin *skin, int face) {
    int side = skin->side;
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            const vec3s *point = &skin->mesh.positions[quarry_cube_point(side, face, column, row)];
            float area = glms_vec3_norm(quarry_area_normal(point[0], point[1], point[side + 1]));
            axes[0].area_before[column + 1] += area;
            axes[1].area_before[row + 1] += area;
            axes[0].length += glms_vec3_distance(point[0], point[1]);
            axes[1].length += glms_vec3_distance(point[0], point[side + 1]);
        }
    }
    for (int i = 0; i < side; i++) {
        axes[0].area_before[i + 1] += axes[0].area_before[i];
        axes[1].area_before[i + 1] += axes[1].area_before[i];
    }
}

/* Spaces the grid's lines by the area between them. Returns the chart's extent on the rock. */
static vec2s unwrap_face(quarry_skin *skin, int face) {
    strips axes[2] = {0};
    measure_strips(axes, skin, face);
    int side = skin->side;
    const uint32_t *indices = skin->mesh.indices + (size_t)face * side * side * 6;
    for (int corner = 0; corner < side * side * 6; corner++) {
        /* A welded corner may be a point of another face, so its place comes from its number. */
        int steps[3];
        quarry_cube_steps(steps, side, indices[corner]);
        for (int which = 0; which < 2; which++) {
            const float *before = axes[which].area_before;
            skin->vertices[indices[corner]].uvs[face / 2].raw[which] =
                before[steps[quarry_cube_axis(face, which)]] / before[side];
        }
    }
    float area = axes[0].area_before[side], aspect = axes[0].length / axes[1].length;
    return quarry_vec2(sqrtf(area * aspect), sqrtf(area / aspect));
}

quarry_atlas quarry_unwrap_skin(quarry_skin *skin, int texture_size) {
    vec2s extents[QUARRY_CUBE_FACES];
    for (int face = 0; face < QUARRY_CUBE_FACES; face++)
        extents[face] = unwrap_face(skin, face);
    return quarry_plan_atlas(extents, texture_size);
}

/* One chart, scaled so that its area is the same as on the rock. */
typedef struct {
    quarry_skin *skin;
    const quarry_lists *corners;
    int chart;
    vec2s extent;
} relaxation;

/* What one corner's triangle looks like from that corner. */
typedef struct {
    vec2s next, last; /* the other corners, from this one */
    double area;      /* doubled, on the rock */
    double cotangents[3];
} wedge;

static bool wedge_at(wedge *out, const relaxation *self, uint32_t corner) {
    const quarry_skin *skin = self->skin;
    if (quarry_skin_chart(skin, corner / 3) != self->chart)
        return false;
    const uint32_t corners[3] = {corner, quarry_next_corner(corner),
                                 quarry_previous_corner(corner)};
    vec3s points[3];
    vec2s uvs[3];
    for (int i = 0; i < 3; i++) {
        uint32_t vertex = skin->mesh.indices[corners[i]];
        points[i] = skin->mesh.positions[vertex];
        uvs[i] = glms_vec2_mul(skin->vertices[vertex].uvs[self->chart / 2], self->extent);
    }
    out->next = glms_vec2_sub(uvs[1], uvs[0]);
    out->last = glms_vec2_sub(uvs[2], uvs[0]);
    out->area = glms_vec3_norm(quarry_area_normal(points[0], points[1], points[2]));
    for (int i = 0; i < 3; i++)
        out->cotangents[i] = glms_vec3_dot(glms_vec3_sub(points[(i + 1) % 3], points[i]),
                                           glms_vec3_sub(points[(i + 2) % 3], points[i])) /
                             out->area;
    return true;
}

typedef struct {
    double gradient[2], hessian[2][2];
    double reach; /* how far the vertex can move before a triangle loses half its area */
} slope;

/* The energy is (|J|^2 + w) / det J + w det J, by area: Hormann and Greiner's MIPS with a term for
 * density. It is convex in each vertex, and without bound as a triangle flattens. */
static void add_slope(slope *sum, const wedge *at) {
    vec2s opposite = glms_vec2_sub(at->last, at->next);
    const double *cot = at->cotangents;
    double stretch = (cot[0] * glms_vec2_norm2(opposite) + cot[1] * glms_vec2_norm2(at->last) +
                      cot[2] * glms_vec2_norm2(at->next)) /
                     at->area;
    double det = glms_vec2_cross(at->next, at->last) / at->area;
    double by_det[2] = {-opposite.y / at->area, opposite.x / at->area}, by_stretch[2];
    for (int i = 0; i < 2; i++)
        by_stretch[i] = -2.0 * (cot[1] * at->last.raw[i] + cot[2] * at->next.raw[i]) / at->area;

    double ratio = (stretch + DENSITY_WEIGHT) / det, weight = at->area / det;
    for (int i = 0; i < 2; i++) {
        sum->gradient[i] += weight * (by_stretch[i] + (DENSITY_WEIGHT * det - ratio) * by_det[i]);
        sum->hessian[i][i] += 2.0 * (cot[1] + cot[2]) / det;
        for (int j = 0; j < 2; j++)
            sum->hessian[i][j] += weight / det *
                                  (2.0 * ratio * by_det[i] * by_det[j] - by_stretch[i] * by_det[j] -
                                   by_stretch[j] * by_det[i]);
    }
    sum->reach = fmin(sum->reach, 0.5 * det * at->area / glms_vec2_norm(opposite));
}

/* One step of Newton's method. On a seam, the vertex slides along its chart's side. */
static void relax_vertex(const relaxation *self, uint32_t index) {
    slope sum = {.reach = INFINITY};
    wedge at;
    for (uint32_t i = self->corners->starts[index]; i < self->corners->starts[index + 1]; i++)
        if (wedge_at(&at, self, self->corners->items[i]))
            add_slope(&sum, &at);

    quarry_skin_vertex *vertex = &self->skin->vertices[index];
    for (int which = 0; which < 2; which++)
        if (vertex->charts & 3U << 2 * quarry_cube_axis(self->chart, which))
            sum.gradient[which] = sum.hessian[0][1] = 0.0;
    double across = sum.hessian[0][1];
    double scale = -OVER_RELAXATION / (sum.hessian[0][0] * sum.hessian[1][1] - across * across);
    vec2s step = quarry_vec2(
        (float)(scale * (sum.hessian[1][1] * sum.gradient[0] - across * sum.gradient[1])),
        (float)(scale * (sum.hessian[0][0] * sum.gradient[1] - across * sum.gradient[0])));
    float length = glms_vec2_norm(step);
    if (!isfinite(length) || length == 0.0f)
        return;
    step = glms_vec2_scale(step, glm_min(1.0f, (float)sum.reach / length));
    vec2s *uv = &vertex->uvs[self->chart / 2];
    *uv = glms_vec2_add(*uv, glms_vec2_div(step, self->extent));
}

static void relax_chart(relaxation *self) {
    const quarry_skin *skin = self->skin;
    float area = 0.0f;
    for (size_t triangle = 0; triangle < skin->mesh.triangle_count; triangle++)
        if (quarry_skin_chart(skin, triangle) == self->chart)
            area += 0.5f * glms_vec3_norm(quarry_mesh_area_normal(&skin->mesh, triangle));
    self->extent = glms_vec2_scale(self->extent, sqrtf(area / (self->extent.x * self->extent.y)));

    const uint32_t *starts = self->corners->starts;
    int sweeps =
        quarry_clamp(TRIANGLE_SWEEPS / (int)skin->mesh.triangle_count, FEWEST_SWEEPS, MOST_SWEEPS);
    for (int sweep = 0; sweep < sweeps; sweep++)
        for (uint32_t vertex = 0; vertex < skin->mesh.vertex_count; vertex++)
            if (starts[vertex] < starts[vertex + 1] &&
                skin->vertices[vertex].charts & 1U << self->chart)
                relax_vertex(self, vertex);
}

bool quarry_relax_uvs(quarry_skin *skin, const quarry_atlas *atlas, quarry_job *job) {
    quarry_lists corners = {0};
    if (!quarry_vertex_corners(&corners, quarry_mesh_triangles(&skin->mesh), job))
        return false;
#pragma omp parallel for schedule(dynamic) num_threads(quarry_threads(job))
    for (int chart = 0; chart < QUARRY_CUBE_FACES; chart++)
        relax_chart(&(relaxation){skin, &corners, chart, quarry_atlas_extent(atlas, chart)});
    quarry_lists_release(&corners);
    return true;
}
