#include "rock/asset/flat.h"

#include "geometry/mesh/measure.h"
#include "rock/asset/probe.h"

enum {
    SAMPLES = 16, /* of the paint, in each facet */
};

/* Of a facet's width. Noise finer than this would only make facets differ at random. */
static const float BLUR_SHARE = 0.15f;

/* Snow or moss takes a facet whole or leaves it, which keeps the colours clean. */
static quarry_rgba color_of(const quarry_probe *probe, const quarry_mesh *mesh, uint32_t triangle) {
    quarry_texel texels[SAMPLES];
    quarry_rock_sample samples[SAMPLES];
    quarry_paint paints[SAMPLES];
    float occlusion[SAMPLES], coated = 0.0f;
    vec3s normal = quarry_mesh_face_normal(mesh, triangle);
    normal = glms_vec3_norm2(normal) > 0.0f ? normal : quarry_vec3(0, 1, 0);
    for (uint32_t i = 0; i < SAMPLES; i++)
        texels[i] =
            (quarry_texel){.position = quarry_point_on(mesh, triangle, i), .normal = normal};
    quarry_probe_texels(samples, occlusion, probe, texels, SAMPLES);
    for (int i = 0; i < SAMPLES; i++)
        samples[i].normal = normal;
    quarry_paint_rock(paints, &probe->painter, samples, SAMPLES);
    for (int i = 0; i < SAMPLES; i++)
        coated += (paints[i].moss + paints[i].snow) / SAMPLES;
    float3 sum = {0};
    float total = 0.0f;
    for (int i = 0; i < SAMPLES; i++) {
        float coat = paints[i].moss + paints[i].snow,
              weight = 0.01f + (coated > 0.4f ? coat : 1.0f - coat);
        sum = add3(sum, scale3(paints[i].color, weight));
        total += weight;
    }
    return (quarry_rgba){quarry_to_byte(quarry_exact_srgb(sum.x / total)),
                         quarry_to_byte(quarry_exact_srgb(sum.y / total)),
                         quarry_to_byte(quarry_exact_srgb(sum.z / total)), UINT8_MAX};
}

static bool paint_lod(quarry_mesh *lod, const quarry_probe *probe, quarry_job *job) {
    size_t count = 3 * lod->triangle_count;
    vec3s *positions = quarry_alloc(count, sizeof *positions, job);
    lod->normals = quarry_alloc(count, sizeof *lod->normals, job);
    lod->colors = quarry_alloc(count, sizeof *lod->colors, job);
    if (!positions || !lod->normals || !lod->colors) {
        quarry_free(positions);
        return false;
    }
    for (uint32_t triangle = 0; triangle < lod->triangle_count; triangle++) {
        quarry_rgba color = color_of(probe, lod, triangle);
        vec3s normal = quarry_mesh_face_normal(lod, triangle);
        for (uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
            positions[corner] = lod->positions[lod->indices[corner]];
            lod->normals[corner] = glms_vec3_norm2(normal) > 0.0f ? normal : quarry_vec3(0, 1, 0);
            lod->colors[corner] = color;
            lod->indices[corner] = corner;
        }
    }
    quarry_free(lod->positions);
    lod->positions = positions;
    lod->vertex_count = count;
    return true;
}

bool quarry_paint_facets(quarry_asset *asset, const quarry_sculpture *sculpture,
                         const quarry_rock_def *rock, quarry_job *job) {
    float width = (float)sqrt(quarry_mesh_area(asset->lods) / (double)asset->lods->triangle_count);
    quarry_probe probe;
    bool ok =
        quarry_probe_create(&probe, sculpture, rock, BLUR_SHARE * width, asset->errors[0], job);
    asset->lods->materials->roughness = mix(probe.painter.palette.roughness, 0.4f, rock->wet);
    for (int level = 0; ok && level < asset->lod_count; level++)
        ok = quarry_progress(job, NULL, 0.0f) && paint_lod(&asset->lods[level], &probe, job);
    quarry_probe_release(&probe);
    return ok;
}
