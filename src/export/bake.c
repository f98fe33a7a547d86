/* Fills an atlas's maps from the statue's surface. */
#include "export/atlas.h"

#include "geometry/unwrap/bake.h"
#include "image/resize.h"

/* The distance to a crack can't change faster than the place does, but on slivers it seems to. */
#define STEEPEST_DISTANCE 1.5f

enum {
    SRGB_STEPS = 8192
};

typedef struct {
    quarry_statue_atlas *atlas;
    const quarry_statue_surface *surface;
    uint8_t to_srgb[SRGB_STEPS];
} baking;

static quarry_rgba encode_color(const baking *self, vec3s color) {
    uint8_t channels[3];
    for (int i = 0; i < 3; i++) {
        float share = color.raw[i] > 0.0f ? glm_min(color.raw[i], 1.0f) : 0.0f;
        channels[i] = self->to_srgb[(int)(share * (SRGB_STEPS - 1) + 0.5f)];
    }
    return (quarry_rgba){channels[0], channels[1], channels[2], UINT8_MAX};
}

/* Sets how the place and the distance change from one texel to the next. */
static void find_slopes(quarry_surface_point *point, const quarry_statue_atlas *atlas,
                        const quarry_texel *texel) {
    const uint32_t *corners = atlas->mesh.indices + 3 * (size_t)texel->triangle;
    vec3s area = quarry_mesh_area_normal(&atlas->mesh, texel->triangle);
    float squared = glms_vec3_norm2(area), size = atlas->texel_sizes[texel->triangle];
    vec3s facet = glms_vec3_divs(area, sqrtf(squared + 1e-30f));
    /* A sliver's plane means nothing. */
    if (!point->is_wall || glms_vec3_dot(facet, texel->normal) < 0.5f)
        facet = texel->normal;
    point->across = glms_vec3_scale_as(glms_vec3_cross(texel->bitangent, facet), size);
    point->up = glms_vec3_cross(facet, point->across);

    vec3s weighted_edges = GLMS_VEC3_ZERO_INIT;
    for (int i = 0; i < 3; i++) {
        vec3s opposite = glms_vec3_sub(atlas->mesh.positions[corners[(i + 2) % 3]],
                                       atlas->mesh.positions[corners[(i + 1) % 3]]);
        weighted_edges =
            quarry_along(weighted_edges, opposite, atlas->vertices[corners[i]].distance);
    }
    vec3s gradient = glms_vec3_divs(glms_vec3_cross(area, weighted_edges), squared + 1e-30f);
    gradient = glms_vec3_divs(gradient, glm_max(glms_vec3_norm(gradient) / STEEPEST_DISTANCE, 1));
    point->distance_slope =
        quarry_vec2(glms_vec3_dot(gradient, point->across), glms_vec3_dot(gradient, point->up));
}

static quarry_surface_point point_at(const quarry_statue_atlas *atlas, const quarry_texel *texel) {
    quarry_surface_point point = {.place = texel->position, .normal = texel->normal};
    for (int i = 0; i < 3; i++) {
        const quarry_atlas_vertex *vertex =
            &atlas->vertices[atlas->mesh.indices[3 * (size_t)texel->triangle + i]];
        float weight = texel->weights.raw[i];
        point.is_wall = vertex->is_wall;
        point.shade = glms_vec4_muladds(quarry_from_rgba(vertex->shade), weight, point.shade);
        point.distance += weight * vertex->distance;
        point.half_width += weight * vertex->half_width;
        point.gap += weight * vertex->gap;
    }
    find_slopes(&point, atlas, texel);
    return point;
}

static void bake_texel(void *user, const quarry_texel *texel) {
    const baking *self = user;
    quarry_surface_point point = point_at(self->atlas, texel);
    quarry_surface_material material = quarry_statue_material_at(self->surface, &point);
    uint8_t coat = quarry_to_byte(material.clearcoat);
    const quarry_rgba values[QUARRY_BAKED_MAPS] = {
        [QUARRY_BAKED_COLOR] = encode_color(self, material.color),
        [QUARRY_BAKED_NORMAL] = quarry_encode_normal(texel, material.normal),
        [QUARRY_BAKED_ORM] =
            quarry_to_rgba((vec4s){{material.occlusion, material.roughness, material.metal, 1}}),
        [QUARRY_BAKED_CLEARCOAT] = {coat, coat, coat, UINT8_MAX},
        [QUARRY_BAKED_EMISSION] =
            encode_color(self, glms_vec3_divs(material.emission, QUARRY_EMISSION_STRENGTH)),
    };
    for (int i = 0; i < QUARRY_BAKED_MAPS; i++)
        if (self->atlas->maps[i].pixels)
            self->atlas->maps[i].pixels[texel->index] = values[i];
}

static bool is_black(const quarry_image *map) {
    for (size_t i = 0; i < quarry_image_area(map); i++)
        if (map->pixels[i].r || map->pixels[i].g || map->pixels[i].b)
            return false;
    return true;
}

bool quarry_bake_atlas(quarry_statue_atlas *atlas, const quarry_statue_surface *surface,
                       quarry_job *job) {
    baking self = {.atlas = atlas, .surface = surface};
    for (int i = 0; i < SRGB_STEPS; i++)
        self.to_srgb[i] = quarry_to_byte(quarry_linear_to_srgb((float)i / (SRGB_STEPS - 1)));
    quarry_baker baker = {0};
    bool ok = quarry_baker_create(&baker, &atlas->mesh, atlas->size, job);
    for (int i = 0; ok && i < QUARRY_BAKED_MAPS; i++)
        if (i != QUARRY_BAKED_EMISSION || surface->frame->inlay_glow > 0.0f)
            ok = quarry_image_create(&atlas->maps[i], atlas->size, atlas->size, job);
    ok = ok && quarry_bake(&baker, bake_texel, &self, job);
    if (ok) {
#pragma omp parallel for schedule(dynamic) num_threads(quarry_threads(job))
        for (int i = 0; i < QUARRY_BAKED_MAPS; i++) {
            if (i >= QUARRY_BAKED_CLEARCOAT && is_black(&atlas->maps[i]))
                quarry_image_free(&atlas->maps[i]);
            else
                quarry_baker_pad(&baker, &atlas->maps[i]);
        }
    }
    quarry_baker_release(&baker);
    return ok;
}
