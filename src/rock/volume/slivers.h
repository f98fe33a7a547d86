/* Fractures that nearly meet leave slivers and pegs, which would not have lasted, and slits, which
 * would have filled. Both lie where nearly all round them is of the other kind. */
#pragma once

#include "geometry/remesh/sparse_grid.h"
#include "rock/volume/body.h"

/* Rids the finished stone of them. The grid's first node is at `origin`, and its values are
 * distances in voxels times `scale`. This uses up the body's nodes. */
bool quarry_break_slivers(quarry_sparse_grid *grid, vec3s origin, float scale, quarry_body *body,
                          quarry_job *job);
