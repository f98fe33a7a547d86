/* A surface across a closed rim in space, after Liepa, "Filling Holes in Meshes" (2003). */
#pragma once

#include "geometry/mesh/mesh.h"

typedef struct {
    const vec3s *points;  /* anticlockwise round the hole, seen from outside */
    const vec3s *normals; /* of the face beyond the edge from each point to the next */
    size_t count;         /* three at least */
} quarry_rim;

/* The first vertices are the rim's points. Starts as {0}; always release it. */
typedef struct {
    quarry_mesh mesh;
    size_t rim_count;
    uint32_t *twins; /* of each half-edge; its own number along the rim */
} quarry_patch;

/* Spans the rim with triangles of about the least area, and no new vertex. */
bool quarry_patch_span(quarry_patch *patch, const quarry_rim *rim, quarry_job *job);

/* Adds vertices until triangles are as fine as the rim beside it, and coarser with distance from
 * it, and lays them out as a membrane. A slit gets none. */
bool quarry_patch_refine(quarry_patch *patch, quarry_job *job);

/* Moves the value at each inner vertex towards the mean of its neighbours', `rounds` times. */
bool quarry_patch_smooth(const quarry_patch *patch, vec3s *values, int rounds, quarry_job *job);

void quarry_patch_release(quarry_patch *patch);
