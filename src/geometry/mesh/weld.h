/* Files split vertices at UV seams and creases, or share none at all. Welding joins them again. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Writes, for each position, the lowest index that has an equal one. */
bool quarry_weld_map(uint32_t *first, const vec3s *positions, size_t count, quarry_job *job);

/* A new copy of the mesh's indices in which equal positions are one vertex, or NULL. The mesh stays
 * as it is, so topology can be built on these while each corner keeps its own attributes. */
uint32_t *quarry_welded_indices(const quarry_mesh *mesh, quarry_job *job);

/* A new array with each triangle's part, as quarry_label_parts after welding; or NULL. */
uint32_t *quarry_welded_parts(const quarry_mesh *mesh, size_t *count, quarry_job *job);

/* Makes equal positions one vertex, which takes the attributes of the first. Drops the triangles
 * that this leaves with a repeated vertex, and vertices that no triangle uses. */
bool quarry_mesh_weld(quarry_mesh *mesh, quarry_job *job);

/* Joins only vertices that agree in every attribute, which changes nothing that can be seen. */
bool quarry_mesh_merge_equal_vertices(quarry_mesh *mesh, quarry_job *job);
