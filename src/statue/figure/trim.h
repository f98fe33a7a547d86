/* Cutting a figure down to a statue. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Cuts a welded mesh at y = `height` and caps it, then drops what the cut has set loose, such as
 * fingertips or the hilt of a sword. After a failure the mesh is fit only for releasing. */
bool quarry_trim(quarry_mesh *mesh, float height, quarry_job *job);
