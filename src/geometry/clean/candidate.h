/* One method's result, and how it fares in the check. */
#pragma once

#include "geometry/clean/check.h"

/* Set in the material number of a triangle on a patch that should get texels of its own. */
#define QUARRY_WIDE_PATCH 0x80000000u

/* Starts as {0}, but for `report`. */
typedef struct {
    quarry_mesh mesh; /* with the input's materials, but no textures */
    quarry_clean_report report;
    bool twin_found, vessel_found;
    double lining_share; /* of its surface: the inside of vases and cloaks, which may be dark */
    float size;          /* of the model */
    float cell;          /* of the grid that it was rebuilt on, as a share of the model; or 0 */

    quarry_boxes floaters;
    quarry_loss loss;
    quarry_finding hidden;
    vec3s crossing_place;
    bool united;            /* it had no crossings, or the union took them on */
    bool spares_rounding;   /* it is as it came, so crossings that only rounding made may stay */
    bool ignores_crossings; /* it is one piece that is only to be looked at */
    bool is_tangle;         /* of scraps, which cross more often than they have triangles */
    bool has_uncounted;     /* crossings, as the search gave up */
    bool lost_too_much, hides_too_much;
    double badness; /* ranks candidates; above 1 for those that failed */
} quarry_candidate;

/* Unites what overlaps, drops voids and floaters, and checks what is left. */
bool quarry_candidate_finish(quarry_candidate *candidate, const quarry_reference *reference,
                             const quarry_clean_def *def, quarry_job *job);

/* For a finished candidate whose vertices have moved since: unites and counts crossings again. */
bool quarry_candidate_uncross(quarry_candidate *candidate, const quarry_clean_def *def,
                              quarry_job *job);

/* Adds the finished contents to the finished glass, drops the floaters of the whole, and counts its
 * crossings. */
bool quarry_candidate_add(quarry_candidate *glass, quarry_candidate *contents,
                          const quarry_clean_def *def, quarry_job *job);

/* What a rebuild from the volume leaves hidden too is no inner wall, but a gap between two parts.
 * Judges the mended candidate again in that light. */
void quarry_candidate_compare(quarry_candidate *mended, const quarry_candidate *rebuilt);

void quarry_candidate_release(quarry_candidate *candidate);
