/* Any triangles as a solid: how far each cell of a grid lies inside it. */
#pragma once

#include "statue/views/depth_map.h"

typedef struct {
    quarry_box box;
    quarry_depth_map maps[3]; /* from +X, +Y and +Z */
    vec3s origin;             /* the centre of the first cell */
    float spacing;
    int size[3], stride[3];
    float *radii; /* of the largest ball about each cell that fits, in the mesh's units */
    vec3s centroid;
} quarry_volume;

/* Release it either way. */
bool quarry_volume_create(quarry_volume *volume, const quarry_mesh *mesh, quarry_job *job);
void quarry_volume_release(quarry_volume *volume);

static inline int quarry_volume_cells(const quarry_volume *volume) {
    return volume->stride[2] * volume->size[2];
}

vec3s quarry_volume_centre(const quarry_volume *volume, int cell);

/* Trilinear, and 0 outside. */
float quarry_volume_radius(const quarry_volume *volume, vec3s point);

static inline bool quarry_volume_is_empty(const quarry_volume *volume, vec3s point) {
    return quarry_volume_radius(volume, point) < 0.5f * volume->spacing;
}

/* The height of a point, from 0 at the solid's foot to 1 at its top. */
float quarry_volume_level(const quarry_volume *volume, vec3s point, vec3s up);
