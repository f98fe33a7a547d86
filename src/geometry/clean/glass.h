/* What stands inside glass is in view, although the solid encloses it. */
#pragma once

#include "geometry/clean/clean.h"

/* Moves the parts that show through glass alone into `contents`, which stays {0} if there is none.
 */
bool quarry_take_out_of_glass(quarry_mesh *contents, quarry_mesh *mesh,
                              quarry_texture_decoder *decode, quarry_job *job);
