/* A glTF's primitives of points and lines, for a mesh's annex. */
#pragma once

#include "formats/gltf/read/primitive.h"

/* Reads a primitive that has only its document and JSON. Its attributes are left in the channels
 * of lines, and its indices, if it has any, are `*corner_count`. `uvs` are those of its material.
 */
bool quarry_gltf_read_lines(quarry_gltf_primitive *primitive, size_t *corner_count,
                            const json_t *morph_weights, const quarry_uv_choice *uvs,
                            quarry_job *job);

/* Joins its vertices, which the builder has from `first` on. */
bool quarry_gltf_join_points(quarry_builder *builder, const quarry_gltf_primitive *primitive,
                             size_t corner_count, size_t first, quarry_job *job);

bool quarry_gltf_has_lines(const quarry_gltf *gltf, const json_t *primitive);

/* Whether the primitive's material says more than a colour. */
bool quarry_gltf_lines_need_material(const quarry_gltf *gltf, const json_t *primitive);

/* In sRGB. */
vec4s quarry_gltf_line_color(const quarry_gltf *gltf, const json_t *primitive);
