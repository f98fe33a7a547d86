/* Bringing an annex through an edit. New triangles and vertices take their part and properties from
 * the nearest point of the old surface, and a baked material the remainder of the one it replaces.
 */
#pragma once

#include "geometry/mesh/annex.h"
#include "geometry/rays/rays.h"

/* Before an edit in place: moves the annex to `before`, with as much of the mesh as carrying it
 * will need. Release `before` either way. */
bool quarry_take_annex(quarry_mesh *before, quarry_mesh *mesh, quarry_job *job);

/* Gives the edited `mesh` an annex like that of `before`. One that `is_moved` to other coordinates
 * gets only the credit and the remainders. */
bool quarry_carry_annex(quarry_mesh *mesh, const quarry_mesh *before, bool is_moved,
                        quarry_job *job);

/* The properties alone, to a mesh that lies at `offset`. `rays` are those of `before`. Vertices are
 * split along the seams of a second set of UVs. */
bool quarry_carry_properties(quarry_mesh *mesh, vec3s offset, const quarry_mesh *before,
                             const quarry_rays *rays, quarry_job *job);
