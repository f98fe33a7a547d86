/* Loop subdivision, with Hoppe's rules for creases. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Makes four triangles of each, `levels` times over. Needs a welded mesh. Open and non-manifold
 * edges, and those where the surface turns by more than `crease` radians, stay sharp. The surface
 * passes close to the old vertices rather than shrinking inside them. Normals are not updated.
 * After a failure the mesh is fit only for releasing. */
bool quarry_mesh_subdivide(quarry_mesh *mesh, int levels, float crease, quarry_job *job);
