/* The cheap cracks: the edges of warped Voronoi cells, and veins along a noise's contours. */
#pragma once

#include "image/pixels.h"

/* Fills a square tile with a field like a fracture's: 1 on a crack, and a half at its edge. */
void quarry_draw_cells(quarry_float_image *tile, uint32_t seed, quarry_job *job);
