/* Readies a closed mesh for a 3D printer. */
#pragma once

#include "geometry/mesh/mesh.h"

#include <quarry/axis.h>

/* Turns `up` to +Z, scales the mesh to the height, and stands it on z = 0, centred on the origin.
 * Writes that move to `placement`, unless it is NULL. */
bool quarry_stand_on_plate(quarry_mesh *mesh, quarry_axis up, float millimetres, mat4s *placement,
                           quarry_job *job);

/* Writes the share of the surface that lies on walls too thin to print, and warns if there is any
 * to speak of. The mesh is in millimetres. */
bool quarry_check_walls(double *thin_share, const quarry_mesh *mesh, quarry_job *job);
