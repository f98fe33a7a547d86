/* The cut between the two skins of a wall runs through the middle of its edge. Removing the lip
 * beyond the cut lets a puncture's patch lie flush with the outer skin, and leave no dimple. A base
 * that flares is as light inside as outside, so there the cut is too high, and is led down the
 * inner slope to the foot. */
#pragma once

#include "geometry/repair/repair.h"

typedef struct {
    const uint32_t *cuts; /* the half-edges on the outer side */
    size_t count;
    quarry_opening opening;
    float thickness; /* of the wall */
} quarry_lip;

/* Clears `keep` for the lip's triangles. */
bool quarry_trim_lip(bool *keep, const quarry_envelope *envelope, const quarry_lip *lip,
                     quarry_job *job);
