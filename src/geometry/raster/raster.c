#include "geometry/raster/raster.h"

/* The share of the picture that a framed box may fill. */
static const float FILL = 0.92f;

quarry_view quarry_view_from(quarry_box box, vec3s back, vec3s up, int width, int height) {
    quarry_view view = {.centre = quarry_box_centre(box), .width = width, .height = height};
    view.back = glms_vec3_normalize(back);
    view.right = glms_vec3_normalize(glms_vec3_cross(up, view.back));
    view.up = glms_vec3_cross(view.back, view.right);

    vec3s size = quarry_box_size(box);
    float across = glms_vec3_dot(size, glms_vec3_abs(view.right));
    float tall = glms_vec3_dot(size, glms_vec3_abs(view.up));
    float units_per_pixel = glm_max(across / (float)width, tall / (float)height);
    view.pixels_per_unit = units_per_pixel > 0.0f ? FILL / units_per_pixel : 1.0f;
    return view;
}

quarry_view quarry_view_of(quarry_box box, float azimuth, float elevation, int width, int height) {
    vec3s level = quarry_vec3(sinf(azimuth), 0.0f, cosf(azimuth));
    vec3s sky = quarry_vec3(0.0f, 1.0f, 0.0f);
    vec3s back = quarry_along(glms_vec3_scale(level, cosf(elevation)), sky, sinf(elevation));
    vec3s up = quarry_along(glms_vec3_scale(sky, cosf(elevation)), level, -sinf(elevation));
    return quarry_view_from(box, back, up, width, height);
}

/* Twice the signed area of a, b and the point. Swapping a and b negates it exactly, so that no
 * pixel falls between two triangles that share an edge. */
static double edge_side(vec3s a, vec3s b, double x, double y) {
    return (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
}

/* Rows from `top` up to `bottom`, which one thread fills. */
typedef struct {
    int top, bottom;
} band;

/* The first pixel from `least` on whose centre is at `from` or later, and the one after the last up
 * to `to`, at most `most`. Returns whether there are any. */
static bool pixel_span(float from, float to, int least, int most, int *first, int *end) {
    if (!(to >= (float)least && from <= (float)most))
        return false;
    *first = (int)ceilf(glm_max(from - 0.5f, (float)least));
    *end = (int)glm_min(to + 0.5f, (float)most);
    return *first < *end;
}

static void fill_triangle(quarry_raster *raster, band rows, uint32_t triangle, vec3s a, vec3s b,
                          vec3s c, float nearest) {
    int left, right, top, bottom;
    if (!pixel_span(glm_min(a.y, glm_min(b.y, c.y)), glm_max(a.y, glm_max(b.y, c.y)), rows.top,
                    rows.bottom, &top, &bottom) ||
        !pixel_span(glm_min(a.x, glm_min(b.x, c.x)), glm_max(a.x, glm_max(b.x, c.x)), 0,
                    raster->width, &left, &right))
        return;
    double area = edge_side(a, b, c.x, c.y);
    if (area == 0.0 || !isfinite(area))
        return;

    double per_area = 1.0 / area;
    for (int y = top; y < bottom; y++) {
        quarry_sample *row = &raster->samples[(size_t)y * (size_t)raster->width];
        for (int x = left; x < right; x++) {
            double of_a = edge_side(b, c, x + 0.5, y + 0.5) * per_area;
            double of_b = edge_side(c, a, x + 0.5, y + 0.5) * per_area;
            double of_c = edge_side(a, b, x + 0.5, y + 0.5) * per_area;
            if (of_a < 0.0 || of_b < 0.0 || of_c < 0.0)
                continue;
            float depth = (float)(of_a * a.z + of_b * b.z + of_c * c.z);
            if (depth > row[x].depth && depth <= nearest)
                row[x] = (quarry_sample){triangle, depth, quarry_vec2((float)of_b, (float)of_c)};
        }
    }
}

static void fill_band(quarry_raster *raster, band rows, const quarry_mesh *mesh,
                      const vec3s *projected, float nearest) {
    for (size_t i = (size_t)rows.top * raster->width; i < (size_t)rows.bottom * raster->width; i++)
        raster->samples[i] = (quarry_sample){.triangle = QUARRY_NO_INDEX, .depth = -INFINITY};
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const uint32_t *corners = &mesh->indices[3 * triangle];
        fill_triangle(raster, rows, (uint32_t)triangle, projected[corners[0]],
                      projected[corners[1]], projected[corners[2]], nearest);
    }
}

bool quarry_rasterize(quarry_raster *raster, const quarry_mesh *mesh, const quarry_view *view,
                      quarry_job *job) {
    size_t area = (size_t)view->width * (size_t)view->height;
    *raster = (quarry_raster){view->width, view->height, NULL};
    raster->samples = quarry_alloc(area, sizeof *raster->samples, job);
    vec3s *projected = quarry_alloc(mesh->vertex_count, sizeof *projected, job);
    if (!raster->samples || !projected) {
        quarry_free(projected);
        quarry_raster_release(raster);
        return false;
    }

    int threads = quarry_threads(job);
#pragma omp parallel for num_threads(threads)
    for (size_t i = 0; i < mesh->vertex_count; i++)
        projected[i] = quarry_view_project(view, mesh->positions[i]);
#pragma omp parallel for num_threads(threads)
    for (int i = 0; i < threads; i++) {
        band rows = {view->height * i / threads, view->height * (i + 1) / threads};
        fill_band(raster, rows, mesh, projected, view->cut_away ? 0.0f : INFINITY);
    }
    quarry_free(projected);
    return true;
}

void quarry_raster_release(quarry_raster *raster) {
    quarry_free(raster->samples);
    *raster = (quarry_raster){0};
}

vec3s quarry_sample_blend(const quarry_sample *sample, const quarry_mesh *mesh,
                          const vec3s *values) {
    const uint32_t *corners = &mesh->indices[3 * (size_t)sample->triangle];
    vec3s weights = quarry_sample_weights(sample);
    vec3s sum = glms_vec3_zero();
    for (int corner = 0; corner < 3; corner++)
        sum = quarry_along(sum, values[corners[corner]], weights.raw[corner]);
    return sum;
}
