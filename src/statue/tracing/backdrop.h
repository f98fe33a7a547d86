/* What lies behind the figure in a picture, measured on a small copy. */
#pragma once

#include "base/maths.h"
#include "image/plane.h"

/* Columns from `left` up to `right`, and rows from `top` up to `bottom`. */
typedef struct {
    int left, top, right, bottom;
} quarry_frame;

static inline bool quarry_frame_holds(quarry_frame frame, int x, int y) {
    return x >= frame.left && x < frame.right && y >= frame.top && y < frame.bottom;
}

typedef struct {
    quarry_frame frame;      /* the picture within any plain border */
    quarry_field difference; /* from a smooth backdrop, from 0 to 1 */
    float noise;             /* the backdrop's own typical difference */
    quarry_field opacity;    /* empty if the picture is opaque */
} quarry_backdrop;

/* The colour of a pixel over the mid grey that stands in for transparency, from 0 to 1. */
vec3s quarry_over_grey(quarry_rgba pixel);

/* The fields belong to the scratch. */
bool quarry_backdrop_measure(quarry_backdrop *backdrop, const quarry_image *picture,
                             quarry_scratch *scratch, quarry_job *job);
