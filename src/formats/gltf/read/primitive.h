/* One primitive's vertices and triangles, unpacked and morphed but not yet placed. */
#pragma once

#include "formats/gltf/read/draco_stream.h"
#include "formats/gltf/read/materials.h"

enum {
    /* Each set has four joints a vertex. */
    QUARRY_JOINT_SETS = 2
};

/* Starts with the document and the JSON alone. */
typedef struct {
    quarry_gltf *gltf;
    const json_t *json;
    quarry_draco *draco;

    size_t vertex_count;
    float *channels[QUARRY_CHANNEL_COUNT]; /* as in a builder, but points are floats too; or NULL */
    float *joints[QUARRY_JOINT_SETS], *weights[QUARRY_JOINT_SETS];

    size_t triangle_count;
    uint32_t *indices;
} quarry_gltf_primitive;

/* The counts that the JSON declares. Points and lines have no triangles. */
size_t quarry_gltf_declared_vertices(const quarry_gltf *gltf, const json_t *primitive);
size_t quarry_gltf_declared_triangles(const quarry_gltf *gltf, const json_t *primitive);

/* Whether two primitives, either of which may be NULL, draw from the very same vertices. */
bool quarry_gltf_share_vertices(const json_t *a, const json_t *b);

/* Reads the triangles and the number of vertices. */
bool quarry_gltf_read_triangles(quarry_gltf_primitive *primitive, quarry_job *job);

/* Or, of points and lines, only that number. */
bool quarry_gltf_count_points(quarry_gltf_primitive *primitive, quarry_job *job);

/* Then reads the vertices. `morph_weights` is an array or NULL. */
bool quarry_gltf_read_vertices(quarry_gltf_primitive *primitive, const json_t *morph_weights,
                               const quarry_uv_choice *uvs, quarry_job *job);

/* Or one attribute as the file has it, for quarry_free. `name` is NULL for a morph target's. */
float *quarry_gltf_read_attribute(const quarry_gltf_primitive *primitive, const char *name,
                                  const json_t *index, int components, quarry_job *job);

void quarry_gltf_primitive_release(quarry_gltf_primitive *primitive);
