/* The numbers that vertices and faces get in a PLY that is written. */
#pragma once

#include "geometry/mesh/annex.h"

typedef struct {
    /* For each line point: the mesh's vertex that it still is, or a further one after those. */
    uint32_t *vertices;
    size_t vertex_count;
    quarry_bytes lists, others; /* those parts of the annex, with their numbers filled in */
} quarry_ply_renumbering;

/* Warns of numbers that name nothing any more. Release it either way. */
bool quarry_ply_renumber(quarry_ply_renumbering *numbering, const quarry_mesh *mesh,
                         quarry_job *job);
void quarry_ply_renumbering_release(quarry_ply_renumbering *numbering);
