/* Tells the crossings that rounding makes from those of parts that overlap. */
#pragma once

#include "geometry/rays/crossings.h"

/* Whether the crossings are few, each within one part, and no deeper than a few steps of a float.
 * Turning or scaling a sound mesh, as a glTF's nodes do, leaves such ones in its thinnest faces. */
bool quarry_are_from_rounding(bool *rounding, const quarry_crossings *crossings,
                              const quarry_mesh *mesh, quarry_job *job);
