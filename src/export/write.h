/* The parts of the exported GLB. */
#pragma once

#include "export/skeleton.h"
#include "formats/gltf/glb_builder.h"
#include "formats/gltf/private.h"

/* The first nodes, in the skeleton's order, and the skin. */
bool quarry_write_skeleton(quarry_glb *glb, const quarry_skeleton *skeleton, quarry_job *job);

bool quarry_write_clips(quarry_glb *glb, const quarry_skeleton *skeleton, quarry_job *job);

/* A material for each of the first `count` atlases, whose maps it may shrink. */
bool quarry_write_materials(quarry_glb *glb, quarry_statue_atlas *atlases, int count,
                            quarry_job *job);

/* A skinned mesh and its node. Adds the triangles that it wrote to `*triangles`. */
bool quarry_write_atlas_mesh(quarry_glb *glb, const quarry_statue_atlas *atlas,
                             quarry_atlas_side side, const quarry_skeleton *skeleton,
                             size_t *triangles, quarry_job *job);

/* What a program needs to bring the statue to life, or NULL. */
json_t *quarry_statue_extras(const quarry_skeleton *skeleton);
