#include "geometry/transfer/transfer.h"

#include "geometry/mesh/measure.h"
#include "geometry/mesh/normals.h"
#include "geometry/mesh/tangents.h"
#include "geometry/transfer/fill.h"
#include "geometry/transfer/material_sample.h"
#include "geometry/unwrap/unwrap.h"
#include "image/sample.h"

#include <string.h>

enum {
    SMALLEST_MAP = 1024,
    LARGEST_MAP = 4096,
    /* Texels that a triangle asks for if its colours come from no picture, or a palette. */
    TEXELS_PER_TRIANGLE = 16,
};

/* The share of a map that charts usually cover. */
static const double USUAL_COVERAGE = 0.6;

typedef struct {
    const quarry_transfer_def *def;
    quarry_image maps[QUARRY_MAP_COUNT]; /* empty where the source has nothing to carry */
    uint8_t *missing;
} transfer;

quarry_nearest quarry_find_source(const quarry_transfer_def *def, const quarry_texel *texel) {
    quarry_nearest nearest = quarry_rays_nearest(def->rays, texel->position, 2.0f * def->reach);
    if (nearest.triangle == QUARRY_NO_INDEX ||
        glms_vec3_dot(quarry_mesh_face_normal(def->source, nearest.triangle), texel->normal) >
            -0.2f)
        return nearest;
    /* From the nearest face outward, as the skin lies between that and the viewer. */
    vec3s origin = quarry_along(texel->position, texel->normal, def->reach);
    quarry_hit hit =
        quarry_rays_hit(def->rays, origin, glms_vec3_negate(texel->normal), 2.0f * def->reach);
    if (hit.triangle == QUARRY_NO_INDEX || hit.back)
        return nearest;
    return (quarry_nearest){hit.triangle, nearest.distance, hit.u, hit.v, nearest.point};
}

quarry_rgba quarry_carry_normal(const quarry_texel *texel, const quarry_texel *place, vec3s normal,
                                float missing) {
    /* Where the surfaces stand across each other, as at a rim, the source says nothing. */
    float facing = glms_vec3_dot(place->normal, texel->normal);
    float trust = (1.0f - missing) * glm_clamp_zo(4.0f * fabsf(facing) - 0.5f);
    normal = glms_vec3_scale(normal, facing < 0.0f ? -1.0f : 1.0f);
    return quarry_encode_normal(texel, quarry_unit(glms_vec3_lerp(texel->normal, normal, trust)));
}

static void carry_texel(void *user, const quarry_texel *texel) {
    transfer *self = user;
    const quarry_mesh *source = self->def->source;
    quarry_nearest found = quarry_find_source(self->def, texel);
    float missing = glm_clamp_zo(found.distance / glm_max(self->def->reach, FLT_MIN) - 1.0f);
    self->missing[texel->index] = quarry_to_byte(missing);
    if (self->maps[QUARRY_MAP_NORMAL].pixels)
        self->maps[QUARRY_MAP_NORMAL].pixels[texel->index] = (quarry_rgba){128, 128, 255, 255};
    if (found.triangle == QUARRY_NO_INDEX)
        return;

    quarry_texel place = {.triangle = found.triangle,
                          .weights = quarry_vec3(1.0f - found.u - found.v, found.u, found.v)};
    quarry_locate_texel(&place, source);
    quarry_material material = quarry_material_of(source, found.triangle);
    for (quarry_map map = 0; map < QUARRY_MAP_COUNT; map++) {
        if (!self->maps[map].pixels)
            continue;
        vec4s value = quarry_sample_map(source, &material, &place, map);
        self->maps[map].pixels[texel->index] =
            map == QUARRY_MAP_NORMAL ? quarry_carry_normal(texel, &place, glms_vec3(value), missing)
                                     : quarry_to_rgba(value);
    }
}

/* The one material that stands for all of the source's. Its maps are 0 where one is needed. */
static quarry_material plan_material(const quarry_transfer_def *def) {
    const quarry_mesh *source = def->source;
    quarry_material first = quarry_material_of(source, 0), plan = quarry_default_material();
    memcpy(plan.name, first.name, sizeof plan.name);
    plan.maps[QUARRY_MAP_COLOR] = 0;
    plan.maps[QUARRY_MAP_NORMAL] = def->bake_shape ? 0 : QUARRY_NO_INDEX;
    for (size_t triangle = 0; triangle < source->triangle_count; triangle++) {
        quarry_material one = quarry_material_of(source, triangle);
        for (quarry_map map = 0; map < QUARRY_MAP_COUNT; map++)
            if (quarry_map_of(source, &one, map))
                plan.maps[map] = 0;
        if (one.metallic != first.metallic || one.roughness != first.roughness)
            plan.maps[QUARRY_MAP_METAL_ROUGH] = 0;
        if (!glms_vec3_eqv(one.emissive, first.emissive))
            plan.maps[QUARRY_MAP_EMISSIVE] = 0;
        plan.alpha_mode = one.alpha_mode > plan.alpha_mode ? one.alpha_mode : plan.alpha_mode;
    }
    bool has_map = plan.maps[QUARRY_MAP_METAL_ROUGH] == 0;
    plan.metallic = has_map ? 1.0f : first.metallic;
    plan.roughness = has_map ? 1.0f : first.roughness;
    plan.emissive = plan.maps[QUARRY_MAP_EMISSIVE] == 0 ? glms_vec3_one() : first.emissive;
    return plan;
}

static bool bake_maps(transfer *self, const quarry_mesh *target, int size, quarry_job *job) {
    size_t area = (size_t)size * size;
    quarry_baker baker = {0};
    self->missing = quarry_alloc(area, 1, job);
    bool ok = self->missing && quarry_baker_create(&baker, target, size, job) &&
              quarry_bake(&baker, carry_texel, self, job);
    bool has_gaps = ok && memchr(self->missing, UINT8_MAX, area);
    for (quarry_map map = 0; ok && map < QUARRY_MAP_COUNT; map++) {
        if (!self->maps[map].pixels)
            continue;
        if (has_gaps && map != QUARRY_MAP_NORMAL)
            ok = quarry_fill_texels(&self->maps[map], &baker, self->missing, job);
        quarry_baker_pad(&baker, &self->maps[map]);
    }
    quarry_baker_release(&baker);
    quarry_free(self->missing);
    return ok;
}

static bool adopt_maps(transfer *self, quarry_mesh *target, quarry_material material,
                       quarry_job *job) {
    quarry_mesh old = {.textures = quarry_alloc(QUARRY_MAP_COUNT, sizeof *old.textures, job),
                       .materials = quarry_duplicate(&material, 1, sizeof material, job)};
    bool ok = old.textures && old.materials;
    if (ok) {
        quarry_texture *textures = old.textures;
        quarry_material *materials = old.materials;
        old = (quarry_mesh){.colors = target->colors,
                            .triangle_materials = target->triangle_materials,
                            .materials = target->materials,
                            .texture_count = target->texture_count,
                            .textures = target->textures};
        target->colors = NULL;
        target->triangle_materials = NULL;
        target->material_count = 1;
        target->materials = materials;
        target->texture_count = 0;
        target->textures = textures;
    }
    for (quarry_map map = 0; ok && map < QUARRY_MAP_COUNT; map++) {
        if (!self->maps[map].pixels)
            continue;
        target->materials->maps[map] = (uint32_t)target->texture_count;
        target->textures[target->texture_count++].image = self->maps[map];
        self->maps[map] = (quarry_image){0};
    }
    quarry_mesh_release(&old);
    return ok;
}

bool quarry_transfer_maps(quarry_mesh *target, int size, const quarry_transfer_def *def,
                          quarry_job *job) {
    transfer self = {.def = def};
    quarry_material material = plan_material(def);
    bool ok = material.maps[QUARRY_MAP_NORMAL] == QUARRY_NO_INDEX ||
              ((target->normals || quarry_mesh_smooth_normals(target, job)) &&
               quarry_mesh_make_tangents(target, job));
    for (quarry_map map = 0; ok && map < QUARRY_MAP_COUNT; map++)
        ok = material.maps[map] == QUARRY_NO_INDEX ||
             quarry_image_create(&self.maps[map], size, size, job);
    ok = ok && bake_maps(&self, target, size, job) && adopt_maps(&self, target, material, job);
    for (quarry_map map = 0; map < QUARRY_MAP_COUNT; map++)
        quarry_image_free(&self.maps[map]);
    return ok;
}

/* The texels that the source shows, counting twice those that it shows twice. */
static double texels_shown(const quarry_mesh *source) {
    double texels = 0.0;
    for (size_t triangle = 0; triangle < source->triangle_count; triangle++) {
        quarry_material material = quarry_material_of(source, triangle);
        const quarry_image *image = quarry_map_of(source, &material, QUARRY_MAP_COLOR);
        double shown = 0.0;
        if (image) {
            const uint32_t *corners = source->indices + 3 * triangle;
            vec2s first = glms_vec2_sub(source->uvs[corners[1]], source->uvs[corners[0]]);
            vec2s second = glms_vec2_sub(source->uvs[corners[2]], source->uvs[corners[0]]);
            shown = 0.5 * fabs(glms_vec2_cross(first, second)) * (double)quarry_image_area(image);
        }
        texels += shown > TEXELS_PER_TRIANGLE ? shown : TEXELS_PER_TRIANGLE;
    }
    return texels;
}

bool quarry_retexture(quarry_mesh *target, const quarry_transfer_def *def, quarry_job *job) {
    /* The nearest power of two, and past 2048 only for a source that is well past it. */
    double wanted = texels_shown(def->source) / USUAL_COVERAGE;
    int size = SMALLEST_MAP;
    while (size < LARGEST_MAP && wanted > (size < LARGEST_MAP / 2 ? 2.0 : 3.5) * size * size)
        size *= 2;
    quarry_unwrap_def layout = quarry_default_unwrap_def(size);
    layout.largest_size = LARGEST_MAP;
    layout.padding = quarry_min(layout.padding, 4);
    quarry_unwrapped unwrapped;
    return quarry_unwrap(target, &layout, &unwrapped, job) &&
           quarry_transfer_maps(target, unwrapped.size, def, job);
}
