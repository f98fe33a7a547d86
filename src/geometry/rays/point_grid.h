/* Finds the points near a place. */
#pragma once

#include "geometry/mesh/topology.h"

/* Release `cells` with quarry_lists_release. */
typedef struct {
    float reach;
    quarry_lists cells; /* hashed, so that one may hold far points too */
} quarry_point_grid;

/* A crowd is cut short, which keeps the time linear whatever the points are. */
enum {
    QUARRY_MOST_IN_CELL = 48,
    QUARRY_MOST_NEAR_POINTS = 8 * QUARRY_MOST_IN_CELL,
};

bool quarry_point_grid_create(quarry_point_grid *grid, const vec3s *points, size_t count,
                              float reach, quarry_job *job);

/* Lists the points within the grid's reach, and some beyond it. Returns how many. */
size_t quarry_point_grid_near(const quarry_point_grid *grid, vec3s place,
                              uint32_t found[QUARRY_MOST_NEAR_POINTS]);
