/* The surface at which a sparse grid's function is zero, by marching cubes. */
#pragma once

#include "geometry/mesh/mesh.h"
#include "geometry/remesh/sparse_grid.h"

/* Makes a closed, manifold mesh in the units of the grid, with no two vertices at one position.
 * Adds bricks to the sparse grid where the surface leaves it. */
bool quarry_contour(quarry_mesh *mesh, quarry_sparse_grid *grid, quarry_job *job);
