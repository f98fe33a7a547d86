/* A glTF's materials, added to a builder as its primitives use them. */
#pragma once

#include "formats/builder/annex_builder.h"
#include "formats/gltf/private.h"

typedef struct {
    bool is_added;
    uint32_t index; /* in the builder, or QUARRY_NO_INDEX */
    quarry_uv_choice uvs;
} quarry_gltf_appearance;

typedef struct {
    quarry_gltf *gltf;
    quarry_builder *builder;
    quarry_gltf_appearance *materials, *images;
    /* For each pair of a material and the mappings of its variants, a place in `varied_looks`. */
    json_t *varied;
    quarry_gltf_appearance *varied_looks;
    size_t varied_capacity;
} quarry_gltf_materials;

/* Release them either way. */
bool quarry_gltf_materials_start(quarry_gltf_materials *materials, quarry_gltf *gltf,
                                 quarry_builder *builder, quarry_job *job);
void quarry_gltf_materials_release(quarry_gltf_materials *materials);

/* Makes the primitive's material the builder's current one, and tells which UVs it needs. */
bool quarry_gltf_use_material(quarry_gltf_materials *materials, const json_t *primitive,
                              quarry_uv_choice *uvs, quarry_job *job);
