/* A rock's shape as a mesh.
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

/* What a ring of neighbours says of the point in its middle. */
typedef struct {
    float3 area;  /* along the normal */
    float3 sum;   /* of the offsets to the neighbours */
    float spread; /* the sum of their squares */
} quarry_ring;

/* How far the ring stands above its middle, over the square of its width. */
SHARED float quarry_cavity_of(quarry_ring ring, float radius) {
    return 0.1f * radius * dot3(unit3(ring.area), ring.sum) / ring.spread;
}
