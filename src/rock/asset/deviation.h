/* How far a LOD is from the truth. */
#pragma once

#include "geometry/mesh/mesh.h"
#include "rock/sculpt/shape.h"

/* The greatest distance, in metres, from a point of the sculpt to the mesh. The sculpt is sampled
 * at its full sharpness, about every hundredth of the rock's radius. */
float quarry_measure_deviation(const quarry_mesh *mesh, const quarry_rock_shape *shape);
