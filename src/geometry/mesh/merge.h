/* Parts a mesh in two, and joins two that differ in their attributes and materials. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Moves the marked triangles to `part`, which gets all materials too, and inverts the marks. */
bool quarry_mesh_split(quarry_mesh *part, quarry_mesh *mesh, bool *marks, quarry_job *job);

/* Appends `other`, with the materials that it uses and their textures. Where just one of the two
 * has an attribute, the other gets values that change nothing. After a failure both are fit only
 * for releasing. */
bool quarry_mesh_merge(quarry_mesh *mesh, quarry_mesh *other, quarry_job *job);
