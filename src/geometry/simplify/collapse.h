/* The simplifier's one operation. */
#pragma once

#include "geometry/simplify/collapser.h"

/* Collapses the edge that leaves a corner, between untouched points, unless that would change the
 * topology or, if `keep_shape`, fold a triangle or make a sliver. */
bool quarry_collapse(quarry_collapser *collapser, uint32_t edge, bool keep_shape);
