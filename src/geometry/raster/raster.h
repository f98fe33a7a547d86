/* An orthographic rasteriser on the CPU: which triangle each pixel sees, and where. */
#pragma once

#include "geometry/mesh/mesh.h"

typedef struct {
    vec3s right, up, back; /* unit length; `back` points at the viewer */
    vec3s centre;          /* lands in the middle of the picture */
    float pixels_per_unit;
    int width, height;
    bool cut_away; /* leaves out all that is nearer than `centre` */
} quarry_view;

/* A view that holds the whole box, with +Y up. At angles of 0 it looks from +Z; the azimuth moves
 * it towards +X and the elevation upwards, both in radians. */
quarry_view quarry_view_of(quarry_box box, float azimuth, float elevation, int width, int height);

/* Likewise from any side. `up` need not be at right angles to `back`. */
quarry_view quarry_view_from(quarry_box box, vec3s back, vec3s up, int width, int height);

/* x and y in pixels from the top left corner, so that the first pixel's centre is (0.5, 0.5);
 * z in the mesh's units from the view's centre towards the viewer. */
static inline vec3s quarry_view_project(const quarry_view *view, vec3s point) {
    vec3s offset = glms_vec3_sub(point, view->centre);
    return quarry_vec3(
        0.5f * (float)view->width + glms_vec3_dot(offset, view->right) * view->pixels_per_unit,
        0.5f * (float)view->height - glms_vec3_dot(offset, view->up) * view->pixels_per_unit,
        glms_vec3_dot(offset, view->back));
}

static inline vec2s quarry_view_pixel(const quarry_view *view, vec3s point) {
    vec3s projected = quarry_view_project(view, point);
    return quarry_vec2(projected.x, projected.y);
}

typedef struct {
    uint32_t triangle; /* QUARRY_NO_INDEX where the pixel sees nothing */
    float depth;       /* as quarry_view_project's z; -INFINITY where it sees nothing */
    vec2s weights;     /* of the triangle's second and third corners */
} quarry_sample;

/* Top row first. Starts as {0}. */
typedef struct {
    int width, height;
    quarry_sample *samples;
} quarry_raster;

/* Samples each pixel's centre. Triangles show from both sides. */
bool quarry_rasterize(quarry_raster *raster, const quarry_mesh *mesh, const quarry_view *view,
                      quarry_job *job);

void quarry_raster_release(quarry_raster *raster);

static inline const quarry_sample *quarry_raster_at(const quarry_raster *raster, int x, int y) {
    return &raster->samples[(size_t)y * (size_t)raster->width + (size_t)x];
}

/* The weights of all three corners. */
static inline vec3s quarry_sample_weights(const quarry_sample *sample) {
    vec2s weights = sample->weights;
    return quarry_vec3(1.0f - weights.x - weights.y, weights.x, weights.y);
}

/* Blends a value that each vertex has, such as the mesh's positions or normals. */
vec3s quarry_sample_blend(const quarry_sample *sample, const quarry_mesh *mesh,
                          const vec3s *values);
