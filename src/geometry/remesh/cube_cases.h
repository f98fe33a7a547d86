/* The cases of marching cubes, worked out rather than listed, so that they always fit together
 * into a closed manifold. */
#pragma once

#include <stdint.h>

/* Bits 0, 1 and 2 of a corner's number are its x, y and z. Edge 3 * corner + axis leaves a corner
 * in the positive direction, so some numbers name no edge. */
enum {
    QUARRY_CUBE_CASES = 256,
    QUARRY_CUBE_CENTRE = 24, /* in place of an edge: a vertex amid those that it is joined to */
};

typedef struct {
    uint8_t triangle_count;
    uint8_t centre_count; /* 0 or 1 */
    uint8_t edges[12][3]; /* anticlockwise from outside the solid */
} quarry_cube_case;

/* Bit c of `inside` says that corner c is in the solid. */
quarry_cube_case quarry_make_cube_case(int inside);
