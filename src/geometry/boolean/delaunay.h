/* Divides a triangle at exact points, so that given segments become edges. */
#pragma once

#include "base/memory.h"
#include "geometry/boolean/points.h"

typedef struct {
    const vec3s *grid;
    quarry_cut_plane plane;
    int axis, facing;               /* it is seen along this axis, and turns this way */
    const quarry_cut_point *points; /* distinct, sorted, and none outside */
    uint32_t point_count, corners[3];
    uint32_t (*segments)[2]; /* they meet only in listed points */
    size_t segment_count;
} quarry_divided_triangle;

/* Writes fewer than twice as many faces as there are points, and returns how many: 0 if memory ran
 * out. For worker threads. */
size_t quarry_divide_triangle(uint32_t *faces, const quarry_divided_triangle *triangle);
