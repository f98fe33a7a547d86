#include "rock/asset/bake.h"

#include "geometry/mesh/measure.h"
#include "geometry/unwrap/bake.h"
#include "rock/asset/probe.h"

enum {
    BATCH = 256,
    ROWS_PER_REPORT = 64,
};

/* Engines that keep two channels of a normal map can't point a normal into the surface. */
static const float LEAST_NORMAL_Z = 0.05f;
/* How much a crevice too fine for the occlusion's rays darkens, at a cavity of 1. */
static const float CREVICE_OCCLUSION = 0.35f;

typedef struct {
    quarry_baker texels;
    quarry_probe probe;

    const quarry_texture *maps;
    size_t map_count;

} baker;

typedef struct {
    vec3s tangent, bitangent, normal;
} frame;

/* The frame is left as interpolation makes it, neither unit nor square, because that is how
 * MikkTSpace's shaders use it. */
static frame frame_at(const quarry_mesh *mesh, const quarry_texel *texel) {
    const uint32_t *corners = mesh->indices + 3 * (size_t)texel->triangle;
    frame result = {.normal = quarry_interpolate(mesh->normals, corners, texel->weights)};
    for (int i = 0; i < 3; i++)
        result.tangent = quarry_along(result.tangent, glms_vec3(mesh->tangents[corners[i]]),
                                      texel->weights.raw[i]);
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

static void bake_batch(const baker *self, const quarry_texel *texels, size_t count) {
    quarry_rock_sample samples[BATCH];
    quarry_paint paints[BATCH];
    float occlusion[BATCH];
    quarry_probe_texels(samples, occlusion, &self->probe, texels, count);
    quarry_paint_rock(paints, &self->probe.painter, samples, count);
    for (size_t i = 0; i < count; i++) {
        const quarry_paint *paint = &paints[i];
        float cavity = glm_clamp_zo(samples[i].cavity) * (1.0f - paint->snow);
        frame axes = frame_at(self->texels.mesh, &texels[i]);
        const quarry_rgba pixels[QUARRY_ASSET_MAP_COUNT] = {
            {quarry_exact_srgb(paint->color.x), quarry_exact_srgb(paint->color.y),
             quarry_exact_srgb(paint->color.z), UINT8_MAX},
            encode_normal(&axes, samples[i].normal),
            {quarry_to_byte(occlusion[i] * (1.0f - CREVICE_OCCLUSION * cavity)),
             quarry_to_byte(paint->roughness), 0, UINT8_MAX},
            {quarry_to_byte(paint->moss), quarry_to_byte(cavity), quarry_to_byte(paint->edge),
             UINT8_MAX},
        };
        for (size_t map = 0; map < self->map_count; map++)
            self->maps[map].image.pixels[texels[i].index] = pixels[map];
    }
}

static void bake_row(const baker *self, int y) {
    quarry_texel texels[BATCH];
    size_t count = 0;
    for (int x = 0; x < self->texels.size; x++) {
        count += quarry_baker_texel(&self->texels, x, y, &texels[count]);
        if (count == BATCH || (count > 0 && x == self->texels.size - 1)) {
            bake_batch(self, texels, count);
            count = 0;
        }
    }
}

static bool bake_rows(const baker *self, quarry_job *job) {
    for (int first = 0; first < self->texels.size; first += ROWS_PER_REPORT) {
        if (!quarry_progress(job, "baking the maps", (float)first / (float)self->texels.size))
            return false;
        int end = quarry_min(first + ROWS_PER_REPORT, self->texels.size);
#pragma omp parallel for schedule(dynamic) num_threads(quarry_threads(job))
        for (int y = first; y < end; y++)
            bake_row(self, y);
    }
    return true;
}

static bool add_maps(quarry_mesh *lod, size_t count, int size, quarry_job *job) {
    lod->textures = quarry_alloc(count, sizeof *lod->textures, job);
    if (!lod->textures)
        return false;
    lod->texture_count = count;
    uint32_t *maps = lod->materials->maps;
    maps[QUARRY_MAP_COLOR] = QUARRY_ASSET_COLOR;
    maps[QUARRY_MAP_NORMAL] = QUARRY_ASSET_NORMAL;
    maps[QUARRY_MAP_OCCLUSION] = maps[QUARRY_MAP_METAL_ROUGH] = QUARRY_ASSET_SURFACE;
    for (size_t map = 0; map < count; map++)
        if (!quarry_image_create(&lod->textures[map].image, size, size, job))
            return false;
    return true;
}

bool quarry_bake_maps(quarry_asset *asset, const quarry_mesh *stack,
                      const quarry_sculpture *sculpture, const quarry_rock_def *rock,
                      const quarry_asset_def *def, quarry_job *job) {
    quarry_mesh *lod = asset->lods;
    baker self = {.map_count = def->mask_maps ? QUARRY_ASSET_MAP_COUNT : QUARRY_ASSET_MASKS};
    bool ok =
        add_maps(lod, self.map_count, def->texture, job) &&
        quarry_baker_create_for_lods(&self.texels, stack, lod->triangle_count, def->texture, job) &&
        quarry_probe_create(&self.probe, sculpture, rock, 1.0f / asset->texels_per_metre,
                            asset->errors[0], job) &&
        quarry_probe_occlusion(&self.probe, stack, lod, job);
    self.maps = lod->textures;
    ok = ok && bake_rows(&self, job);
    for (size_t map = 0; ok && map < self.map_count; map++)
        quarry_baker_pad(&self.texels, &lod->textures[map].image);
    quarry_probe_release(&self.probe);
    quarry_baker_release(&self.texels);
    return ok;
}
