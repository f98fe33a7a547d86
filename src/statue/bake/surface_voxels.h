/* The cells of a grid that a surface passes through. Cells join where they touch, so eyes, a helmet
 * or an arm that is a part of its own in the file still belongs to what it is set into. */
#pragma once

#include "geometry/mesh/topology.h"

/* Starts as {0}. */
typedef struct {
    vec3s origin;
    float spacing;
    int size[3];
    uint32_t *numbers; /* for each place in the grid: its cell, or QUARRY_NO_INDEX */
    size_t count;
    uint32_t *places; /* for each cell */
    int steps[26];    /* from a place to its neighbours */
} quarry_surface_voxels;

/* `spacing` is widened if the grid would be very large. */
bool quarry_surface_voxels_create(quarry_surface_voxels *voxels, const quarry_mesh *mesh,
                                  float spacing, quarry_job *job);
void quarry_surface_voxels_release(quarry_surface_voxels *voxels);

vec3s quarry_surface_voxels_centre(const quarry_surface_voxels *voxels, uint32_t cell);

/* The cell that a point of the surface lies in. */
uint32_t quarry_surface_voxels_cell(const quarry_surface_voxels *voxels, vec3s point);

/* Neighbour 0 to 25, or QUARRY_NO_INDEX. */
static inline uint32_t quarry_surface_voxels_neighbour(const quarry_surface_voxels *voxels,
                                                       uint32_t cell, int which) {
    return voxels->numbers[(int)voxels->places[cell] + voxels->steps[which]];
}

/* Writes for each cell the lowest one that it is joined to through cells of its own kind. `kinds`
 * may be NULL, for all alike. */
void quarry_surface_voxels_group(uint32_t *groups, const quarry_surface_voxels *voxels,
                                 const uint8_t *kinds);

/* Blends the values of the cells round a point of the surface, with no kinks. */
float quarry_surface_voxels_sample(const quarry_surface_voxels *voxels, const float *values,
                                   vec3s point);
