/* What the simplifier knows about each point before it collapses anything. */
#pragma once

#include "geometry/simplify/collapser.h"

/* Gives each point the planes of its triangles, and planes that hold borders, the edges of
 * materials and seams in place. Needs the positions and the rings. */
void quarry_survey_points(quarry_collapser *collapser, int threads);

/* Brings each point's `wedges` up to date with its ring. */
void quarry_count_wedges(quarry_collapser *collapser, int threads);
