#include "statue/views/depth_map.h"

enum {
    MARGIN = 4,                 /* pixels */
    TRIANGLES_A_POLL = 1 << 11, /* between two chances to cancel */
};

quarry_view quarry_depth_view(quarry_box box, vec3s back, vec3s up, int size) {
    quarry_view view = quarry_view_from(box, back, up, size, size);
    vec3s sides = quarry_box_size(box);
    float longest = glm_max(glms_vec3_max(sides), glms_vec3_dot(sides, glms_vec3_abs(view.right)));
    view.pixels_per_unit = (float)(size - 2 * MARGIN) / longest;
    return view;
}

/* x and depth where the edge crosses row `y`. Both triangles at an edge get the same result. */
static vec2s crossing(vec3s upper, vec3s lower, float y) {
    float share = (y - upper.y) / (lower.y - upper.y);
    return quarry_vec2(glm_lerp(upper.x, lower.x, share), glm_lerp(upper.z, lower.z, share));
}

static void order(vec3s *upper, vec3s *lower) {
    if (upper->y > lower->y) {
        vec3s other = *upper;
        *upper = *lower;
        *lower = other;
    }
}

static int first_pixel(float from, int size) {
    return (int)ceilf(glm_clamp(from, 0.0f, (float)size));
}

/* By rows, so that a long thin triangle costs its length and not the area of its box. */
static void fill_triangle(float *near, float *far, int size, vec3s a, vec3s b, vec3s c) {
    order(&a, &b);
    order(&b, &c);
    order(&a, &b);
    for (int y = first_pixel(a.y, size), bottom = first_pixel(c.y, size); y < bottom; y++) {
        vec2s one = crossing(a, c, (float)y);
        vec2s other = (float)y < b.y ? crossing(a, b, (float)y) : crossing(b, c, (float)y);
        int end = first_pixel(glm_max(one.x, other.x), size);
        for (int x = first_pixel(glm_min(one.x, other.x), size); x < end; x++) {
            float depth = glm_lerp(one.y, other.y, ((float)x - one.x) / (other.x - one.x));
            near[y * size + x] = glm_max(near[y * size + x], depth);
            far[y * size + x] = glm_max(far[y * size + x], -depth);
        }
    }
}

bool quarry_depth_map_draw(quarry_depth_map *map, const quarry_mesh *mesh, quarry_view view,
                           quarry_job *job) {
    size_t area = (size_t)view.width * (size_t)view.width;
    *map = (quarry_depth_map){.view = view, .step_x = 1};
    map->memory = quarry_alloc(area, 2 * sizeof *map->memory, job);
    vec3s *pixels = quarry_alloc(mesh->vertex_count, sizeof *pixels, job);
    bool ok = map->memory && pixels;
    for (size_t i = 0; ok && i < 2 * area; i++)
        map->memory[i] = -INFINITY;
    for (size_t i = 0; ok && i < mesh->vertex_count; i++)
        pixels[i] = quarry_depth_pixel(map, mesh->positions[i]);
    for (size_t i = 0; ok && i < mesh->triangle_count; i++) {
        const uint32_t *corners = &mesh->indices[3 * i];
        fill_triangle(map->memory, map->memory + area, view.width, pixels[corners[0]],
                      pixels[corners[1]], pixels[corners[2]]);
        ok = i % TRIANGLES_A_POLL != 0 || quarry_progress(job, NULL, 0.0f);
    }
    quarry_free(pixels);
    if (!ok) {
        quarry_depth_map_release(map);
        return false;
    }
    map->near = map->memory;
    map->far = map->memory + area;
    return true;
}

quarry_depth_map quarry_depth_map_reversed(const quarry_depth_map *map) {
    ptrdiff_t last = map->step_x * (map->view.width - 1);
    quarry_depth_map reversed = {map->view, map->far + last, map->near + last, -map->step_x, NULL};
    reversed.view.back = glms_vec3_negate(map->view.back);
    reversed.view.right = glms_vec3_negate(map->view.right);
    return reversed;
}

void quarry_depth_map_release(quarry_depth_map *map) {
    quarry_free(map->memory);
    *map = (quarry_depth_map){0};
}

vec3s quarry_depth_point(const quarry_depth_map *map, float x, float y, float depth) {
    const quarry_view *view = &map->view;
    float middle = 0.5f * (float)(view->width - 1);
    vec3s point = quarry_along(view->centre, view->back, depth / view->pixels_per_unit);
    point = quarry_along(point, view->right, (x - middle) / view->pixels_per_unit);
    return quarry_along(point, view->up, (middle - y) / view->pixels_per_unit);
}

vec3s quarry_depth_pixel(const quarry_depth_map *map, vec3s point) {
    vec3s seen = quarry_view_project(&map->view, point);
    return quarry_vec3(seen.x - 0.5f, seen.y - 0.5f, seen.z * map->view.pixels_per_unit);
}
