/* Tangents for normal maps. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Makes or replaces the tangents of a mesh that has normals and UVs. They are MikkTSpace's wherever
 * no vertex is shared between mirrored and unmirrored triangles. cross(normal, tangent) * w points
 * up the picture. */
bool quarry_mesh_make_tangents(quarry_mesh *mesh, quarry_job *job);
