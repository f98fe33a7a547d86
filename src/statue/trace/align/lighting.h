/* How the mesh would look as plain stone under the picture's light. */
#pragma once

#include "statue/trace/align/gbuffer.h"

/* Fills `expected`, of the masks' size, from the pixels of `luma` in `where`. `luma` is the aligned
 * picture, at that size or smaller. Inlays and veins are let go as outliers. */
void quarry_expect_shading(quarry_field *expected, const quarry_field *luma,
                           const quarry_plane *where, const quarry_frontage *front,
                           const quarry_job *job);
