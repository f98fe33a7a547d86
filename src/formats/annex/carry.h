/* Bringing an annex through an edit. New triangles and vertices take their part and properties from
 * the nearest point of the old surface, and a new surface the remainder of the material there.
 */
#pragma once

#include "geometry/mesh/annex.h"
#include "geometry/rays/rays.h"

/* Before an edit in place: moves the annex to `before`, with as much of the mesh as carrying it
 * will need. Release `before` either way. */
bool quarry_take_annex(quarry_mesh *before, quarry_mesh *mesh, quarry_job *job);

/* Before an edit: lets the materials that it keeps be told from those that it makes. */
void quarry_mark_materials(quarry_mesh *mesh);

/* Gives the edited `mesh` an annex like that of `before`, and if it `bakes`, the maps that only the
 * annex has. A print, which was moved by `placement`, gets no parts or lines; otherwise pass NULL.
 */
bool quarry_carry_annex(quarry_mesh *mesh, const quarry_mesh *before, bool bakes,
                        const mat4s *placement, quarry_job *job);

/* The properties alone, to a mesh that lies at `offset`. `rays` are those of `before`. Vertices are
 * split along the seams of further sets of UVs. */
bool quarry_carry_properties(quarry_mesh *mesh, vec3s offset, const quarry_mesh *before,
                             const quarry_rays *rays, quarry_job *job);
