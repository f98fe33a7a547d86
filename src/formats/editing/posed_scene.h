/* A document's default scene as one mesh, together with where each triangle came from. */
#pragma once

#include "formats/document/accessors.h"
#include "formats/gltf/read/read.h"

enum {
    QUARRY_MOST_JOINT_SETS = 4,
    QUARRY_NO_TARGET = -1,
};

typedef enum {
    QUARRY_ROLE_OTHER, /* morph targets too */
    QUARRY_ROLE_POSITION,
    QUARRY_ROLE_NORMAL,
    QUARRY_ROLE_TANGENT,
    QUARRY_ROLE_UV, /* the one set that the mesh holds */
    QUARRY_ROLE_COLOR,
    QUARRY_ROLE_JOINTS,
    QUARRY_ROLE_WEIGHTS,
} quarry_role;

typedef struct {
    quarry_attribute_format format;
    quarry_role role;
    int set;    /* the number that ends its name */
    int target; /* the morph target that it belongs to */
    const float *values;
} quarry_attribute;

/* A primitive as one node shows it, with its data as the file has it. */
typedef struct {
    quarry_gltf_part placed;
    uint32_t *indices; /* corners in the order that the scene's mesh has them */
    quarry_attribute *attributes;
    size_t attribute_count, target_count;
    float size; /* of its bounds, in its own coordinates */
    const json_t *morph_weights;
    const quarry_affine *joints; /* NULL without a skin */
    size_t joint_count;
    const float *joint_sets[QUARRY_MOST_JOINT_SETS], *weight_sets[QUARRY_MOST_JOINT_SETS];
} quarry_part;

/* Always release it. */
typedef struct {
    quarry_document *document;
    quarry_mesh mesh; /* in the default pose */
    quarry_point origin;
    quarry_part *parts; /* those of a node are together */
    size_t part_count, node_count;
    /* For each triangle. QUARRY_NO_INDEX: it repeats an instance, or its node is scaled to nothing.
     */
    uint32_t *part_of;
    uint32_t *parents; /* of each node, or QUARRY_NO_INDEX */

    /* What has been unpacked, by its place in the file. */
    float **accessors;
    size_t *element_counts;
    quarry_affine **skins;
} quarry_posed_scene;

bool quarry_pose_scene(quarry_posed_scene *scene, quarry_document *document, quarry_job *job);
void quarry_posed_scene_release(quarry_posed_scene *scene);
