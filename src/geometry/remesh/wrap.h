/* A solid that wraps any triangles: the contour of their volume, pulled back onto them. */
#pragma once

#include "geometry/mesh/mesh.h"

enum {
    /* The grid is dense: at 2 to this power cells a side it takes 134 MB. */
    QUARRY_WRAP_MAX_DEPTH = 9
};

/* Where holes and gaps are spanned. */
typedef enum {
    QUARRY_SPAN_TAUT,  /* straight across from rim to rim */
    QUARRY_SPAN_FLUSH, /* the same, where much of the surface is missing all over */
    QUARRY_SPAN_DEEP,  /* far in, so that what shows in a crevice stays */
} quarry_span_depth;

/* Makes `solid`, closed, manifold and facing outward, with positions alone. It may have voids and
 * specks. It holds all of `faces` that lies within `bounds`, whatever their winding; sheets become
 * half a cell thick. `outer`, which may have no triangles, faces outward and decides what else is
 * inside, and so where holes are spanned. `cell` is the grid's spacing. */
bool quarry_wrap_solid(quarry_mesh *solid, const quarry_mesh *faces, const quarry_mesh *outer,
                       quarry_span_depth depth, quarry_box bounds, float cell, quarry_job *job);
