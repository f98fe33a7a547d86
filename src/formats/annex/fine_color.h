/* A mesh's colours have 8 bits. Where a file has more, a property holds them too, as sRGB from 0 to
 * 1, and so they follow an edit as other properties do. */
#pragma once

#include "geometry/mesh/annex.h"

/* NULL if the mesh has none. */
const quarry_property *quarry_fine_colors(const quarry_mesh *mesh);

/* The fine colour, unless an edit has given the vertex another. `fine` may be NULL. */
vec4s quarry_vertex_color(const quarry_mesh *mesh, const quarry_property *fine, size_t vertex);

/* Whether the first is the second with more bits. */
bool quarry_refines(vec4s fine, quarry_rgba color);

/* Whether 8 bits would lose more than text of four decimals does, or linear values of 16 bits; or,
 * if the colour `is_exact`, anything. */
bool quarry_needs_more_bits(vec4s color, bool is_exact);

/* sRGB to linear and back, with alpha as it is. */
vec4s quarry_linear_color(vec4s srgb);
vec4s quarry_srgb_color(vec4s linear);
