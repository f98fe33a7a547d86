/* What a mesh's materials, maps and vertex colours come to at one place. */
#pragma once

#include "geometry/unwrap/bake.h"

static inline quarry_material quarry_material_of(const quarry_mesh *mesh, size_t triangle) {
    uint32_t index = mesh->triangle_materials ? mesh->triangle_materials[triangle] : 0;
    return index < mesh->material_count ? mesh->materials[index] : quarry_default_material();
}

/* NULL if the material has no such map that can be read. */
const quarry_image *quarry_map_of(const quarry_mesh *mesh, const quarry_material *material,
                                  quarry_map map);

/* What a map would hold there, from 0 to 1, if the material's factors were 1. For the normal map it
 * is the shading normal, in the mesh's own space. */
vec4s quarry_sample_map(const quarry_mesh *mesh, const quarry_material *material,
                        const quarry_texel *place, quarry_map map);
