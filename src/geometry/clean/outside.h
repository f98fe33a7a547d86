#pragma once

#include "geometry/repair/repair.h"

/* Turns the surface outward and removes what is not the outside. Sets `sound`, and does no more, if
 * the mesh is one closed, solid piece already. */
bool quarry_repair_remove_inside(quarry_repair *repair, bool *sound, quarry_job *job);
