#include "rock/asset/bake.h"

#include "geometry/mesh/measure.h"
#include "geometry/unwrap/bake.h"
#include "rock/asset/probe.h"
#include "rock/paint/srgb.h"

#include <string.h>

enum {
    BATCH = 64,
    ROWS_PER_REPORT = 64,
};

/* Engines that keep two channels of a normal map can't point a normal into the surface. */
static const float LEAST_NORMAL_Z = 0.05f;
/* How much a crevice too fine for the occlusion's rays darkens, at a cavity of 1. */
static const float CREVICE_OCCLUSION = 0.35f;

typedef struct {
    quarry_baker texels;
    quarry_mesh bare; /* the stack without its tangents, of which `texels` would make a frame */
    const vec4s *tangents; /* the stack's */
    quarry_probe probe;
    const quarry_texture *maps;
    size_t map_count;
} baker;

typedef struct {
    float x[BATCH], y[BATCH], z[BATCH];
} column3;

/* A batch of texels as columns, for the compiler to vectorise. */
typedef struct {
    /* The frame is left as interpolation makes it, neither unit nor square, because that is how
     * MikkTSpace's shaders use it. */
    column3 tangent, normal;
    column3 tilted, color;
    float occlusion[BATCH], cavity[BATCH], roughness[BATCH], moss[BATCH], snow[BATCH], edge[BATCH];
    uint32_t pixels[QUARRY_ASSET_MAP_COUNT][BATCH];
} columns;

SHARED float3 load(const column3 *column, int i) {
    return make3(column->x[i], column->y[i], column->z[i]);
}

SHARED void store(column3 *column, size_t i, float x, float y, float z) {
    column->x[i] = x;
    column->y[i] = y;
    column->z[i] = z;
}

/* As the bytes of an opaque quarry_rgba. */
SHARED uint32_t pack(float red, float green, float blue) {
    return to_uint(round_down(255.0f * saturated(red) + 0.5f) |
                   round_down(255.0f * saturated(green) + 0.5f) << 8 |
                   round_down(255.0f * saturated(blue) + 0.5f) << 16) |
           0xff000000u;
}

SHARED void encode(columns *batch) {
    for (int i = 0; i < BATCH; i++) {
        /* Cramer's rule; the determinant only scales the result. */
        float3 tangent = load(&batch->tangent, i), normal = load(&batch->normal, i);
        float3 bitangent = cross3(normal, tangent), tilted = load(&batch->tilted, i);
        float3 local = unit3(make3(dot3(tilted, cross3(bitangent, normal)), dot3(tilted, bitangent),
                                   max(dot3(tilted, cross3(tangent, bitangent)), LEAST_NORMAL_Z)));
        float cavity = saturated(batch->cavity[i]) * (1.0f - batch->snow[i]);
        batch->pixels[QUARRY_ASSET_COLOR][i] =
            pack(quarry_exact_srgb(batch->color.x[i]), quarry_exact_srgb(batch->color.y[i]),
                 quarry_exact_srgb(batch->color.z[i]));
        batch->pixels[QUARRY_ASSET_NORMAL][i] =
            pack(0.5f + 0.5f * local.x, 0.5f + 0.5f * local.y, 0.5f + 0.5f * local.z);
        batch->pixels[QUARRY_ASSET_SURFACE][i] = pack(
            batch->occlusion[i] * (1.0f - CREVICE_OCCLUSION * cavity), batch->roughness[i], 0.0f);
        batch->pixels[QUARRY_ASSET_MASKS][i] = pack(batch->moss[i], cavity, batch->edge[i]);
    }
}

static void bake_batch(const baker *self, const quarry_texel *texels, size_t count) {
    quarry_rock_sample samples[BATCH];
    quarry_paint paints[BATCH];
    columns batch;
    quarry_probe_texels(samples, batch.occlusion, &self->probe, texels, count);
    quarry_paint_rock(paints, &self->probe.painter, samples, count);
    /* A short batch repeats its last texel. */
    for (size_t lane = 0; lane < BATCH; lane++) {
        size_t i = lane < count ? lane : count - 1;
        const uint32_t *corners = self->bare.indices + 3 * (size_t)texels[i].triangle;
        vec3s normal = quarry_interpolate(self->bare.normals, corners, texels[i].weights);
        vec4s tangent = glms_vec4_scale(self->tangents[corners[0]], texels[i].weights.x);
        for (int k = 1; k < 3; k++)
            tangent = glms_vec4_add(
                tangent, glms_vec4_scale(self->tangents[corners[k]], texels[i].weights.raw[k]));
        store(&batch.tangent, lane, tangent.x, tangent.y, tangent.z);
        store(&batch.normal, lane, normal.x, normal.y, normal.z);
        store(&batch.tilted, lane, samples[i].normal.x, samples[i].normal.y, samples[i].normal.z);
        store(&batch.color, lane, paints[i].color.x, paints[i].color.y, paints[i].color.z);
        batch.occlusion[lane] = batch.occlusion[i];
        batch.cavity[lane] = samples[i].cavity;
        batch.roughness[lane] = paints[i].roughness;
        batch.moss[lane] = paints[i].moss;
        batch.snow[lane] = paints[i].snow;
        batch.edge[lane] = paints[i].edge;
    }
    encode(&batch);
    for (size_t map = 0; map < self->map_count; map++)
        for (size_t i = 0; i < count; i++)
            memcpy(&self->maps[map].image.pixels[texels[i].index], &batch.pixels[map][i],
                   sizeof(quarry_rgba));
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
    baker self = {.bare = *stack,
                  .tangents = stack->tangents,
                  .map_count = def->mask_maps ? QUARRY_ASSET_MAP_COUNT : QUARRY_ASSET_MASKS};
    self.bare.tangents = NULL;
    bool ok = add_maps(lod, self.map_count, def->texture, job) &&
              quarry_baker_create_for_lods(&self.texels, &self.bare, lod->triangle_count,
                                           def->texture, job) &&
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
