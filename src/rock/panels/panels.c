#include "rock/panels/panels.h"

#include "geometry/mesh/edit.h"
#include "rock/panels/stages.h"

#include <string.h>

typedef struct {
    const quarry_unwrap_def *def;
    quarry_rims rims;
    quarry_mesh split; /* with each panel's vertices together */
    uint32_t firsts[QUARRY_PANELS + 1];
    uint8_t *pins;
    quarry_cell cells[QUARRY_PANELS];
    vec2s extents[QUARRY_PANELS]; /* in metres, times importance */
} unwrapper;

/* What the panel covers of its cell, along its own axes. */
static vec2s texels_of(const unwrapper *self, int panel) {
    const quarry_cell *cell = &self->cells[panel];
    return quarry_vec2((float)(cell->extent[cell->is_turned] - 2 * self->def->padding),
                       (float)(cell->extent[!cell->is_turned] - 2 * self->def->padding));
}

/* Gives each panel a cell, and extents of the same shape. Returns the texels a metre. */
static float share_map(unwrapper *self, const quarry_mesh *mesh) {
    const quarry_unwrap_def *def = self->def;
    float areas[QUARRY_PANELS] = {0}, all_areas = 0.0f, all_texels = 0.0f;
    for (size_t i = 0; i < mesh->triangle_count; i++)
        areas[def->charts[i]] += 0.5f * glms_vec3_norm(quarry_mesh_area_normal(mesh, i)) *
                                 def->importance[i] * def->importance[i];
    for (int panel = 0; panel < QUARRY_PANELS; panel++)
        self->extents[panel] = quarry_vec2(sqrtf(areas[panel] * self->rims.aspects[panel]),
                                           sqrtf(areas[panel] / self->rims.aspects[panel]));
    quarry_share_map(self->cells, self->extents, def->size, 4 * def->padding);
    for (int panel = 0; panel < QUARRY_PANELS; panel++) {
        vec2s texels = texels_of(self, panel);
        self->extents[panel] = glms_vec2_scale(texels, sqrtf(areas[panel] / (texels.x * texels.y)));
        all_areas += areas[panel];
        all_texels += texels.x * texels.y;
    }
    return sqrtf(all_texels / all_areas);
}

/* The rim starts in its place, and the rest in the middle. `numbers` is scratch for each vertex. */
static void split_panel(unwrapper *self, const quarry_mesh *mesh, uint32_t panel,
                        uint32_t *numbers) {
    quarry_mesh *split = &self->split;
    uint32_t count = self->firsts[panel];
    memset(numbers, 0xff, mesh->vertex_count * sizeof *numbers);
    for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        uint32_t vertex = mesh->indices[corner];
        if (self->def->charts[corner / 3] != panel)
            continue;
        if (numbers[vertex] == QUARRY_NO_INDEX) {
            split->positions[count] = mesh->positions[vertex];
            split->normals[count] = mesh->normals[vertex];
            split->uvs[count] = glms_vec2_scale(self->extents[panel], 0.5f);
            numbers[vertex] = count++;
        }
        split->indices[corner] = numbers[vertex];
    }
    self->firsts[panel + 1] = count;
    int side_before = 3;
    for (size_t i = self->rims.starts[panel]; i < self->rims.starts[panel + 1]; i++) {
        const quarry_rim_point *point = &self->rims.points[i];
        split->uvs[numbers[point->vertex]] = glms_vec2_mul(point->place, self->extents[panel]);
        self->pins[numbers[point->vertex]] =
            point->side != side_before ? 3 : (point->side & 1 ? 1 : 2);
        side_before = point->side;
    }
}

static void move_to_cell(unwrapper *self, int panel) {
    const quarry_cell *cell = &self->cells[panel];
    float padding = (float)self->def->padding;
    for (uint32_t vertex = self->firsts[panel]; vertex < self->firsts[panel + 1]; vertex++) {
        vec2s *uv = &self->split.uvs[vertex], place = glms_vec2_div(*uv, self->extents[panel]);
        /* The map's v runs down, so either change keeps the picture unmirrored. */
        place =
            cell->is_turned ? quarry_vec2(place.y, place.x) : quarry_vec2(place.x, 1.0f - place.y);
        for (int axis = 0; axis < 2; axis++)
            uv->raw[axis] = ((float)cell->corner[axis] + padding +
                             place.raw[axis] * ((float)cell->extent[axis] - 2.0f * padding)) /
                            (float)self->def->size;
    }
}

static bool flatten_panels(unwrapper *self, const quarry_mesh *mesh, bool *is_flat,
                           quarry_job *job) {
    quarry_scratch scratch = {0};
    quarry_lists corners = {0};
    quarry_mesh *split = &self->split;
    size_t most = mesh->vertex_count + self->rims.starts[QUARRY_PANELS];
    bool ok = quarry_mesh_create(split, most, mesh->triangle_count, job);
    split->normals = quarry_alloc(most, sizeof *split->normals, job);
    split->uvs = quarry_alloc(most, sizeof *split->uvs, job);
    self->pins = quarry_scratch_alloc(&scratch, most, sizeof *self->pins, job);
    uint32_t *numbers = quarry_scratch_alloc(&scratch, mesh->vertex_count, sizeof *numbers, job);
    vec4s *shapes = quarry_scratch_alloc(&scratch, mesh->triangle_count, 3 * sizeof *shapes, job);
    ok = ok && split->normals && split->uvs && self->pins && numbers && shapes;
    for (uint32_t panel = 0; ok && panel < QUARRY_PANELS; panel++)
        split_panel(self, mesh, panel, numbers);
    split->vertex_count = self->firsts[QUARRY_PANELS];
    ok = ok && quarry_vertex_corners(&corners, quarry_mesh_triangles(split), job);
    bool results[QUARRY_PANELS] = {0};
    int count = ok ? QUARRY_PANELS : 0;
#pragma omp parallel for schedule(dynamic) num_threads(quarry_threads(job))
    for (int panel = 0; panel < count; panel++) {
        results[panel] = quarry_flatten_panel(
            &(quarry_panel){split, &corners, self->def->importance, self->pins, shapes,
                            self->firsts[panel], self->firsts[panel + 1]});
        move_to_cell(self, panel);
    }
    *is_flat = !memchr(results, false, sizeof results);
    quarry_lists_release(&corners);
    quarry_scratch_free(&scratch);
    return ok;
}

bool quarry_unwrap_panels(quarry_mesh *mesh, vec3s centre, const quarry_unwrap_def *def,
                          quarry_unwrapped *result, quarry_job *job) {
    unwrapper self = {.def = def};
    *result = (quarry_unwrapped){.size = def->size};
    bool is_flat = false,
         ok = quarry_cut_panels(&self.rims, def->charts, mesh, centre, def->importance, job);
    if (ok && self.rims.is_sound) {
        result->texels_per_unit = share_map(&self, mesh);
        ok = flatten_panels(&self, mesh, &is_flat, job);
    }
    if (is_flat) {
        quarry_mesh old = *mesh;
        *mesh = self.split;
        mesh->triangle_materials = old.triangle_materials;
        old.triangle_materials = NULL;
        self.split = old;
        result->chart_count = QUARRY_PANELS;
    }
    quarry_mesh_release(&self.split);
    quarry_free(self.rims.points);
    return ok;
}
