/* Tries the methods of cleaning from the gentlest on, until a result passes the check. */
#pragma once

#include "geometry/clean/candidate.h"

/* Leaves the result that passed in `best`, or else the least bad one. Always release it. A result
 * that was rebuilt has positions alone. With `trusts_sound`, one closed piece that hides little is
 * not checked, and one that needed only patches may cross itself. */
bool quarry_climb_ladder(quarry_candidate *best, const quarry_mesh *input,
                         const quarry_clean_def *def, bool trusts_sound, quarry_job *job);
