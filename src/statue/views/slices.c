#include "statue/views/slices.h"

static quarry_slice slice_row(const quarry_depth_map *map, int y, int spine) {
    quarry_slice row = {.left = spine, .front = -INFINITY};
    for (int x = 0; x < map->view.width; x++)
        row.pieces += quarry_depth_covers(map, x, y) && !quarry_depth_covers(map, x - 1, y);
    while (quarry_depth_covers(map, row.left, y) && quarry_depth_covers(map, row.left - 1, y))
        row.left--;
    for (int x = row.left; quarry_depth_covers(map, x, y); x++) {
        row.width++;
        row.area += quarry_depth_near(map, x, y) + quarry_depth_far(map, x, y);
        row.front = glm_max(row.front, quarry_depth_near(map, x, y));
    }
    return row;
}

void quarry_slice_figure(quarry_slices *slices, const quarry_depth_map *map, int spine) {
    slices->top = -1;
    slices->bottom = 0;
    for (int y = 0; y < QUARRY_DEPTH_SIZE; y++) {
        slices->rows[y] = slice_row(map, y, spine);
        if (slices->rows[y].pieces > 0) {
            slices->top = slices->top < 0 ? y : slices->top;
            slices->bottom = y;
        }
    }
    slices->top = quarry_max(slices->top, 0);
}
