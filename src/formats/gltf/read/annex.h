/* What a glTF's primitives have for a mesh's annex. */
#pragma once

#include "formats/gltf/read/primitive.h"

/* The further attributes of the vertices that were added last, once for each instance. */
bool quarry_gltf_add_properties(quarry_builder *builder, const quarry_gltf_primitive *primitive,
                                const quarry_uv_choice *uvs, size_t instance_count,
                                quarry_job *job);

/* The extras of the asset, of the default scene and of the whole. */
bool quarry_gltf_add_extras(quarry_builder *builder, const quarry_gltf *gltf, quarry_job *job);
