/* The surface at which a band's function is zero, by marching cubes. */
#pragma once

#include "geometry/mesh/mesh.h"
#include "geometry/remesh/sparse_grid.h"

/* Makes a closed, manifold mesh in the units of the grid, with no two vertices at one position.
 * Adds bricks to the band where the surface leaves it. */
bool quarry_contour(quarry_mesh *mesh, quarry_band *band, quarry_job *job);
