/* A contact sheet: pictures of one size in rows, each above its label. */
#pragma once

#include "geometry/raster/shade.h"

typedef struct {
    quarry_image image; /* free it with quarry_image_free */
    int columns, cell_width, cell_height;
} quarry_sheet;

/* Room for `count` pictures, `columns` to a row. */
bool quarry_sheet_create(quarry_sheet *sheet, int count, int columns, int cell_width,
                         int cell_height, quarry_job *job);

/* Centres the picture in its cell, counted along the rows from 0. It must be no larger than the
 * cell. A long label is set smaller, so that it fits. */
void quarry_sheet_put(quarry_sheet *sheet, int cell, const quarry_image *picture,
                      const char *label);

/* quarry_rasterize_shaded, straight into a cell. */
bool quarry_sheet_put_mesh(quarry_sheet *sheet, int cell, const quarry_mesh *mesh,
                           const quarry_view *view, const quarry_paint *paint, const char *label,
                           quarry_job *job);
