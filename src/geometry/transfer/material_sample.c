#include "geometry/transfer/material_sample.h"

#include "geometry/mesh/measure.h"
#include "image/sample.h"

const quarry_image *quarry_map_of(const quarry_mesh *mesh, const quarry_material *material,
                                  quarry_map map) {
    uint32_t index = material->maps[map];
    bool readable = mesh->uvs && index < mesh->texture_count && mesh->textures[index].image.pixels;
    return readable ? &mesh->textures[index].image : NULL;
}

static vec4s texture_at(const quarry_image *image, const bool clamps[2], const quarry_mesh *mesh,
                        const quarry_texel *place) {
    vec2s uv = glms_vec2_zero();
    for (int i = 0; i < 3; i++) {
        vec2s corner = mesh->uvs[mesh->indices[3 * (size_t)place->triangle + i]];
        uv = glms_vec2_add(uv, glms_vec2_scale(corner, place->weights.raw[i]));
    }
    for (int axis = 0; axis < 2; axis++) {
        float margin = 0.5f / (float)(axis ? image->height : image->width);
        if (clamps[axis])
            uv.raw[axis] = glm_clamp(uv.raw[axis], margin, 1.0f - margin);
    }
    return quarry_image_sample(image, uv);
}

static vec4s vertex_color_at(const quarry_mesh *mesh, const quarry_texel *place) {
    vec4s sum = glms_vec4_zero();
    for (int i = 0; i < 3; i++) {
        quarry_rgba color = mesh->colors[mesh->indices[3 * (size_t)place->triangle + i]];
        sum = glms_vec4_muladds(quarry_from_rgba(color), place->weights.raw[i], sum);
    }
    return sum;
}

/* Multiplies an sRGB colour by a linear one. */
static vec4s tinted(vec4s color, vec4s factor) {
    for (int i = 0; i < 3; i++)
        if (factor.raw[i] != 1.0f)
            color.raw[i] =
                quarry_linear_to_srgb(quarry_srgb_to_linear(color.raw[i]) * factor.raw[i]);
    color.a *= factor.a;
    return color;
}

static vec4s color_at(const quarry_mesh *mesh, const quarry_material *material,
                      const quarry_texel *place, vec4s texture) {
    vec4s factor = material->color;
    if (mesh->colors) {
        vec4s color = vertex_color_at(mesh, place);
        for (int i = 0; i < 4; i++)
            factor.raw[i] *= i < 3 ? quarry_srgb_to_linear(color.raw[i]) : color.a;
    }
    vec4s color = tinted(texture, factor);
    if (material->alpha_mode != QUARRY_ALPHA_BLEND)
        color.a = material->alpha_mode == QUARRY_ALPHA_OPAQUE || color.a >= material->alpha_cutoff;
    return color;
}

vec4s quarry_tint_by_vertices(const quarry_mesh *mesh, quarry_nearest point, vec4s color) {
    quarry_material white = {.color = glms_vec4_one(), .alpha_mode = QUARRY_ALPHA_BLEND};
    quarry_texel place = {.triangle = point.triangle,
                          .weights = quarry_vec3(1.0f - point.u - point.v, point.u, point.v)};
    return point.triangle == QUARRY_NO_INDEX ? color : color_at(mesh, &white, &place, color);
}

void quarry_derive_frame(quarry_texel *place, const quarry_mesh *mesh, const vec2s uvs[3]) {
    const uint32_t *corners = mesh->indices + 3 * (size_t)place->triangle;
    vec3s first = glms_vec3_sub(mesh->positions[corners[1]], mesh->positions[corners[0]]);
    vec3s second = glms_vec3_sub(mesh->positions[corners[2]], mesh->positions[corners[0]]);
    vec2s first_uv = glms_vec2_sub(uvs[1], uvs[0]);
    vec2s second_uv = glms_vec2_sub(uvs[2], uvs[0]);
    float turn = glm_signf(glms_vec2_cross(first_uv, second_uv));
    vec3s along =
        quarry_along(glms_vec3_scale(first, turn * second_uv.y), second, -turn * first_uv.y);
    place->tangent =
        quarry_unit(quarry_along(along, place->normal, -glms_vec3_dot(along, place->normal)));
    place->bitangent = glms_vec3_scale(glms_vec3_cross(place->normal, place->tangent), -turn);
}

static vec3s bent_normal(const quarry_mesh *mesh, quarry_texel place, vec4s texture) {
    const uint32_t *corners = mesh->indices + 3 * (size_t)place.triangle;
    if (!mesh->tangents)
        quarry_derive_frame(
            &place, mesh,
            (vec2s[]){mesh->uvs[corners[0]], mesh->uvs[corners[1]], mesh->uvs[corners[2]]});
    vec3s normal = glms_vec3_scale(place.normal, 2.0f * texture.z - 1.0f);
    normal = quarry_along(normal, place.tangent, 2.0f * texture.x - 1.0f);
    return quarry_unit(quarry_along(normal, place.bitangent, 2.0f * texture.y - 1.0f));
}

vec4s quarry_sample_map(const quarry_mesh *mesh, const quarry_material *material,
                        const quarry_texel *place, quarry_map map) {
    const quarry_image *image = quarry_map_of(mesh, material, map);
    vec4s value = image ? texture_at(image, material->clamps, mesh, place) : glms_vec4_one();
    switch (map) {
    case QUARRY_MAP_COLOR:
        return color_at(mesh, material, place, value);
    case QUARRY_MAP_METAL_ROUGH:
        return (vec4s){{1.0f, value.g * material->roughness, value.b * material->metallic, 1.0f}};
    case QUARRY_MAP_NORMAL:
        return glms_vec4(image ? bent_normal(mesh, *place, value) : place->normal, 1.0f);
    case QUARRY_MAP_EMISSIVE:
        value.a = 1.0f;
        return tinted(value, glms_vec4(material->emissive, 1.0f));
    default:
        return (vec4s){{value.r, value.r, value.r, 1.0f}};
    }
}
