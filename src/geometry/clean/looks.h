/* Gives a candidate the input's materials and textures, baking them onto what is new. */
#pragma once

#include "geometry/clean/candidate.h"
#include "geometry/clean/clean.h"

/* `decode` is called on `input` if its pixels are needed. If it is NULL and they are not there, new
 * surfaces get no textures. */
bool quarry_restore_look(quarry_candidate *candidate, quarry_mesh *input,
                         const quarry_clean_def *def, quarry_texture_decoder *decode,
                         quarry_job *job);
