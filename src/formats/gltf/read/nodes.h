/* Where a glTF puts things. Transforms are doubles, since a far origin is usually a node's. */
#pragma once

#include "formats/gltf/private.h"

typedef struct {
    double rows[3][4];
} quarry_affine;

quarry_affine quarry_affine_identity(void);
quarry_affine quarry_affine_product(const quarry_affine *outer, const quarry_affine *inner);
bool quarry_affine_equal(const quarry_affine *a, const quarry_affine *b);

/* Returns false for a transform that flattens space, which has no inverse. */
bool quarry_affine_invert(quarry_affine *inverse, const quarry_affine *transform);

/* What moves normals, up to their length. Returns whether `transform` mirrors. */
bool quarry_affine_for_normals(quarry_affine *for_normals, const quarry_affine *transform);

typedef struct {
    quarry_affine *worlds; /* of every node */
    size_t *reached;       /* the nodes of the default scene */
    size_t *shown;         /* and those of them that have a mesh */
    size_t reached_count, shown_count;
} quarry_gltf_nodes;

/* With no scene, every node is shown. Release `nodes` either way. */
bool quarry_gltf_place_nodes(quarry_gltf_nodes *nodes, const quarry_gltf *gltf, quarry_job *job);
void quarry_gltf_nodes_release(quarry_gltf_nodes *nodes);

/* How often EXT_mesh_gpu_instancing repeats the node's mesh: 1 without it. */
size_t quarry_gltf_instance_count(const quarry_gltf *gltf, const json_t *node);

/* The transforms of those instances, and those of a skin's joints. For quarry_free, or NULL. */
quarry_affine *quarry_gltf_instances(quarry_gltf *gltf, const json_t *node,
                                     const quarry_affine *world, quarry_job *job);
quarry_affine *quarry_gltf_joints(quarry_gltf *gltf, const quarry_gltf_nodes *nodes,
                                  const json_t *skin_index, size_t *count, quarry_job *job);
