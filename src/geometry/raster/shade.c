#include "geometry/raster/shade.h"

#include "geometry/raster/draw.h"

enum {
    SAMPLES_ACROSS = 2 /* of one pixel */
};

static const vec3s CLAY = {{0.86f, 0.84f, 0.80f}};
static const vec3s BACK_TINT = {{0.85f, 0.22f, 0.18f}};
static const float BACK_TINT_SHARE = 0.7f;

/* Towards the light, in the view's frame. */
static const vec3s KEY = {{-0.42f, 0.55f, 0.72f}};
static const float AMBIENT_LIGHT = 0.2f, KEY_LIGHT = 0.58f, HEAD_LIGHT = 0.26f;

/* Sketches are lit in sRGB, which keeps their shadows legible. */
static vec3s from_bytes(quarry_rgba color) {
    return glms_vec3_divs(quarry_vec3(color.r, color.g, color.b), 255.0f);
}

static vec3s blend_colors(const quarry_sample *sample, const quarry_mesh *mesh,
                          const quarry_rgba *colors) {
    const uint32_t *corners = &mesh->indices[3 * (size_t)sample->triangle];
    vec3s weights = quarry_sample_weights(sample);
    vec3s sum = glms_vec3_zero();
    for (int corner = 0; corner < 3; corner++)
        sum = quarry_along(sum, from_bytes(colors[corners[corner]]), weights.raw[corner]);
    return sum;
}

static int repeating_texel(float coordinate, int size) {
    float within = coordinate - floorf(coordinate);
    return within >= 0.0f ? quarry_min((int)(within * (float)size), size - 1) : 0;
}

static vec3s texture_color(const quarry_sample *sample, const quarry_mesh *mesh,
                           const quarry_image *texture) {
    const uint32_t *corners = &mesh->indices[3 * (size_t)sample->triangle];
    vec3s weights = quarry_sample_weights(sample);
    vec2s uv = glms_vec2_zero();
    for (int corner = 0; corner < 3; corner++)
        uv = glms_vec2_add(uv, glms_vec2_scale(mesh->uvs[corners[corner]], weights.raw[corner]));
    size_t row = (size_t)repeating_texel(uv.y, texture->height);
    size_t column = (size_t)repeating_texel(uv.x, texture->width);
    return from_bytes(texture->pixels[row * (size_t)texture->width + column]);
}

vec3s quarry_sample_color(const quarry_sample *sample, const quarry_mesh *mesh) {
    if (mesh->material_count == 0)
        return mesh->colors ? blend_colors(sample, mesh, mesh->colors) : CLAY;

    uint32_t index = mesh->triangle_materials ? mesh->triangle_materials[sample->triangle] : 0;
    if (index >= mesh->material_count)
        return CLAY;
    const quarry_material *material = &mesh->materials[index];
    vec3s color;
    for (int channel = 0; channel < 3; channel++)
        color.raw[channel] = quarry_linear_to_srgb(material->color.raw[channel]);
    if (mesh->colors)
        color = glms_vec3_mul(color, blend_colors(sample, mesh, mesh->colors));

    uint32_t map = material->maps[QUARRY_MAP_COLOR];
    if (mesh->uvs && map < mesh->texture_count && mesh->textures[map].image.pixels)
        color = glms_vec3_mul(color, texture_color(sample, mesh, &mesh->textures[map].image));
    return color;
}

static vec3s surface_color(const quarry_sample *sample, const quarry_mesh *mesh,
                           const quarry_paint *paint) {
    if (paint && paint->triangles)
        return from_bytes(paint->triangles[sample->triangle]);
    if (paint && paint->vertices)
        return blend_colors(sample, mesh, paint->vertices);
    return quarry_sample_color(sample, mesh);
}

static vec3s shade_sample(const quarry_sample *sample, const quarry_mesh *mesh,
                          const quarry_view *view, const quarry_paint *paint) {
    if (sample->triangle == QUARRY_NO_INDEX)
        return from_bytes(QUARRY_PAPER);

    vec3s color = surface_color(sample, mesh, paint);
    vec3s flat = quarry_mesh_area_normal(mesh, sample->triangle);
    vec3s normal = mesh->normals ? quarry_sample_blend(sample, mesh, mesh->normals) : flat;
    if (glms_vec3_dot(flat, view->back) < 0.0f) {
        normal = glms_vec3_negate(normal);
        color = glms_vec3_lerp(color, BACK_TINT, BACK_TINT_SHARE);
    }
    normal = glms_vec3_normalize(quarry_vec3(glms_vec3_dot(normal, view->right),
                                             glms_vec3_dot(normal, view->up),
                                             glms_vec3_dot(normal, view->back)));
    float light = AMBIENT_LIGHT + KEY_LIGHT * glm_max(glms_vec3_dot(normal, KEY), 0.0f) +
                  HEAD_LIGHT * glm_max(normal.z, 0.0f);
    return glms_vec3_scale(color, light);
}

static quarry_rgba shade_pixel(const quarry_raster *raster, int x, int y, const quarry_mesh *mesh,
                               const quarry_view *view, const quarry_paint *paint) {
    vec3s sum = glms_vec3_zero();
    for (int row = 0; row < SAMPLES_ACROSS; row++) {
        for (int column = 0; column < SAMPLES_ACROSS; column++) {
            const quarry_sample *sample =
                quarry_raster_at(raster, x * SAMPLES_ACROSS + column, y * SAMPLES_ACROSS + row);
            sum = glms_vec3_add(sum, shade_sample(sample, mesh, view, paint));
        }
    }
    vec3s mean = glms_vec3_divs(sum, SAMPLES_ACROSS * SAMPLES_ACROSS);
    return (quarry_rgba){quarry_to_byte(mean.x), quarry_to_byte(mean.y), quarry_to_byte(mean.z),
                         255};
}

bool quarry_rasterize_shaded(quarry_image *image, const quarry_mesh *mesh, const quarry_view *view,
                             const quarry_paint *paint, quarry_job *job) {
    quarry_view fine = *view;
    fine.width *= SAMPLES_ACROSS;
    fine.height *= SAMPLES_ACROSS;
    fine.pixels_per_unit *= SAMPLES_ACROSS;

    quarry_raster raster;
    if (!quarry_rasterize(&raster, mesh, &fine, job))
        return false;
    bool ok = quarry_image_create(image, view->width, view->height, job);
    if (ok) {
#pragma omp parallel for num_threads(quarry_threads(job)) schedule(dynamic, 16)
        for (int y = 0; y < view->height; y++) {
            quarry_rgba *row = &image->pixels[(size_t)y * (size_t)view->width];
            for (int x = 0; x < view->width; x++)
                row[x] = shade_pixel(&raster, x, y, mesh, view, paint);
        }
    }
    quarry_raster_release(&raster);
    return ok;
}
