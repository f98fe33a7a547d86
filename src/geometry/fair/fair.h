/* Biharmonic fairing: a dent or a seam gives way to the surface that bends least. */
#pragma once

#include "geometry/mesh/mesh.h"

typedef struct {
    vec3s centre;
    float radius;
} quarry_fair_region;

typedef struct {
    size_t moved_vertices; /* counted after welding */
    size_t loose_pieces;   /* left alone, as nothing outside the regions holds them */
    float farthest_move;
} quarry_fair_report;

/* Reads "X,Y,Z,RADIUS". Fails with QUARRY_BAD_OPTION. */
bool quarry_fair_region_parse(quarry_fair_region *region, const char *text, quarry_job *job);

/* Moves the vertices that lie in any region and no others. Vertices at equal positions move
 * together, and open borders stay. Normals, if the mesh has them, follow. Warns of a region that
 * holds no vertex and of loose pieces. `report` may be NULL. On failure the mesh is as it was. */
bool quarry_fair(quarry_mesh *mesh, const quarry_fair_region *regions, size_t region_count,
                 quarry_fair_report *report, quarry_job *job);
