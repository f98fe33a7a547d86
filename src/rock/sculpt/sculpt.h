/* A rock's shape as a mesh, or as samples to bake maps from.
 *
 * Cavity is the surface's mean curvature, with its sign turned: above zero in hollows and below on
 * edges. It is -1 on a ball of a twentieth of the rock's radius, at any size and level. */
#pragma once

#include "geometry/mesh/mesh.h"
#include "rock/sculpt/shape.h"

/* Makes a closed icosphere of 20 * 4^level triangles, with normals and cavity. */
bool quarry_sculpt_rock(quarry_mesh *mesh, const quarry_rock_shape *shape, int level,
                        quarry_job *job);

/* Adds normals and cavity to an icosphere of this level, however its vertices have been moved. */
bool quarry_measure_cavity(quarry_mesh *mesh, int level, float radius, quarry_job *job);

typedef struct {
    vec3s position, normal;
    float cavity;
} quarry_rock_sample;

/* Samples the surface without a mesh, measuring the normal over `spacing` radians: about a
 * texel. Directions may have any length but zero. Safe to call from several threads. */
void quarry_probe_rock(quarry_rock_sample *samples, const quarry_rock_shape *shape,
                       const vec3s *directions, size_t count, float spacing);
