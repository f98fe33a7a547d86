/* UVs that fill the map, for a mesh that is roughly a ball: six panels, like the faces of a box,
 * each stretched over a rectangle. Charts of free outline leave a third of a map empty. */
#pragma once

#include "geometry/unwrap/unwrap.h"

/* As quarry_unwrap, for a closed, welded mesh with normals, round `centre`; the definition needs
 * `importance` and `charts`. If the mesh can't be cut so, as when it has very few triangles, it is
 * left as it was and the result has no charts. */
bool quarry_unwrap_panels(quarry_mesh *mesh, vec3s centre, const quarry_unwrap_def *def,
                          quarry_unwrapped *result, quarry_job *job);
