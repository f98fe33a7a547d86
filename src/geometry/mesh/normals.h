/* Vertex normals: the mean of the faces round a vertex, weighted by their areas. */
#pragma once

#include "geometry/mesh/topology.h"

/* Writes a unit normal for every vertex; one that has no area round it gets +Y. */
void quarry_vertex_normals(vec3s *normals, const vec3s *positions, quarry_triangles triangles);

/* Makes or replaces the mesh's normals. Vertices at one position get one normal, so UV seams don't
 * show. */
bool quarry_mesh_smooth_normals(quarry_mesh *mesh, quarry_job *job);
