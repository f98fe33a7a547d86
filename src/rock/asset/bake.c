#include "rock/asset/bake.h"

#include "geometry/mesh/measure.h"
#include "rock/asset/asset.h"
#include "rock/asset/coverage.h"
#include "rock/asset/occlusion.h"
#include "rock/paint/paint.h"

#include <stdio.h>

enum {
    BATCH = 256,
    ROWS_PER_REPORT = 64,
    SRGB_STEPS = 4096,
};

/* Engines that keep two channels of a normal map can't point a normal into the surface. */
static const float LEAST_NORMAL_Z = 0.05f;
/* How much a crevice too fine for the horizon search darkens, at a cavity of 1. */
static const float CREVICE_OCCLUSION = 0.35f;

typedef struct {
    const quarry_mesh *lod;
    const quarry_rock_shape *shape;
    quarry_palette palette;
    quarry_float_image ao;
    quarry_coverage coverage;
    int size;
    float texel_metres;
    uint8_t srgb[SRGB_STEPS + 1];
} baker;

typedef struct {
    size_t texel;
    vec3s tangent, bitangent, normal;
} frame;

/* The frame is left as interpolation makes it, neither unit nor square, because that is how
 * MikkTSpace's shaders use it. */
static frame frame_at(const quarry_mesh *lod, const quarry_mix *place, size_t texel) {
    frame result = {texel, .normal = quarry_mix_of(place, lod->normals)};
    for (int i = 0; i < 3; i++) {
        vec3s tangent = glms_vec3(lod->tangents[place->vertices[i]]);
        result.tangent = quarry_along(result.tangent, tangent, place->weights.raw[i]);
    }
    result.bitangent = glms_vec3_cross(result.normal, result.tangent);
    return result;
}

/* Cramer's rule; the determinant only scales the result. */
static quarry_rgba encode_normal(const frame *at, vec3s normal) {
    vec3s local = quarry_vec3(glms_vec3_dot(normal, glms_vec3_cross(at->bitangent, at->normal)),
                              glms_vec3_dot(normal, glms_vec3_cross(at->normal, at->tangent)),
                              glms_vec3_dot(normal, glms_vec3_cross(at->tangent, at->bitangent)));
    local.z = glm_max(local.z, LEAST_NORMAL_Z);
    local = glms_vec3_adds(glms_vec3_scale_as(local, 0.5f), 0.5f);
    return (quarry_rgba){quarry_to_byte(local.x), quarry_to_byte(local.y), quarry_to_byte(local.z),
                         UINT8_MAX};
}

static uint8_t encode_srgb(const baker *self, float linear) {
    return self->srgb[(int)(glm_clamp_zo(linear) * SRGB_STEPS + 0.5f)];
}

static void bake_batch(const baker *self, const frame *frames, const vec3s *directions,
                       size_t count) {
    quarry_rock_sample samples[BATCH];
    quarry_paint paints[BATCH];
    const quarry_rock_shape *shape = self->shape;
    quarry_probe_rock(samples, shape, directions, count, self->texel_metres / shape->radius);
    quarry_paint_rock(paints, &self->palette, shape, samples, count, self->texel_metres);
    quarry_roughen_normals(samples, &self->palette, shape, count, self->texel_metres);

    const quarry_texture *maps = self->lod->textures;
    for (size_t i = 0; i < count; i++) {
        size_t texel = frames[i].texel;
        float3 color = paints[i].color;
        float ao = quarry_ao_at(&self->ao, directions[i]) *
                   (1.0f - CREVICE_OCCLUSION * glm_clamp_zo(samples[i].cavity));
        maps[QUARRY_ASSET_COLOR].image.pixels[texel] =
            (quarry_rgba){encode_srgb(self, color.x), encode_srgb(self, color.y),
                          encode_srgb(self, color.z), UINT8_MAX};
        maps[QUARRY_ASSET_NORMAL].image.pixels[texel] =
            encode_normal(&frames[i], samples[i].normal);
        maps[QUARRY_ASSET_SURFACE].image.pixels[texel] =
            (quarry_rgba){quarry_to_byte(ao), quarry_to_byte(paints[i].roughness), 0, UINT8_MAX};
    }
}

static void bake_row(const baker *self, int y) {
    frame frames[BATCH];
    vec3s directions[BATCH];
    size_t count = 0;
    for (int x = 0; x < self->size; x++) {
        quarry_mix place = quarry_mix_at(&self->coverage, x, y);
        if (place.vertices) {
            vec3s position = quarry_mix_of(&place, self->lod->positions);
            directions[count] = quarry_rock_direction(self->shape, position);
            frames[count++] = frame_at(self->lod, &place, (size_t)y * self->size + x);
        }
        if (count == BATCH || (count > 0 && x == self->size - 1)) {
            bake_batch(self, frames, directions, count);
            count = 0;
        }
    }
}

static bool bake_rows(const baker *self, quarry_job *job) {
    for (int first = 0; first < self->size; first += ROWS_PER_REPORT) {
        if (!quarry_progress(job, "baking the maps", (float)first / (float)self->size))
            return false;
        int end = quarry_min(first + ROWS_PER_REPORT, self->size);
#pragma omp parallel for schedule(dynamic) num_threads(quarry_threads(job))
        for (int y = first; y < end; y++)
            bake_row(self, y);
    }
    return true;
}

/* Cells tile the map, so this leaves no texel unfilled for a mipmap to pick up. */
static void fill_gutter(quarry_image *map, const quarry_cell *cell, int gutter) {
    quarry_rgba *pixels = map->pixels + (size_t)cell->corner[1] * map->width + cell->corner[0];
    for (int y = 0; y < cell->extent[1]; y++) {
        int from_y = quarry_clamp(y, gutter, cell->extent[1] - gutter - 1);
        for (int x = 0; x < cell->extent[0]; x++) {
            int from_x = quarry_clamp(x, gutter, cell->extent[0] - gutter - 1);
            pixels[(size_t)y * map->width + x] = pixels[(size_t)from_y * map->width + from_x];
        }
    }
}

static bool add_material(quarry_mesh *lod, int size, quarry_job *job) {
    lod->materials = quarry_alloc(1, sizeof *lod->materials, job);
    lod->textures = quarry_alloc(QUARRY_ASSET_MAP_COUNT, sizeof *lod->textures, job);
    if (!lod->materials || !lod->textures)
        return false;
    lod->material_count = 1;
    lod->texture_count = QUARRY_ASSET_MAP_COUNT;

    quarry_material *material = lod->materials;
    *material = quarry_default_material();
    snprintf(material->name, sizeof material->name, "rock");
    material->roughness = 1.0f;
    material->maps[QUARRY_MAP_COLOR] = QUARRY_ASSET_COLOR;
    material->maps[QUARRY_MAP_NORMAL] = QUARRY_ASSET_NORMAL;
    material->maps[QUARRY_MAP_OCCLUSION] = QUARRY_ASSET_SURFACE;
    material->maps[QUARRY_MAP_METAL_ROUGH] = QUARRY_ASSET_SURFACE;
    for (int map = 0; map < QUARRY_ASSET_MAP_COUNT; map++)
        if (!quarry_image_create(&lod->textures[map].image, size, size, job))
            return false;
    return true;
}

bool quarry_bake_maps(quarry_mesh *lod, const quarry_atlas *atlas, const quarry_rock_def *rock,
                      const quarry_rock_shape *shape, quarry_job *job) {
    int size = atlas->size;
    baker self = {lod, shape, quarry_mix_palette(rock, shape), .size = size};
    self.texel_metres = (float)sqrt(quarry_mesh_area(lod)) / (float)size;
    for (int i = 0; i <= SRGB_STEPS; i++)
        self.srgb[i] = quarry_to_byte(quarry_linear_to_srgb((float)i / SRGB_STEPS));

    bool ok = quarry_cover_texels(&self.coverage, lod, size, job) && add_material(lod, size, job) &&
              quarry_measure_occlusion(&self.ao, shape, job) && bake_rows(&self, job);
    for (int map = 0; ok && map < QUARRY_ASSET_MAP_COUNT; map++)
        for (int chart = 0; chart < QUARRY_CUBE_FACES; chart++)
            fill_gutter(&lod->textures[map].image, &atlas->cells[chart], atlas->gutter);
    quarry_float_image_free(&self.ao);
    quarry_free(self.coverage.owners);
    return ok;
}
