/* Cutting a welded mesh on a level plane, and closing the cut. After a failure the mesh is fit only
 * for releasing. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Keeps what lies above y = `height`. The new rim lies at that height exactly. */
bool quarry_mesh_cut(quarry_mesh *mesh, float height, quarry_job *job);

/* Closes the rims that lie at y = `height` with flat faces, adding no vertex. A rim inside another
 * is a hole in its face, so a tube stays a tube. */
bool quarry_mesh_cap(quarry_mesh *mesh, float height, quarry_job *job);
