/* What lies behind the figure in a picture, measured on a small copy. */
#pragma once

#include "image/byte_image.h"
#include "statue/trace/silhouette/border.h"

typedef struct {
    quarry_float_image channels[3];
    quarry_frame frame;            /* the picture within any plain border */
    quarry_float_image difference; /* from a smooth backdrop, from 0 to 1 */
    float noise;                   /* the backdrop's own typical difference */
    quarry_float_image opacity;    /* empty if the picture is opaque */
} quarry_backdrop;

/* The colour of a pixel over the mid grey that stands in for transparency, from 0 to 1. */
vec3s quarry_over_grey(quarry_rgba pixel);

/* The fields belong to the scratch. */
bool quarry_backdrop_measure(quarry_backdrop *backdrop, const quarry_image *picture,
                             quarry_scratch *scratch, quarry_job *job);

/* Measures the difference again, for a backdrop of glow, cloud or smoke that no simple surface
 * follows: it is all that can be reached from the rim without crossing an edge. */
bool quarry_backdrop_flood(quarry_backdrop *backdrop, quarry_job *job);
