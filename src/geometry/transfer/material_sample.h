/* What a mesh's materials, maps and vertex colours come to at one place. */
#pragma once

#include "geometry/rays/rays.h"
#include "geometry/unwrap/bake.h"

static inline uint32_t quarry_material_number(const quarry_mesh *mesh, size_t triangle) {
    return mesh->triangle_materials ? mesh->triangle_materials[triangle] : 0;
}

static inline quarry_material quarry_material_of(const quarry_mesh *mesh, size_t triangle) {
    uint32_t index = quarry_material_number(mesh, triangle);
    return index < mesh->material_count ? mesh->materials[index] : quarry_default_material();
}

/* NULL if the material has no such map that can be read. */
const quarry_image *quarry_map_of(const quarry_mesh *mesh, const quarry_material *material,
                                  quarry_map map);

/* What a map would hold there, from 0 to 1, if the material's factors were 1. For the normal map it
 * is the shading normal, in the mesh's own space. */
vec4s quarry_sample_map(const quarry_mesh *mesh, const quarry_material *material,
                        const quarry_texel *place, quarry_map map);

/* An sRGB colour times the mesh's vertex colours at a point. */
vec4s quarry_tint_by_vertices(const quarry_mesh *mesh, quarry_nearest point, vec4s color);

/* Gives the place the frame that a viewer derives for a mesh without tangents, from the UVs of its
 * triangle's corners. */
void quarry_derive_frame(quarry_texel *place, const quarry_mesh *mesh, const vec2s uvs[3]);
