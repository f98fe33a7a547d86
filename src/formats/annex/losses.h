/* Saying what of an annex an output has no place for. */
#pragma once

#include "geometry/mesh/annex.h"

typedef enum {
    QUARRY_LOST_CREDIT = 1 << 0,
    QUARRY_LOST_PARTS = 1 << 1,
    QUARRY_LOST_LINES = 1 << 2,
    QUARRY_LOST_VERTEX_PROPERTIES = 1 << 3,
    QUARRY_LOST_PLY_PROPERTIES = 1 << 4, /* of faces and edges, lists, and other elements */
    QUARRY_LOST_COMMENTS = 1 << 5,
    QUARRY_LOST_EXTRAS = 1 << 6,
    QUARRY_LOST_PROPERTIES = QUARRY_LOST_VERTEX_PROPERTIES | QUARRY_LOST_PLY_PROPERTIES,
    QUARRY_LOST_ALL = (1 << 7) - 1,
} quarry_loss;

/* Warns of those of the `losses` that the mesh has anything of. */
void quarry_warn_of_losses(const quarry_mesh *mesh, int losses, const char *output,
                           quarry_job *job);
