/* What stands inside glass is in view, although the solid encloses it. */
#pragma once

#include "geometry/clean/clean.h"

/* If anything shows through glass that encloses it, this leaves the outermost glass in `mesh` and
 * moves the rest into `contents`, which otherwise stays {0}. */
bool quarry_take_out_of_glass(quarry_mesh *contents, quarry_mesh *mesh,
                              quarry_texture_decoder *decode, quarry_job *job);
