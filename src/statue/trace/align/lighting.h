/* How the mesh would look as plain stone under the picture's light. */
#pragma once

#include "statue/trace/align/gbuffer.h"

/* Fills `expected`, of the masks' size, from the pixels of `luma` in `where`. `luma` is the aligned
 * picture, at that size or smaller. Inlays and veins are let go as outliers. */
void quarry_expect_shading(quarry_float_image *expected, const quarry_float_image *luma,
                           const quarry_byte_image *where, const quarry_gbuffer *gbuffer,
                           const quarry_job *job);
