/* Turns edited surfaces into the primitives of their nodes. */
#pragma once

#include "formats/editing/draft.h"
#include "geometry/rays/rays.h"

typedef struct {
    bool has_changed;
    /* Rounding would open a seam between nodes of different transforms, so nodes whose surfaces are
     * joined take one frame: that of `host`, their nearest common ancestor, moved by `offset`.
     * A node whose surface lies far from its origin is its own host. */
    bool is_joined;
    uint32_t host; /* QUARRY_NO_INDEX: the scene */
    quarry_point offset;
    quarry_affine frame;
} quarry_node_edit;

/* Always release it. */
typedef struct {
    const quarry_posed_scene *scene;
    quarry_node_edit *nodes;
    quarry_draft **drafts; /* the first of each part's */
    uint64_t *balances; /* of each part: digests of the triangles that went, less those that came */
} quarry_scene_edit;

bool quarry_scene_edit_start(quarry_scene_edit *edit, const quarry_posed_scene *scene,
                             quarry_job *job);
void quarry_scene_edit_release(quarry_scene_edit *edit);

/* Some of the scene's triangles. */
typedef struct {
    quarry_mesh mesh;
    const uint32_t *triangles; /* each one's place in the scene's mesh */
    quarry_rays *rays;
} quarry_piece;

/* Drafts the primitives of `result`, which takes the place of the piece. It gets UVs if it has none
 * for the maps. */
bool quarry_put_back(quarry_scene_edit *edit, const quarry_piece *piece, quarry_mesh *result,
                     quarry_job *job);

/* Gives the nodes that changed their new meshes. */
bool quarry_replace_meshes(const quarry_scene_edit *edit, quarry_job *job);
