/* A mesh's triangles, cut exactly where they cross, into faces that meet only along their edges or
 * cover one another in a plane. */
#pragma once

#include "geometry/boolean/grid.h"
#include "geometry/boolean/points.h"

/* Starts as {0}. */
typedef struct {
    const quarry_mesh *grid; /* welded, with whole coordinates and no triangle without area */
    /* A face's corner is one of the grid's vertices or, counting on from those, one of these. */
    quarry_cut_point *points;
    size_t point_count, face_count;
    uint32_t *corners;
    uint32_t *sources; /* for each face, the triangle that it is a part of */
} quarry_arrangement;

bool quarry_arrange(quarry_arrangement *arrangement, const quarry_mesh *grid,
                    const quarry_crossings *crossings, quarry_job *job);
void quarry_arrangement_release(quarry_arrangement *arrangement);

static inline quarry_cut_point quarry_arranged_point(const quarry_arrangement *arrangement,
                                                     uint32_t index) {
    const quarry_mesh *grid = arrangement->grid;
    return index < grid->vertex_count ? quarry_point_at_vertex(grid->positions, index)
                                      : arrangement->points[index - grid->vertex_count];
}

/* Keeps the faces that part a positive winding number from the rest, and one of those that cover
 * each other. */
bool quarry_keep_boundary(quarry_arrangement *arrangement, const quarry_grid *grid,
                          quarry_job *job);
