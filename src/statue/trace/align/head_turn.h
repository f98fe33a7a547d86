/* A camera below the face, or a head that looks aside, moves each feature by as much as it stands
 * out from the head's outline. That is too far for one patch, and plain from all of them. */
#pragma once

#include "statue/trace/align/alignment.h"
#include "statue/trace/align/gbuffer.h"

/* Takes the two details as quarry_match_patches does, and adds matches all over the head if a turn
 * makes them much more alike. */
bool quarry_match_head_turn(quarry_matches *matches, const quarry_gbuffer *gbuffer,
                            const quarry_float_image *mesh, const quarry_float_image *picture,
                            quarry_job *job);
