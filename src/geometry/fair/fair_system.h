/* The equations of fairing: the mean curvature at each vertex, in terms of the free ones' moves. */
#pragma once

#include "geometry/mesh/topology.h"

typedef struct {
    quarry_triangles triangles; /* welded, and none collapsed */
    const vec3s *positions;
    const bool *on_border;
    const uint32_t *unknowns; /* each vertex's number among the free ones, or QUARRY_NO_INDEX */
    size_t unknown_count;
} quarry_fair_problem;

/* Writes three numbers for each unknown: the move that leaves the least bending energy. */
bool quarry_fair_solve(double *moves, const quarry_fair_problem *problem, quarry_job *job);
