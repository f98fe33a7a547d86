/* What the mesh shows from the front, pixel for pixel of the masks. */
#pragma once

#include "image/byte_image.h"
#include "statue/figure/figure.h"

typedef struct {
    vec2s place, outward;
} quarry_outline_point;

/* Lines are told apart by the direction across them: right, down and right, down, down and left. */
enum {
    QUARRY_LINE_DIRECTIONS = 4
};

typedef struct {
    int width, height;
    quarry_byte_image cover;
    quarry_byte_image solid; /* the cover with its holes filled, as a silhouette is */
    quarry_float_image depth, ao;
    vec3s *normals;
    quarry_byte_image creases[QUARRY_LINE_DIRECTIONS]; /* how surely the shape alone draws a line */
    float face_column;
    int neck_row;                  /* the head lies above it */
    quarry_outline_point *outline; /* evenly spread, and leaving out the base */
    size_t outline_count;
} quarry_gbuffer;

/* All that these make belongs to the scratch. */
bool quarry_gbuffer_render(quarry_gbuffer *gbuffer, const quarry_figure *figure,
                           quarry_scratch *scratch, quarry_job *job);

/* The set of pixels that the shape alone may leave black, within `slack` pixels. */
bool quarry_gbuffer_hollows(quarry_byte_image *hollows, const quarry_gbuffer *gbuffer, int slack,
                            quarry_scratch *scratch, quarry_job *job);
