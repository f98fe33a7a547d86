/* One level of the multigrid: the screened Poisson equation on a sparse grid round the points. */
#pragma once

#include "geometry/remesh/poisson_samples.h"
#include "geometry/remesh/sparse_grid.h"

/* Gives an empty band its bricks and relaxes them, starting from the coarser band's solution, which
 * also holds the sparse grid's edge. The values go from -0.5 outside to 0.5 inside. */
bool quarry_poisson_level(quarry_sparse_grid *grid, const quarry_oriented_points *points,
                          int rounds, quarry_job *job);
