/* A closed manifold of triangles that can be edited. Half-edges are numbered as in topology.h. The
 * owner makes the arrays, with room for what it adds. */
#pragma once

#include "geometry/mesh/topology.h"

typedef struct {
    uint32_t *corners, *twins; /* three a face */
    uint32_t *leaving;         /* for each vertex, a half-edge that starts there */
    size_t face_count;
} quarry_half_edges;

static inline uint32_t quarry_end_of(const quarry_half_edges *mesh, uint32_t edge) {
    return mesh->corners[quarry_next_corner(edge)];
}

static inline uint32_t quarry_apex_of(const quarry_half_edges *mesh, uint32_t edge) {
    return mesh->corners[quarry_previous_corner(edge)];
}

/* The next half-edge anticlockwise that starts at the same vertex. */
static inline uint32_t quarry_next_spoke(const quarry_half_edges *mesh, uint32_t edge) {
    return mesh->twins[quarry_previous_corner(edge)];
}

/* QUARRY_NO_INDEX if there is none. */
uint32_t quarry_find_edge(const quarry_half_edges *mesh, uint32_t from, uint32_t to);

/* Joins the two apexes instead. The new edge is the next half-edge in either face, and `edge` and
 * its twin take the places of the next in the other. */
void quarry_flip_edge(quarry_half_edges *mesh, uint32_t edge);

/* Puts the vertex in the edge's face. That face keeps the edge; two new ones take the others. */
void quarry_split_face(quarry_half_edges *mesh, uint32_t edge, uint32_t vertex);
