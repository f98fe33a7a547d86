/* Fewer triangles, with the same shape, attributes and topology. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Collapses edges, in place, until at most `triangle_count` triangles are left; more stay only
 * where every further collapse would change the topology. Vertices at equal positions move
 * together, so a mesh that is closed and manifold once welded stays so, however its UV charts are
 * cut. Every attribute and material is kept; unused vertices go.
 *
 * `error`, if not NULL, receives an estimate of how far the surface moved at worst, in the mesh's
 * units. On failure the mesh is as it was. */
bool quarry_simplify(quarry_mesh *mesh, size_t triangle_count, float *error, quarry_job *job);
