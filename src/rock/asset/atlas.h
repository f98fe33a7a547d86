/* Six rectangular cells that tile a square map, each holding a chart inside a gutter. Rectangles
 * waste nothing but the gutters, and their straight sides are the same at every LOD. */
#pragma once

#include "rock/asset/cube.h"

#include <stdbool.h>

typedef struct {
    int corner[2], extent[2]; /* in texels, from the map's top left */
    bool is_turned;           /* the chart lies a quarter turn round */
} quarry_cell;

typedef struct {
    int size, gutter; /* in texels */
    quarry_cell cells[QUARRY_CUBE_FACES];
} quarry_atlas;

/* Gives each chart its share of the area, in the arrangement that stretches them least. `extents`
 * are the charts' widths and heights on the rock. */
quarry_atlas quarry_plan_atlas(const vec2s extents[QUARRY_CUBE_FACES], int size);

/* The chart's width and height in texels, along its own axes. */
vec2s quarry_atlas_extent(const quarry_atlas *atlas, int chart);

/* A place in a chart's unit square, as glTF's UV. A chart's sides run through texels' centres, so
 * both sides of a seam sample the same line on the rock. */
vec2s quarry_atlas_uv(const quarry_atlas *atlas, int chart, vec2s place);
