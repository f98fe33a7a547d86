/* Tries the methods of cleaning from the gentlest on, until a result passes the check. */
#pragma once

#include "geometry/clean/candidate.h"

typedef enum {
    QUARRY_WHOLE_MODEL,
    /* One closed piece that hides little is not checked, and one that needed only patches may cross
     * itself. */
    QUARRY_FIGURE,
    /* Glass, or what is in it. That may be one flat sheet, as a pane or a label is. */
    QUARRY_LAYER,
} quarry_subject;

/* Leaves the result that passed in `best`, or else the least bad one. Always release it. A result
 * that was rebuilt has positions alone. */
bool quarry_climb_ladder(quarry_candidate *best, const quarry_mesh *input,
                         const quarry_clean_def *def, quarry_subject subject, quarry_job *job);
