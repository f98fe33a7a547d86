#include "statue/anatomy/depth_map.h"

enum {
    LAST = QUARRY_DEPTH_SIZE - 1,
    AREA = QUARRY_DEPTH_SIZE * QUARRY_DEPTH_SIZE,
    MARGIN = 4, /* pixels */
};

static bool draw_side(float *depths, const quarry_mesh *mesh, quarry_view view, bool from_behind,
                      quarry_job *job) {
    if (from_behind)
        view.back = glms_vec3_negate(view.back);
    quarry_raster raster;
    if (!quarry_rasterize(&raster, mesh, &view, job))
        return false;
    for (size_t i = 0; i < AREA; i++)
        depths[i] = raster.samples[i].depth * view.pixels_per_unit;
    quarry_raster_release(&raster);
    return true;
}

static int empty_margin(const quarry_depth_map *map, vec3s direction) {
    float pixels = glms_vec3_dot(map->size, glms_vec3_abs(direction)) * map->view.pixels_per_unit;
    return quarry_max((int)(0.5f * (QUARRY_DEPTH_SIZE - pixels)), 0);
}

static void set_margins(quarry_depth_map *map, vec3s size) {
    map->size = size;
    map->left = empty_margin(map, map->view.right);
    map->top = empty_margin(map, map->view.up);
}

bool quarry_depth_map_draw(quarry_depth_map *map, const quarry_mesh *mesh, quarry_box box,
                           vec3s back, vec3s up, quarry_job *job) {
    quarry_view view = quarry_view_from(box, back, up, QUARRY_DEPTH_SIZE, QUARRY_DEPTH_SIZE);
    view.pixels_per_unit = (QUARRY_DEPTH_SIZE - 2 * MARGIN) / glms_vec3_max(quarry_box_size(box));
    *map = (quarry_depth_map){.view = view, .step_x = 1, .step_y = QUARRY_DEPTH_SIZE};
    map->memory = quarry_alloc(AREA, 2 * sizeof *map->memory, job);
    if (!map->memory || !draw_side(map->memory, mesh, view, false, job) ||
        !draw_side(map->memory + AREA, mesh, view, true, job)) {
        quarry_depth_map_release(map);
        return false;
    }
    set_margins(map, quarry_box_size(box));
    map->near = map->memory;
    map->far = map->memory + AREA;
    return true;
}

/* How far in memory one pixel in this direction is. */
static ptrdiff_t step_towards(const quarry_depth_map *map, vec3s direction) {
    return lroundf(glms_vec3_dot(direction, map->view.right)) * map->step_x -
           lroundf(glms_vec3_dot(direction, map->view.up)) * map->step_y;
}

quarry_depth_map quarry_depth_map_turned(const quarry_depth_map *map, vec3s back, vec3s up) {
    quarry_depth_map turned = {.view = map->view};
    turned.view.back = back;
    turned.view.up = up;
    turned.view.right = glms_vec3_cross(up, back);
    set_margins(&turned, map->size);
    turned.step_x = step_towards(map, turned.view.right);
    turned.step_y = -step_towards(map, up);

    /* The middle of the picture stays where it is. */
    ptrdiff_t start = (map->step_x + map->step_y - turned.step_x - turned.step_y) * LAST / 2;
    bool is_same_side = glms_vec3_dot(back, map->view.back) > 0.0f;
    turned.near = (is_same_side ? map->near : map->far) + start;
    turned.far = (is_same_side ? map->far : map->near) + start;
    return turned;
}

void quarry_depth_map_release(quarry_depth_map *map) {
    quarry_free(map->memory);
    *map = (quarry_depth_map){0};
}

vec3s quarry_depth_point(const quarry_depth_map *map, float x, float y, float depth) {
    const quarry_view *view = &map->view;
    vec3s point = quarry_along(view->centre, view->back, depth / view->pixels_per_unit);
    point = quarry_along(point, view->right, (x - 0.5f * LAST) / view->pixels_per_unit);
    return quarry_along(point, view->up, (0.5f * LAST - y) / view->pixels_per_unit);
}
