#pragma once

#include "geometry/repair/repair.h"

/* Turns the surface outward and removes what is not the outside. Sets `sound`, and does no more, if
 * the envelope is one closed, solid piece already. */
bool quarry_envelope_remove_inside(quarry_envelope *envelope, bool *sound, quarry_job *job);
