/* The cut between the two skins of a wall runs through the middle of its edge. Removing the rim
 * strip beyond the cut lets a puncture's patch lie flush with the outer skin, and leave no dimple.
 * A base that flares is as light inside as outside, so there the cut is too high, and is led down
 * the inner slope to the foot. */
#pragma once

#include "geometry/repair/repair.h"

typedef struct {
    const uint32_t *cuts; /* the half-edges on the outer side */
    size_t count;
    quarry_opening opening;
    float thickness; /* of the wall */
} quarry_rim_strip;

/* Clears `keep` for the rim strip's triangles. */
bool quarry_trim_rim(bool *keep, const quarry_repair *repair, const quarry_rim_strip *rim_strip,
                     quarry_job *job);
