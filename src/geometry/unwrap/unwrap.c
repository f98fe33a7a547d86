#include "geometry/unwrap/unwrap.h"

#include "geometry/mesh/edit.h"
#include "geometry/mesh/weld.h"
#include "geometry/unwrap/charts.h"

#include <string.h>

/* The length of a chart's mean normal at the first try: 1 is a plane, and 0.5 a hemisphere. */
static const float FIRST_FLATNESS = 0.68f, LAST_FLATNESS = 0.9f, FLATNESS_STEP = 0.04f;
/* A larger map is taken, if allowed, when the charts cover less than this share. */
static const float LEAST_COVERAGE = 0.3f;

enum {
    /* The solver's few steps don't carry across a larger chart. */
    MOST_CHART_TRIANGLES = 40000,
};

typedef struct {
    quarry_charting surface;
    float scale; /* from the mesh's units to the surface's */
    uint32_t *limits, *corner_sets;
    quarry_lists charts;
    quarry_scratch scratch;
} unwrapper;

quarry_unwrap_def quarry_default_unwrap_def(int size) {
    return (quarry_unwrap_def){size, size, .padding = quarry_max(size / 256, 2)};
}

/* Frees `welded`, which is NULL after a failure. */
static bool find_twins(uint32_t *twins, const quarry_mesh *mesh, uint32_t *welded,
                       quarry_job *job) {
    quarry_triangles triangles = {welded, mesh->triangle_count, mesh->vertex_count};
    uint32_t *rings = welded ? quarry_edge_rings(triangles, job) : NULL;
    for (uint32_t edge = 0; rings && edge < 3 * mesh->triangle_count; edge++) {
        uint32_t twin = quarry_edge_twin(rings, edge);
        bool agrees = twin != QUARRY_NO_INDEX && welded[twin] != welded[edge];
        twins[edge] = agrees ? twin : QUARRY_NO_INDEX;
    }
    bool ok = rings != NULL;
    quarry_free(rings);
    quarry_free(welded);
    return ok;
}

static bool start(unwrapper *self, const quarry_mesh *mesh, const float *importance,
                  quarry_job *job) {
    quarry_charting *surface = &self->surface;
    quarry_scratch *scratch = &self->scratch;
    size_t count = surface->triangle_count = mesh->triangle_count;
    surface->points = quarry_scratch_alloc(scratch, count, 3 * sizeof(vec3s), job);
    surface->twins = quarry_scratch_alloc(scratch, count, 3 * sizeof(uint32_t), job);
    surface->importance = quarry_scratch_alloc(scratch, count, sizeof(float), job);
    surface->charts = quarry_scratch_alloc(scratch, count, sizeof(uint32_t), job);
    surface->places = quarry_scratch_alloc(scratch, count, 3 * sizeof(vec2s), job);
    self->limits = quarry_scratch_alloc(scratch, count, sizeof(uint32_t), job);
    self->corner_sets = quarry_scratch_alloc(scratch, count, 3 * sizeof(uint32_t), job);
    if (!surface->points || !surface->twins || !surface->importance || !surface->charts ||
        !surface->places || !self->limits || !self->corner_sets)
        return false;

    int exponent = 0;
    frexpf(glms_vec3_max(quarry_box_size(quarry_mesh_bounds(mesh))), &exponent);
    self->scale = ldexpf(1.0f, -quarry_clamp(exponent, -100, 100));
    for (size_t corner = 0; corner < 3 * count; corner++)
        surface->points[corner] =
            glms_vec3_scale(mesh->positions[mesh->indices[corner]], self->scale);
    for (size_t triangle = 0; triangle < count; triangle++) {
        surface->importance[triangle] = importance ? importance[triangle] : 1.0f;
        self->limits[triangle] = MOST_CHART_TRIANGLES;
    }
    return true;
}

/* Lists each chart's triangles, with no empty lists. */
static bool list_charts(unwrapper *self, quarry_job *job) {
    size_t count = self->surface.triangle_count;
    quarry_lists *charts = &self->charts;
    quarry_lists_release(charts);
    if (!quarry_lists_by_key(charts, self->surface.charts, count, count, job))
        return false;
    charts->count = 0;
    for (size_t name = 0; name < count; name++)
        if (charts->starts[name + 1] > charts->starts[charts->count])
            charts->starts[++charts->count] = charts->starts[name + 1];
    return true;
}

/* Flattens the charts that have a limit. One that is refused gets a lower limit, and the others
 * none. Returns the worst result. */
static quarry_flatten_result flatten_charts(unwrapper *self, int threads) {
    const quarry_lists *charts = &self->charts;
    int worst = QUARRY_FLATTENED;
#pragma omp parallel for num_threads(threads) schedule(dynamic)
    for (size_t chart = 0; chart < charts->count; chart++) {
        const uint32_t *triangles = charts->items + charts->starts[chart];
        uint32_t count = charts->starts[chart + 1] - charts->starts[chart];
        if (self->limits[triangles[0]] == 0)
            continue;
        int result = quarry_flatten_chart(&self->surface, triangles, count, self->corner_sets);
#pragma omp critical(worst_chart)
        worst = quarry_max(worst, result);
        for (uint32_t i = 0; i < count; i++)
            self->limits[triangles[i]] = result == QUARRY_FLATTENED ? 0 : count - (count + 3) / 4;
    }
    return worst;
}

static bool make_charts(unwrapper *self, quarry_job *job) {
    for (float flatness = FIRST_FLATNESS;;) {
        if (!quarry_segment_charts(&self->surface, self->limits, flatness, job) ||
            !list_charts(self, job))
            return false;
        quarry_flatten_result result = flatten_charts(self, quarry_threads(job));
        if (result != QUARRY_FLATTEN_REFUSED)
            return result == QUARRY_FLATTENED || quarry_fail_memory(job);
        flatness = glm_min(flatness + FLATNESS_STEP, LAST_FLATNESS);
    }
}

static float coverage_of(const quarry_charting *surface, int size) {
    double area = 0.0;
    for (const vec2s *at = surface->places; at < surface->places + 3 * surface->triangle_count;
         at += 3)
        area += 0.5 * glms_vec2_cross(glms_vec2_sub(at[1], at[0]), glms_vec2_sub(at[2], at[0]));
    return (float)(area / ((double)size * size * surface->layers));
}

static bool pack(unwrapper *self, const quarry_unwrap_def *def, quarry_unwrapped *result,
                 quarry_job *job) {
    *result = (quarry_unwrapped){def->size, self->charts.count, .texels_per_unit = self->scale};
    for (;; result->size *= 2) {
        float scale;
        if (!quarry_pack_charts(&self->surface, &self->charts, result->size, def->padding, &scale,
                                job))
            return false;
        bool is_last = 2 * result->size > def->largest_size;
        if (scale > 0.0f) {
            result->texels_per_unit *= scale;
            result->coverage = coverage_of(&self->surface, result->size);
            if (is_last || result->coverage >= LEAST_COVERAGE)
                return true;
        } else if (is_last) {
            return quarry_fail(job, QUARRY_TOO_LARGE,
                               "%zu UV charts do not fit in a map of %d pixels; use a larger map",
                               result->chart_count, result->size);
        }
    }
}

/* Gives a vertex one copy for each place that its corners have. */
static bool write_uvs(unwrapper *self, quarry_mesh *mesh, int size, quarry_job *job) {
    size_t corner_count = 3 * mesh->triangle_count, old_count = mesh->vertex_count;
    size_t most = old_count + corner_count, count = old_count;
    /* Each vertex's copies are a chain, and each copy knows the corner that made it. */
    uint32_t *next = quarry_scratch_alloc(&self->scratch, most, sizeof *next, job);
    uint32_t *makers = quarry_scratch_alloc(&self->scratch, most, sizeof *makers, job);
    if (!next || !makers)
        return false;
    memset(makers, 0xff, most * sizeof *makers);
    const vec2s *places = self->surface.places;
    uint32_t *indices = self->corner_sets;
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        uint32_t vertex = mesh->indices[corner];
        while (makers[vertex] != QUARRY_NO_INDEX &&
               !glms_vec2_eqv(places[makers[vertex]], places[corner])) {
            if (next[vertex] == 0)
                next[vertex] = (uint32_t)count++;
            vertex = next[vertex];
        }
        makers[vertex] = corner;
        indices[corner] = vertex;
    }

    vec2s *uvs = quarry_alloc(count, sizeof *uvs, job);
    if (!uvs || !quarry_mesh_grow(mesh, count - old_count, 0, job)) {
        quarry_free(uvs);
        return false;
    }
    for (size_t corner = 0; corner < corner_count; corner++) {
        quarry_mesh_copy_vertex(mesh, indices[corner], mesh->indices[corner]);
        mesh->indices[corner] = indices[corner];
        uvs[indices[corner]] =
            quarry_vec2(places[corner].x / (float)size, 1.0f - places[corner].y / (float)size);
    }
    quarry_free(mesh->uvs);
    quarry_free(mesh->tangents);
    mesh->uvs = uvs;
    mesh->tangents = NULL;
    return true;
}

static bool finish(unwrapper *self, bool ok, quarry_mesh *mesh, const quarry_unwrap_def *def,
                   quarry_unwrapped *result, quarry_job *job) {
    quarry_unwrapped made;
    ok = ok && pack(self, def, &made, job) && write_uvs(self, mesh, made.size, job);
    if (ok && result)
        *result = made;
    for (uint32_t chart = 0; ok && def->charts && chart < self->charts.count; chart++)
        for (uint32_t i = self->charts.starts[chart]; i < self->charts.starts[chart + 1]; i++)
            def->charts[self->charts.items[i]] = chart;
    quarry_lists_release(&self->charts);
    quarry_scratch_free(&self->scratch);
    return ok;
}

bool quarry_unwrap(quarry_mesh *mesh, const quarry_unwrap_def *def, quarry_unwrapped *result,
                   quarry_job *job) {
    if (mesh->triangle_count == 0)
        return quarry_fail_with(job, QUARRY_BAD_MESH, "there are no triangles to unwrap");
    unwrapper self = {.surface.layers = 1};
    bool ok = quarry_progress(job, "Unwrapping", 0.0f) &&
              start(&self, mesh, def->importance, job) &&
              find_twins(self.surface.twins, mesh, quarry_welded_indices(mesh, job), job) &&
              make_charts(&self, job);
    return finish(&self, ok, mesh, def, result, job);
}

bool quarry_repack(quarry_mesh *mesh, int layers, const quarry_unwrap_def *def,
                   quarry_unwrapped *result, quarry_job *job) {
    unwrapper self = {.surface.layers = layers};
    size_t corner_count = 3 * mesh->triangle_count;
    bool ok =
        start(&self, mesh, NULL, job) &&
        find_twins(self.surface.twins, mesh,
                   quarry_duplicate(mesh->indices, corner_count, sizeof *mesh->indices, job), job);
    for (size_t corner = 0; ok && corner < corner_count; corner++) {
        vec2s uv = mesh->uvs[mesh->indices[corner]];
        self.surface.places[corner] = quarry_vec2(uv.x, 1.0f - uv.y);
        self.surface.charts[corner / 3] = def->charts[corner / 3];
    }
    self.scale = 1.0f;
    return finish(&self, ok && list_charts(&self, job), mesh, def, result, job);
}
