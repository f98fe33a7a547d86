/* Fractures, drawn as a field: 1 - (distance to the path) / (2 * its half-width there). Cut at any
 * level, the field gives a line that ends in needle tips; at a half, one of the true width. */
#pragma once

#include "base/random.h"
#include "image/sample.h"

/* Places are in heights of the field, from its top left corner. */
typedef struct {
    vec2s start;
    float heading; /* radians from +x towards +y */
    float length;
    float half_width; /* at its widest */
    float root;       /* the length of a straight piece before its start */
    int forks;        /* how many generations of branches it has */
    bool is_rooted;   /* it starts at full width, out of something that hides its end */
    bool is_stopped;  /* it ends where it meets another, as a later crack does */
} quarry_fracture;

typedef struct {
    quarry_float_image *field;
    quarry_float_image *twigs; /* takes the last generation of branches; may be `field` */
    quarry_edges edges;
    quarry_random random;
} quarry_fracture_canvas;

void quarry_draw_fracture(quarry_fracture_canvas *canvas, quarry_fracture fracture);

/* Fills a zeroed tile with a web of fine fractures that wraps round. */
void quarry_draw_web(quarry_float_image *tile, uint32_t seed);

static inline vec2s quarry_heading(float angle) {
    return quarry_vec2(cosf(angle), sinf(angle));
}

/* Where along the segment the nearest point lies, from 0 to 1. */
static inline float quarry_nearest_on_segment(vec2s point, vec2s from, vec2s to) {
    vec2s along = glms_vec2_sub(to, from);
    float reach = glms_vec2_dot(glms_vec2_sub(point, from), along);
    return glm_clamp_zo(reach / (glms_vec2_norm2(along) + 1e-12f));
}

/* A field's value as it is stored. These 32 levels place an edge to a fraction of a pixel, and take
 * far fewer bytes than 256. */
static inline uint8_t quarry_float_image_byte(float value) {
    return quarry_to_byte(roundf(value * 31.0f) / 31.0f);
}
