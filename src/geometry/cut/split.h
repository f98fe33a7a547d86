/* Adds vertices on edges, which cutting, subdividing and refining all come down to. */
#pragma once

#include "geometry/mesh/topology.h"

/* Asked once for each edge, through one of its half-edges. Returns whether to split it, having set
 * `point` to where the new vertex goes. */
typedef bool quarry_split_fn(void *context, const quarry_mesh *mesh, uint32_t half_edge,
                             vec3s *point);

/* Needs a welded mesh and its quarry_edge_rings, which are out of date afterwards. Old vertices
 * keep their numbers. New ones take their other attributes from the middle of the edge. */
bool quarry_mesh_split_edges(quarry_mesh *mesh, const uint32_t *rings, quarry_split_fn *choose,
                             void *context, quarry_job *job);

static inline vec3s quarry_edge_start(const quarry_mesh *mesh, uint32_t half_edge) {
    return mesh->positions[mesh->indices[half_edge]];
}

static inline vec3s quarry_edge_end(const quarry_mesh *mesh, uint32_t half_edge) {
    return quarry_edge_start(mesh, quarry_next_corner(half_edge));
}
