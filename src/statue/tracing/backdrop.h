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
    quarry_field channels[3];
    quarry_frame frame;      /* the picture within any plain border */
    quarry_field difference; /* from a smooth backdrop, from 0 to 1 */
    float noise;             /* the backdrop's own typical difference */
    quarry_field opacity;    /* empty if the picture is opaque */
} quarry_backdrop;

#define QUARRY_LEAST_NOISE (1.0f / 255.0f)

static inline vec3s quarry_backdrop_color(const quarry_backdrop *backdrop, int x, int y) {
    size_t at = (size_t)y * backdrop->channels[0].width + x;
    return quarry_vec3(backdrop->channels[0].values[at], backdrop->channels[1].values[at],
                       backdrop->channels[2].values[at]);
}

static inline float quarry_color_difference(vec3s a, vec3s b) {
    return glms_vec3_distance(a, b) / sqrtf(3.0f);
}

/* The colour of a pixel over the mid grey that stands in for transparency, from 0 to 1. */
vec3s quarry_over_grey(quarry_rgba pixel);

/* The fields belong to the scratch. */
bool quarry_backdrop_measure(quarry_backdrop *backdrop, const quarry_image *picture,
                             quarry_scratch *scratch, quarry_job *job);

/* Measures the difference again, for a backdrop of glow, cloud or smoke that no simple surface
 * follows: it is all that can be reached from the rim without crossing an edge. */
bool quarry_backdrop_flood(quarry_backdrop *backdrop, quarry_job *job);
