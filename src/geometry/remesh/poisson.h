/* Screened Poisson reconstruction (Kazhdan and Hoppe, 2013) of a solid from its outer faces. */
#pragma once

#include "geometry/mesh/mesh.h"

enum {
    QUARRY_POISSON_MIN_DEPTH = 4,
    QUARRY_POISSON_MAX_DEPTH = 10,
};

/* Makes `solid`, closed, manifold and facing outward, from triangles that face outward but may be
 * torn, unwelded, overlapping or full of holes. The grid has 2^depth cells along the longest side.
 *
 * The result has normals and, if `faces` has any colour, vertex colours: the product of its vertex
 * colours, its materials' colours and those colour maps whose `image` is decoded. Fails with
 * QUARRY_BAD_MESH if the faces enclose nothing. */
bool quarry_poisson(quarry_mesh *solid, const quarry_mesh *faces, int depth, quarry_job *job);
