/* A glTF's materials, added to a builder as its primitives use them. */
#pragma once

#include "formats/builder/builder.h"
#include "formats/gltf/private.h"

/* A mesh has one set of UVs, so each material picks a set and has its transform baked in. */
typedef struct {
    size_t set;
    float offset[2], scale[2], rotation;
} quarry_uv_choice;

typedef struct {
    bool is_added;
    uint32_t index; /* in the builder, or QUARRY_NO_INDEX */
    quarry_uv_choice uvs;
} quarry_gltf_appearance;

typedef struct {
    quarry_gltf *gltf;
    quarry_builder *builder;
    quarry_gltf_appearance *materials, *images;
} quarry_gltf_materials;

/* Release them either way. */
bool quarry_gltf_materials_start(quarry_gltf_materials *materials, quarry_gltf *gltf,
                                 quarry_builder *builder, quarry_job *job);
void quarry_gltf_materials_release(quarry_gltf_materials *materials);

/* Makes the primitive's material the builder's current one, and tells which UVs it needs. */
bool quarry_gltf_use_material(quarry_gltf_materials *materials, const json_t *primitive,
                              quarry_uv_choice *uvs, quarry_job *job);

bool quarry_same_uv_choice(const quarry_uv_choice *a, const quarry_uv_choice *b);
vec2s quarry_transform_uv(const quarry_uv_choice *choice, vec2s uv);

/* The reverse. Along an axis that is scaled to nothing, any value will do. */
vec2s quarry_untransform_uv(const quarry_uv_choice *choice, vec2s uv);
