/* Triangles of the statue that share one set of maps. */
#pragma once

#include "geometry/mesh/mesh.h"
#include "render/surface/material.h"

typedef enum {
    QUARRY_ATLAS_OUTSIDE, /* all that shows at a damage of 0 */
    QUARRY_ATLAS_INSIDE,  /* the walls between pieces that are then in their places */
    QUARRY_ATLASES,
} quarry_atlas_side;

typedef enum {
    QUARRY_BAKED_COLOR,
    QUARRY_BAKED_NORMAL,
    QUARRY_BAKED_ORM, /* occlusion, roughness and metal */
    QUARRY_BAKED_CLEARCOAT,
    QUARRY_BAKED_EMISSION,
    QUARRY_BAKED_MAPS,
} quarry_baked_map;

/* What an emission map's white stands for. */
#define QUARRY_EMISSION_STRENGTH 4.0f

typedef struct {
    quarry_rgba shade;
    uint16_t pieces[2]; /* its own, and the one beyond or QUARRY_NO_PIECE */
    bool is_wall;
    float distance, half_width, gap; /* as in quarry_surface_point */
} quarry_atlas_vertex;

/* Starts as {0}. */
typedef struct {
    quarry_mesh mesh;
    /* The triangles from here on are walls between two pieces, which each gets a side of. */
    size_t first_shared;
    quarry_atlas_vertex *vertices; /* one for each of the mesh's */
    int size;
    float *texel_sizes;                   /* of each triangle */
    quarry_image maps[QUARRY_BAKED_MAPS]; /* one that would be black is empty */
} quarry_statue_atlas;

/* Fills both atlases' meshes and vertices. The inside may have no triangles. */
bool quarry_gather_atlases(quarry_statue_atlas atlases[QUARRY_ATLASES], const quarry_scene *scene,
                           const quarry_statue_pieces *pieces, quarry_job *job);

/* Gives the mesh UVs and tangents, for maps of `size` texels, or more if the charts need it. */
bool quarry_unwrap_atlas(quarry_statue_atlas *atlas, int size, quarry_job *job);

bool quarry_bake_atlas(quarry_statue_atlas *atlas, const quarry_statue_surface *surface,
                       quarry_job *job);

void quarry_statue_atlas_release(quarry_statue_atlas *atlas);
