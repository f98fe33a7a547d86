/* Half-edge collapses in order of Garland and Heckbert's quadric error. A general simplifier knows
 * nothing of the rock's centre or its charts, and may fold a sliver over in either. */
#include "rock/asset/skin.h"

#include <stdlib.h>
#include <string.h>

/* Shapes are areas over sums of squared edges, scaled so that an equilateral triangle has 1. */
static const float THINNEST_SHAPE = 0.1f;
static const float THINNEST_UV_SHAPE = 0.04f;
/* The least cosine between a triangle's normals before and after a collapse. */
static const float LEAST_AGREEMENT = 0.5f;
/* Of a collapse's length, counted as error, so that flat faces lose vertices evenly. */
static const float LENGTH_SHARE = 0.01f;
static const float SHARE_PER_PASS = 0.35f;

/* Sums the squared distances to planes, each weighted by its triangle's area. */
struct quarry_quadric {
    double matrix[4][4];
    double weight;
};

typedef struct {
    float cost;
    uint32_t from, to;
} collapse;

typedef struct {
    quarry_skin *skin;
    quarry_lists corners; /* as they were at the start of the pass */
    bool *is_touched;     /* so that its list is out of date */
} pass;

static bool measure_quadrics(quarry_skin *skin, quarry_job *job) {
    const quarry_mesh *mesh = &skin->mesh;
    skin->quadrics = quarry_alloc(mesh->vertex_count, sizeof *skin->quadrics, job);
    for (size_t triangle = 0; skin->quadrics && triangle < mesh->triangle_count; triangle++) {
        vec3s normal = quarry_mesh_area_normal(mesh, triangle);
        double area = glms_vec3_norm(normal);
        double plane[4] = {normal.x / area, normal.y / area, normal.z / area, 0.0};
        for (int axis = 0; axis < 3; axis++)
            plane[3] -= plane[axis] * quarry_mesh_corner(mesh, triangle, 0).raw[axis];
        for (int corner = 0; corner < 3; corner++) {
            struct quarry_quadric *quadric = &skin->quadrics[mesh->indices[3 * triangle + corner]];
            for (int i = 0; i < 16; i++)
                quadric->matrix[i / 4][i % 4] += area * plane[i / 4] * plane[i % 4];
            quadric->weight += area;
        }
    }
    return skin->quadrics != NULL;
}

static float cost_of(const quarry_skin *skin, uint32_t from, uint32_t to) {
    const struct quarry_quadric *quadric = &skin->quadrics[from];
    vec3s place = skin->mesh.positions[to];
    const double point[4] = {place.x, place.y, place.z, 1.0};
    double sum = 0.0;
    for (int i = 0; i < 4; i++) {
        const double *row = quadric->matrix[i];
        sum += point[i] * (row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3]);
    }
    float squared_length = glms_vec3_distance2(place, skin->mesh.positions[from]);
    return (float)(sum / quadric->weight) + LENGTH_SHARE * LENGTH_SHARE * squared_length;
}

static float shape_of(float double_area, vec3s a, vec3s b, vec3s c) {
    float edges = glms_vec3_distance2(a, b) + glms_vec3_distance2(b, c) + glms_vec3_distance2(c, a);
    return 2.0f * sqrtf(3.0f) * double_area / edges;
}

static vec3s flat_uv(const quarry_skin *skin, uint32_t vertex, int chart) {
    vec2s uv = skin->vertices[vertex].uvs[chart / 2];
    return quarry_vec3(uv.x, uv.y, 0.0f);
}

/* Whether the triangle stays sound with `to` in this corner. */
static bool may_move(const quarry_skin *skin, uint32_t corner, uint32_t to) {
    const uint32_t *indices = skin->mesh.indices;
    uint32_t next = indices[quarry_next_corner(corner)];
    uint32_t last = indices[quarry_previous_corner(corner)];
    if (next == to || last == to || quarry_is_collapsed(indices, corner / 3))
        return true;

    int chart = quarry_skin_chart(skin, corner / 3);
    vec3s a = flat_uv(skin, to, chart), b = flat_uv(skin, next, chart);
    vec3s c = flat_uv(skin, last, chart);
    if (!(shape_of(quarry_area_normal(a, b, c).z, a, b, c) >= THINNEST_UV_SHAPE))
        return false;

    const vec3s *positions = skin->mesh.positions;
    vec3s before = quarry_area_normal(positions[indices[corner]], positions[next], positions[last]);
    vec3s after = quarry_area_normal(positions[to], positions[next], positions[last]);
    float area = glms_vec3_norm(after);
    return glms_vec3_dot(after, glms_vec3_sub(positions[to], skin->centre)) > 0.0f &&
           glms_vec3_dot(before, after) >= LEAST_AGREEMENT * glms_vec3_norm(before) * area &&
           shape_of(area, positions[to], positions[next], positions[last]) >= THINNEST_SHAPE;
}

static bool may_collapse(const pass *self, uint32_t from, uint32_t to) {
    for (uint32_t i = self->corners.starts[from]; i < self->corners.starts[from + 1]; i++)
        if (!may_move(self->skin, self->corners.items[i], to))
            return false;
    return true;
}

/* A vertex may only join one that is in all its charts: a seam's along the seam, a corner none. */
static collapse cheapest_collapse(const pass *self, uint32_t from) {
    const quarry_skin *skin = self->skin;
    collapse best = {INFINITY, from, QUARRY_NO_INDEX};
    for (uint32_t i = self->corners.starts[from]; i < self->corners.starts[from + 1]; i++) {
        uint32_t to = skin->mesh.indices[quarry_next_corner(self->corners.items[i])];
        if (skin->vertices[from].charts & ~skin->vertices[to].charts)
            continue;
        float cost = cost_of(skin, from, to);
        if (cost < best.cost && may_collapse(self, from, to))
            best = (collapse){cost, from, to};
    }
    return best;
}

static int by_cost(const void *first, const void *second) {
    const collapse *a = first, *b = second;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return a->from < b->from ? -1 : 1;
}

static size_t rank_collapses(collapse *collapses, const pass *self, quarry_job *job) {
    size_t vertex_count = self->skin->mesh.vertex_count, count = 0;
#pragma omp parallel for schedule(static, 256) num_threads(quarry_threads(job))
    for (size_t vertex = 0; vertex < vertex_count; vertex++)
        collapses[vertex] = cheapest_collapse(self, (uint32_t)vertex);
    for (size_t vertex = 0; vertex < vertex_count; vertex++)
        if (collapses[vertex].to != QUARRY_NO_INDEX)
            collapses[count++] = collapses[vertex];
    qsort(collapses, count, sizeof *collapses, by_cost);
    return count;
}

static bool try_collapse(pass *self, uint32_t from, uint32_t to) {
    if (self->is_touched[from] || self->is_touched[to] || !may_collapse(self, from, to))
        return false;
    quarry_skin *skin = self->skin;
    for (uint32_t i = self->corners.starts[from]; i < self->corners.starts[from + 1]; i++)
        skin->mesh.indices[self->corners.items[i]] = to;
    for (int i = 0; i < 16; i++)
        skin->quadrics[to].matrix[i / 4][i % 4] += skin->quadrics[from].matrix[i / 4][i % 4];
    skin->quadrics[to].weight += skin->quadrics[from].weight;
    self->is_touched[from] = self->is_touched[to] = true;
    return true;
}

static void drop_collapsed(quarry_mesh *mesh) {
    size_t kept = 0;
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++)
        if (!quarry_is_collapsed(mesh->indices, triangle))
            memmove(&mesh->indices[3 * kept++], &mesh->indices[3 * triangle], 3 * sizeof(uint32_t));
    mesh->triangle_count = kept;
}

static bool decimate_once(pass *self, collapse *collapses, size_t triangles, quarry_job *job) {
    quarry_mesh *mesh = &self->skin->mesh;
    if (!quarry_progress(job, NULL, 0.0f) ||
        !quarry_vertex_corners(&self->corners, quarry_mesh_triangles(mesh), job))
        return false;
    memset(self->is_touched, 0, mesh->vertex_count * sizeof *self->is_touched);
    size_t count = rank_collapses(collapses, self, job);
    size_t cheap = (size_t)ceilf(SHARE_PER_PASS * (float)count);
    size_t remaining = mesh->triangle_count;
    for (size_t i = 0; i < cheap && remaining > triangles; i++)
        remaining -= try_collapse(self, collapses[i].from, collapses[i].to) ? 2 : 0;
    drop_collapsed(mesh);
    quarry_lists_release(&self->corners);
    return true;
}

bool quarry_decimate_skin(quarry_skin *skin, size_t triangles, quarry_job *job) {
    const quarry_mesh *mesh = &skin->mesh;
    pass self = {skin, .is_touched = quarry_alloc(mesh->vertex_count, sizeof(bool), job)};
    collapse *collapses = quarry_alloc(mesh->vertex_count, sizeof *collapses, job);
    bool ok = self.is_touched && collapses && (skin->quadrics || measure_quadrics(skin, job));
    size_t before = SIZE_MAX;
    while (ok && mesh->triangle_count > triangles && mesh->triangle_count < before) {
        before = mesh->triangle_count;
        ok = decimate_once(&self, collapses, triangles, job);
    }
    quarry_free(collapses);
    quarry_free(self.is_touched);
    return ok;
}
