#include "jobs/rock/thumbnail.h"

#include "geometry/raster/draw.h"
#include "geometry/raster/shade.h"
#include "geometry/transfer/material_sample.h"
#include "image/resize.h"

enum {
    SAMPLES_ACROSS = 2 /* of one pixel */
};

/* Radians. */
static const float THUMBNAIL_AZIMUTH = 0.5f, THUMBNAIL_ELEVATION = 0.4f;
static const float THUMBNAIL_FILL = 0.92f;
static const vec3s TO_SUN = {{-0.25f, 0.72f, 0.65f}};
static const float SUN_LIGHT = 1.5f, SKY_LIGHT = 0.45f;

/* Round the rock itself: its box, seen from a corner, is much larger. */
static quarry_view close_view(const quarry_mesh *mesh, int width, int height) {
    quarry_view view = quarry_view_of(quarry_mesh_bounds(mesh), THUMBNAIL_AZIMUTH,
                                      THUMBNAIL_ELEVATION, width, height);
    quarry_box seen = quarry_empty_box();
    for (size_t i = 0; i < mesh->vertex_count; i++)
        seen = quarry_box_with(seen, quarry_view_project(&view, mesh->positions[i]));
    vec3s middle = quarry_box_centre(seen), extent = quarry_box_size(seen);
    view.centre =
        quarry_along(view.centre, view.right, (middle.x - 0.5f * width) / view.pixels_per_unit);
    view.centre =
        quarry_along(view.centre, view.up, (0.5f * height - middle.y) / view.pixels_per_unit);
    view.pixels_per_unit *= THUMBNAIL_FILL * glm_min(width / extent.x, height / extent.y);
    return view;
}

static quarry_rgba shade(const quarry_sample *sample, const quarry_mesh *mesh) {
    if (sample->triangle == QUARRY_NO_INDEX)
        return QUARRY_PAPER;
    quarry_texel place = {.triangle = sample->triangle, .weights = quarry_sample_weights(sample)};
    quarry_locate_texel(&place, mesh);
    vec3s normal = glms_vec3(quarry_sample_map(mesh, mesh->materials, &place, QUARRY_MAP_NORMAL));
    float open = quarry_sample_map(mesh, mesh->materials, &place, QUARRY_MAP_OCCLUSION).r;
    float light = SUN_LIGHT * glm_max(glms_vec3_dot(normal, TO_SUN), 0.0f) +
                  SKY_LIGHT * open * (1.0f + 0.4f * normal.y);
    vec4s color = quarry_sample_map(mesh, mesh->materials, &place, QUARRY_MAP_COLOR);
    return quarry_to_rgba(
        glms_vec4(glms_vec3_scale(glms_vec3(color), quarry_linear_to_srgb(light)), 1.0f));
}

bool quarry_draw_thumbnail(quarry_image *thumbnail, const quarry_mesh *mesh, quarry_job *job) {
    int width = thumbnail->width, height = thumbnail->height,
        across = mesh->material_count > 0 ? SAMPLES_ACROSS : 1;
    quarry_view view = close_view(mesh, across * width, across * height);
    if (mesh->material_count == 0)
        return quarry_rasterize_shaded(thumbnail, mesh, &view, NULL, job);
    quarry_raster raster = {0};
    bool ok = quarry_rasterize(&raster, mesh, &view, job) &&
              quarry_image_create(thumbnail, view.width, view.height, job);
    for (size_t i = 0; ok && i < quarry_image_area(thumbnail); i++)
        thumbnail->pixels[i] = shade(&raster.samples[i], mesh);
    quarry_raster_release(&raster);
    return ok && quarry_image_resize(thumbnail, width, height, QUARRY_EDGES_CLAMP, job);
}
