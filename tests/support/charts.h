/* Measures of a mesh's UV layout, taken without the unwrapper's or the baker's code. */
#pragma once

#include "geometry/mesh/mesh.h"

typedef struct {
    size_t overlaps;     /* points of a grid that lie inside two triangles */
    size_t mirrored;     /* triangles */
    size_t outside;      /* corners beyond the unit square */
    double mean_stretch; /* how far edges' texels per length are from the mean, as a ratio */
} chart_measures;

chart_measures measure_charts(const quarry_mesh *mesh, int grid_size);
