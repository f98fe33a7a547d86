#include "geometry/raster/sheet.h"

#include "geometry/raster/draw.h"

/* In pixels. */
enum {
    GAP = 12,
    LABEL_ROOM = 28,
    LABEL_SIZE = 12,
};

bool quarry_sheet_create(quarry_sheet *sheet, int count, int columns, int cell_width,
                         int cell_height, quarry_job *job) {
    columns = quarry_max(quarry_min(columns, count), 1);
    int rows = (count + columns - 1) / columns;
    *sheet =
        (quarry_sheet){.columns = columns, .cell_width = cell_width, .cell_height = cell_height};
    return quarry_blank_canvas(&sheet->image, columns * (cell_width + GAP) + GAP,
                               rows * (cell_height + LABEL_ROOM + GAP) + GAP, job);
}

void quarry_sheet_put(quarry_sheet *sheet, int cell, const quarry_image *picture,
                      const char *label) {
    int left = GAP + cell % sheet->columns * (sheet->cell_width + GAP);
    int top = GAP + cell / sheet->columns * (sheet->cell_height + LABEL_ROOM + GAP);
    quarry_draw_picture(&sheet->image, picture, left + (sheet->cell_width - picture->width) / 2,
                        top + (sheet->cell_height - picture->height) / 2);

    float room = (float)sheet->cell_width;
    float shrink = room / glm_max(quarry_text_width(label, LABEL_SIZE), room);
    float size = LABEL_SIZE * shrink;
    vec2s at = quarry_vec2((float)left + 0.5f * (room - quarry_text_width(label, size)),
                           (float)(top + sheet->cell_height) + 0.5f * (LABEL_ROOM + LABEL_SIZE));
    quarry_draw_text(&sheet->image, at, size, QUARRY_INK, label);
}

bool quarry_sheet_put_mesh(quarry_sheet *sheet, int cell, const quarry_mesh *mesh,
                           const quarry_view *view, const quarry_paint *paint, const char *label,
                           quarry_job *job) {
    quarry_image picture = {0};
    if (!quarry_rasterize_shaded(&picture, mesh, view, paint, job))
        return false;
    quarry_sheet_put(sheet, cell, &picture, label);
    quarry_image_free(&picture);
    return true;
}
