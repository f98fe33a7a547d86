/* A figure sliced horizontally, a row of a depth map at a time. All lengths are in pixels, and rows
 * count down from the top. */
#pragma once

#include "statue/views/depth_map.h"

/* The unbroken piece of a row that the spine passes through, so without arms that stand apart. */
typedef struct {
    int left, width; /* a width of 0 where the spine meets nothing */
    float front;     /* the depth of its nearest point */
    float area;
    int pieces; /* of the whole row */
} quarry_slice;

typedef struct {
    quarry_slice rows[QUARRY_DEPTH_SIZE];
    int top, bottom; /* the first and last rows that hold anything */
} quarry_slices;

/* `spine` is a column. */
void quarry_slice_figure(quarry_slices *slices, const quarry_depth_map *map, int spine);

static inline const quarry_slice *quarry_slice_at(const quarry_slices *slices, float row) {
    return &slices->rows[quarry_clamp((int)lroundf(row), slices->top, slices->bottom)];
}
