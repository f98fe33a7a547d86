/* Rossignac and Borrel's vertex clustering, which bounds the cost of drawing a shape many times. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Makes a mesh of the triangles that reach into `box`, with one vertex in each cell of a grid. */
bool quarry_cluster(quarry_mesh *coarse, const quarry_mesh *mesh, quarry_box box, float cell,
                    quarry_job *job);
