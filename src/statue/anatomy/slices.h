/* A figure sliced horizontally, a row of a depth map at a time, and the neck that the slices show.
 * All lengths are in pixels, and rows count down from the top. */
#pragma once

#include "statue/anatomy/depth_map.h"

/* The unbroken piece of a row that the spine passes through, so without arms that stand apart. */
typedef struct {
    int left, width; /* a width of 0 where the spine meets nothing */
    float front, back;
    float area;
    int pieces;        /* of the whole row */
    float whole_area;  /* likewise */
    float whole_depth; /* likewise: of its centroid */
} quarry_slice;

typedef struct {
    quarry_slice rows[QUARRY_DEPTH_SIZE];
    int spine;       /* a column */
    int top, bottom; /* the first and last rows that hold anything */
    bool has_legs;
} quarry_slices;

void quarry_slice_figure(quarry_slices *slices, const quarry_depth_map *map, int spine);

typedef struct {
    float likeness; /* to a head on shoulders: 0 if there is none, up to 1 */
    float symmetry; /* the share of the whole volume that its mirror image holds */
    int top, row;   /* of the head, and of the neck at its narrowest */
    int head_width;
} quarry_neck;

/* Looks for a round head on flat shoulders that are wider than it, which shows with no face. Leaves
 * the figure sliced about the head. */
quarry_neck quarry_find_neck(quarry_slices *slices, const quarry_depth_map *map);

static inline float quarry_slice_middle(const quarry_slice *slice) {
    return (float)slice->left + 0.5f * (float)(slice->width - 1);
}

static inline const quarry_slice *quarry_slice_at(const quarry_slices *slices, float row) {
    return &slices->rows[quarry_clamp((int)lroundf(row), slices->top, slices->bottom)];
}
