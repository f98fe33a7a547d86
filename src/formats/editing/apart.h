/* Which of a scene's triangles animate apart, and so must never be joined or hide each other. */
#pragma once

#include "formats/editing/spot.h"
#include "geometry/mesh/topology.h"

/* Lists the scene's triangles by the piece that they move with. A list may be empty. */
bool quarry_find_moving_pieces(quarry_lists *pieces, size_t *count, const quarry_posed_scene *scene,
                               quarry_job *job);

/* Whether a part's vertices move against each other. */
static inline bool quarry_deforms(const quarry_part *part) {
    return part->joints || part->target_count > 0;
}

/* Whether two of the scene's triangles, of one piece, move differently at every corner. */
bool quarry_triangles_move_apart(const quarry_posed_scene *scene, size_t a, size_t b);
