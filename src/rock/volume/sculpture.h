/* Any rock as a dense, closed mesh: a star-shaped preset, a preset of any shape, or a blockout. */
#pragma once

#include "rock/sculpt/sculpt.h"
#include "rock/volume/columns.h"

/* Starts as {0}. */
typedef struct {
    quarry_mesh mesh; /* welded, with normals and cavity */
    /* A volume has only the box, the seed, its dip as the bedding, and the centre and radius that
     * the paint measures by. */
    quarry_rock_shape shape;
    bool is_volume;

    /* The rest is for a volume, in metres. */
    float floor; /* the height of its flat base, or -INFINITY */
    float voxel;
    float3 foliation;
    column_frame columns;
    int fine_octave; /* the first that is too fine for the mesh, and so left to the paint */
} quarry_sculpture;

/* The definition must be in range. `detail` is as its own, and for a volume may be 0 or less. */
bool quarry_sculpture_create(quarry_sculpture *sculpture, const quarry_rock_def *def, int detail,
                             quarry_job *job);
void quarry_sculpture_release(quarry_sculpture *sculpture);

/* Puts the vertices of a simplified copy that have strayed from the flat base back on it. */
void quarry_settle_on_floor(quarry_mesh *mesh, const quarry_sculpture *sculpture);
