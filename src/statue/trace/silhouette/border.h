#pragma once

#include "statue/trace/silhouette/color.h"

/* Columns from `left` up to `right`, and rows from `top` up to `bottom`. */
typedef struct {
    int left, top, right, bottom;
} quarry_frame;

static inline bool quarry_frame_holds(quarry_frame frame, int x, int y) {
    return x >= frame.left && x < frame.right && y >= frame.top && y < frame.bottom;
}

/* The part of the picture that lies within any border of plain padding. */
quarry_frame quarry_find_frame(const quarry_float_image channels[3]);
