/* Parts that stand apart are rebuilt on grids of their own, as one round them all would be vast. */
#pragma once

#include "geometry/remesh/wrap.h"

/* As quarry_wrap_solid, for all of `faces` however far they lie from `body`, a box that one grid
 * can hold. `outer` has the vertices of `faces`, and some of its triangles. */
bool quarry_wrap_islands(quarry_mesh *solid, const quarry_mesh *faces, const quarry_mesh *outer,
                         quarry_span_depth depth, quarry_box body, float cell, quarry_job *job);
