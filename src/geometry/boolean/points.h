/* Points where a mesh's edges and planes meet, kept as the vertices that define them, so that signs
 * about them are exact (Attene, "Indirect Predicates for Geometric Constructions"). Doubles decide
 * when they can, and integers when not. */
#pragma once

#include "geometry/boolean/integer.h"
#include "geometry/mesh/mesh.h"

/* Every vertex has whole coordinates below 2 to this power in size. */
enum {
    QUARRY_GRID_BITS = 36
};

/* Three vertices, or two and QUARRY_ALONG_AXIS plus an axis that the plane runs along. */
typedef struct {
    uint32_t through[3];
} quarry_cut_plane;

#define QUARRY_ALONG_AXIS (QUARRY_NO_INDEX - 3)

typedef struct {
    double near[3];
    /* Three planes; or an edge, padded with QUARRY_NO_INDEX, and a plane; or a vertex alone. */
    quarry_cut_plane planes[3];
} quarry_cut_point;

quarry_cut_point quarry_point_at_vertex(const vec3s *grid, uint32_t vertex);
/* These two must have just one solution. */
quarry_cut_point quarry_point_on_edge(const vec3s *grid, uint32_t a, uint32_t b,
                                      quarry_cut_plane plane);
quarry_cut_point quarry_point_of_planes(const vec3s *grid, quarry_cut_plane a, quarry_cut_plane b,
                                        quarry_cut_plane c);

/* QUARRY_NO_INDEX unless the point was made from a vertex. */
static inline uint32_t quarry_point_vertex(const quarry_cut_point *point) {
    const uint32_t *first = point->planes[0].through;
    return first[1] == QUARRY_NO_INDEX ? first[0] : QUARRY_NO_INDEX;
}

/* A point in a list that is to be sorted. */
typedef struct {
    const quarry_cut_point *point;
    const vec3s *grid;
} quarry_point_entry;

/* Sorts by x, then y, then z, then address. */
void quarry_sort_points(quarry_point_entry *entries, size_t count);
bool quarry_points_equal(const vec3s *grid, const quarry_cut_point *a, const quarry_cut_point *b);

/* 1 if the points run anticlockwise seen from along the axis, -1 if clockwise, 0 on a line.
 * They lie in `plane`, and any other plane that they were made from crosses it. */
int quarry_points_turn(const vec3s *grid, const quarry_cut_plane *plane, const quarry_cut_point *a,
                       const quarry_cut_point *b, const quarry_cut_point *c, int axis);

/* A ray from the centre of three points, along an axis. */
typedef struct {
    const vec3s *grid;
    const quarry_cut_point *corners[3];
    int axis;
    double near[3];
    bool is_exact;
    quarry_integer exact[4];
} quarry_probe;

void quarry_probe_start(quarry_probe *probe, const vec3s *grid,
                        const quarry_cut_point *const corners[3], int axis);

/* Returns 1 if the ray leaves through the triangle, -1 if it enters, or 0. It passes edges and
 * vertices on one side, always the same. `at_start` tells whether it starts in the triangle. */
int quarry_probe_triangle(quarry_probe *probe, const uint32_t vertices[3], bool *at_start);
