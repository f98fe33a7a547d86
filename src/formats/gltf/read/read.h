/* The default scene of a glTF, as one mesh. */
#pragma once

#include "formats/builder/mesh_format.h"
#include "formats/gltf/read/materials.h"
#include "formats/gltf/read/nodes.h"

quarry_mesh_reader quarry_read_gltf;

/* One primitive as one node shows it. Of a node's instances, this is the first. */
typedef struct {
    size_t node;
    const json_t *primitive;
    size_t first_triangle, triangle_count; /* in the builder */
    quarry_affine world;
    quarry_uv_choice uvs;
    bool mirrors; /* whether the builder has its triangles reversed */
} quarry_gltf_part;

typedef struct {
    quarry_gltf_part *items;
    size_t count, capacity;
} quarry_gltf_parts;

/* Adds the scene's triangles in its default pose, and lists where each primitive's went. */
bool quarry_gltf_bake_scene(quarry_builder *builder, quarry_gltf_parts *parts, quarry_gltf *gltf,
                            const quarry_gltf_nodes *nodes, quarry_job *job);

/* Gives the counts that the JSON declares. Fails if they are past a limit, or no triangle shows. */
bool quarry_gltf_count_scene(size_t *triangles, size_t *vertices, quarry_gltf *gltf,
                             const quarry_gltf_nodes *nodes, quarry_job *job);
