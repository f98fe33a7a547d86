/* What a glTF's primitives have for a mesh's annex. */
#pragma once

#include "formats/gltf/read/nodes.h"
#include "formats/gltf/read/primitive.h"

/* The further attributes of the vertices that were added last, once for each instance. */
bool quarry_gltf_add_properties(quarry_builder *builder, const quarry_gltf_primitive *primitive,
                                const quarry_uv_choice *uvs, size_t instance_count,
                                quarry_job *job);

/* A primitive of points or lines, at each of the places. */
bool quarry_gltf_add_lines(quarry_builder *builder, quarry_gltf *gltf, const json_t *json,
                           const quarry_affine *places, size_t place_count, quarry_job *job);
