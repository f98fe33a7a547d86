/* A closed mesh in whole coordinates, on which the union's arithmetic is exact. */
#pragma once

#include "geometry/rays/crossings.h"

/* Always release it. */
typedef struct {
    quarry_mesh mesh;        /* welded, and with no triangle that lacks area */
    int exponent;            /* a step is 2 to this power */
    uint32_t *originals;     /* for each triangle, the input's */
    uint32_t *places;        /* for each of the input's, the grid's or QUARRY_NO_INDEX */
    const quarry_rays *rays; /* of the input */
    quarry_crossings crossings;
} quarry_grid;

/* Takes the hierarchy and the crossings that the input has, since the grid's are all but the same.
 * Fails with QUARRY_BAD_MESH if it is not closed. */
bool quarry_grid_create(quarry_grid *grid, const quarry_mesh *input, const quarry_rays *rays,
                        const quarry_crossings *crossings, quarry_job *job);
void quarry_grid_release(quarry_grid *grid);

/* Returns false to end the search. */
typedef bool quarry_grid_visit(void *user, uint32_t triangle);

/* Visits the triangles whose boxes overlap or touch this one, and some that are a step away. False
 * if a visit ended it. */
bool quarry_grid_in_box(const quarry_grid *grid, quarry_box box, quarry_grid_visit *visit,
                        void *user);
