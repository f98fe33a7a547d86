/* Where each place in the masks lies in the picture, and the steps that improve it. */
#pragma once

#include "base/maths.h"
#include "image/byte_image.h"

enum {
    QUARRY_BEND_ROWS = 32
};

/* A pixel p of the masks shows the picture at origin + across * q.x + down * q.y, where q is p plus
 * the bend there. Places in the picture are shares of its width and height, whatever its size. */
typedef struct {
    vec2s origin, across, down;
    quarry_float_image bend[2]; /* x and y, in QUARRY_BEND_ROWS rows over the masks; empty: none */
} quarry_alignment;

vec2s quarry_alignment_apply(const quarry_alignment *alignment, vec2s place);

/* The value of a field that covers the picture, at a place in the masks. */
float quarry_alignment_sample(const quarry_alignment *alignment, const quarry_float_image *picture,
                              vec2s place);

/* Fills `out`, which covers the masks at any size. */
void quarry_alignment_warp(quarry_float_image *out, const quarry_float_image *picture,
                           const quarry_alignment *alignment, const quarry_job *job);

/* What is at `place` on the mesh shows `shift` pixels along `direction` in the aligned picture. An
 * edge gives one of these, and a corner two. */
typedef struct {
    vec2s place, direction;
    float shift, weight;
} quarry_match;

/* Starts as {0}; free `items`. */
typedef struct {
    quarry_match *items;
    size_t count, capacity;
} quarry_matches;

bool quarry_matches_add(quarry_matches *matches, quarry_match match, quarry_job *job);

/* The size of shift that `share` of the matches stay below. */
float quarry_matches_spread(const quarry_matches *matches, float share);

/* Both move the alignment to meet the matches, letting go of those that miss by well over
 * `tolerance` pixels. The first changes the affine part. If `picture_aspect`, its width over its
 * height, is not 0, it also leans towards a transform that neither stretches nor shears. */
void quarry_alignment_fit_affine(quarry_alignment *alignment, const quarry_matches *matches,
                                 float tolerance, float picture_aspect);
/* The second adds to the bend, smoothly over `sigma` pixels. */
void quarry_alignment_fit_bend(quarry_alignment *alignment, const quarry_matches *matches,
                               float tolerance, float sigma, const quarry_job *job);
