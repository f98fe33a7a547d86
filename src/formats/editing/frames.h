/* Chooses the frames in which the nodes of an edited surface store their vertices. */
#pragma once

#include "formats/editing/put_back.h"

/* `owners` has each triangle's part, and `welded` for each vertex the first at its position.
 * `first_owners` is zeroed room for a number at each vertex. */
void quarry_join_frames(quarry_scene_edit *edit, const quarry_mesh *result, const uint32_t *owners,
                        const uint32_t *welded, uint32_t *first_owners);
