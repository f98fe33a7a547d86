#include "statue/stone/marble_scan.h"

#include "geometry/raster/draw.h"
#include "image/blur.h"
#include "image/levels.h"
#include "image/relief.h"
#include "image/resize.h"
#include "statue/stone/marks.h"

#include <string.h>

const quarry_option quarry_marble_options[] = {
    {.name = "scan-size",
     .type = QUARRY_OPTION_INTEGER,
     .offset = offsetof(quarry_statue_def, scan_size),
     .fallback = "1024",
     .min = 64,
     .max = 4096,
     .value_name = "PIXELS",
     .help = "A larger scan is scaled down to this."},
    {.name = "scan-normals",
     .type = QUARRY_OPTION_CHOICE,
     .offset = offsetof(quarry_statue_def, scan_normals),
     .choices = "opengl|directx",
     .value_name = "STYLE",
     .help = "The style of the scan's normal map: green points up in OpenGL's, down in DirectX's."},
    {0},
};

enum {
    SMALLEST_SIDE = 16
};

static const float FLAT_SLOPE = 0.015f;  /* root mean square: two steps of an 8-bit map */
static const float RELIEF_SLOPE = 0.09f; /* root mean square of a derived map: honed stone */
static const float HEIGHT_SIGMA = 0.7f;  /* pixels: hides JPEG's blocks, and 8-bit steps */
static const float SEAM_CONTRAST = 3.0f; /* the step across the edge, over that beside it */

static bool resize_image(quarry_image *image, int width, int height, quarry_job *job) {
    for (size_t i = 0; i < quarry_image_area(image); i++)
        image->pixels[i].a = UINT8_MAX;
    return !image->pixels || quarry_image_resize(image, width, height, QUARRY_EDGES_WRAP, job);
}

static bool resize_field(quarry_float_image *field, int width, int height, quarry_job *job) {
    return !field->values ||
           quarry_float_image_resize(field, width, height, QUARRY_EDGES_WRAP, job);
}

static bool bring_to_one_size(quarry_texture_set *maps, int longest_side, quarry_job *job) {
    int width = maps->color.width, height = maps->color.height;
    float scale = glm_min((float)longest_side / (float)quarry_max(width, height), 1.0f);
    width = (int)roundf(scale * (float)width);
    height = (int)roundf(scale * (float)height);
    if (quarry_min(width, height) < SMALLEST_SIDE)
        return quarry_fail(job, QUARRY_BAD_IMAGE,
                           "the colour map comes to %d by %d pixels, and stone needs %d each way",
                           width, height, SMALLEST_SIDE);
    return resize_image(&maps->color, width, height, job) &&
           resize_image(&maps->normal, width, height, job) &&
           resize_field(&maps->height, width, height, job) &&
           resize_field(&maps->roughness, width, height, job) &&
           resize_field(&maps->cracks, width, height, job);
}

static float luma_step(const quarry_image *image, size_t from, size_t to) {
    return fabsf(quarry_luma(image->pixels[from]) - quarry_luma(image->pixels[to]));
}

static void warn_of_seam(const quarry_image *color, quarry_job *job) {
    size_t width = color->width, last_row = quarry_image_area(color) - width;
    float across = 0.0f, beside = (float)width / 255.0f;
    for (size_t x = 0; x < width; x++) {
        across += luma_step(color, x, last_row + x);
        beside += luma_step(color, x, width + x);
    }
    for (size_t start = 0; start <= last_row; start += width) {
        across += luma_step(color, start, start + width - 1);
        beside += luma_step(color, start, start + 1);
    }
    if (across > SEAM_CONTRAST * beside)
        quarry_warn(job, "the scan does not tile, so its edges will show: use a seamless one");
}

static bool is_flat(const quarry_image *normal) {
    double area = (double)quarry_image_area(normal), x = 0.0, y = 0.0, squares = 0.0;
    for (size_t i = 0; i < quarry_image_area(normal); i++) {
        vec3s direction = quarry_pixel_to_normal(normal->pixels[i]);
        x += direction.x / area;
        y += direction.y / area;
        squares += (direction.x * direction.x + direction.y * direction.y) / area;
    }
    return squares - x * x - y * y < FLAT_SLOPE * FLAT_SLOPE;
}

/* A real surface twists the same way in both orders: red changes upwards as green does rightwards.
 * With green flipped, the two changes oppose each other. */
static quarry_normal_style style_by_twist(const quarry_image *normal) {
    int64_t agreement = 0;
    size_t width = normal->width;
    for (size_t i = width; i + width < quarry_image_area(normal); i++) {
        const quarry_rgba *pixel = &normal->pixels[i];
        agreement += ((pixel - width)->r - pixel[width].r) * (pixel[1].g - pixel[-1].g);
    }
    return agreement < 0 ? QUARRY_NORMALS_DIRECTX : QUARRY_NORMALS_OPENGL;
}

static void settle_normals(quarry_texture_set *maps, quarry_marble_report *report,
                           quarry_normal_style style, quarry_job *job) {
    quarry_image *normal = &maps->normal;
    bool is_prepared = maps->cracks.values != NULL;
    if (normal->pixels && !is_prepared && is_flat(normal)) {
        quarry_note(job, "the scan's normal map is flat, so the relief comes from its %s",
                    maps->height.values ? "height" : "colour");
        quarry_image_free(normal);
    }
    if (!normal->pixels) {
        report->relief = maps->height.values ? QUARRY_RELIEF_FROM_HEIGHT : QUARRY_RELIEF_FROM_COLOR;
        return;
    }
    if (style == QUARRY_NORMALS_AUTO)
        style = maps->normals == QUARRY_NORMALS_AUTO ? style_by_twist(normal) : maps->normals;
    report->flipped_green = style == QUARRY_NORMALS_DIRECTX;
    for (size_t i = 0; report->flipped_green && i < quarry_image_area(normal); i++)
        normal->pixels[i].g = UINT8_MAX - normal->pixels[i].g;
}

/* A height map says nothing of its scale, so the relief is given a set strength. */
static float depth_for(const quarry_float_image *height) {
    const float least_slope = 1e-6f;
    double squares = 0.0;
    for (int y = 0; y < height->height; y++) {
        for (int x = 0; x < height->width; x++)
            squares += glms_vec2_norm2(quarry_tile_slope(height, x, y));
    }
    float slope = (float)sqrt(squares / (double)quarry_float_image_area(height));
    return slope > least_slope ? RELIEF_SLOPE / slope : 0.0f;
}

static bool derive_normals(quarry_texture_set *maps, quarry_job *job) {
    quarry_float_image *height = &maps->height;
    if (!height->values) {
        if (!quarry_float_image_create(height, maps->color.width, maps->color.height, job))
            return false;
        quarry_float_image_from_luma(height, &maps->color);
    }
    return quarry_float_image_blur(height, height, HEIGHT_SIGMA, QUARRY_EDGES_WRAP, job) &&
           quarry_normals_from_height(&maps->normal, height, depth_for(height), job);
}

static bool explain_marks(const quarry_image *color, const quarry_marks *marks, quarry_job *job) {
    quarry_image picture;
    if (!quarry_image_create(&picture, color->width, color->height, job))
        return false;
    for (size_t i = 0; i < quarry_image_area(color); i++) {
        float speck = (1.0f - marks->trust.values[i]) * (1.0f - marks->on_cracks.values[i]);
        quarry_rgba pixel = quarry_mix_colors(color->pixels[i], QUARRY_RED, 0.6f * speck);
        picture.pixels[i] = quarry_mix_colors(pixel, QUARRY_BLUE, sqrtf(marks->cracks.values[i]));
    }
    bool ok = quarry_explain(job, "scan-marks", &picture);
    quarry_image_free(&picture);
    return ok;
}

static bool split_marks(quarry_texture_set *maps, quarry_marble_report *report, quarry_job *job) {
    quarry_scratch scratch = {0};
    quarry_marks marks;
    bool ok = quarry_marks_find(&marks, &maps->color, &scratch, job) &&
              (!job->explain || explain_marks(&maps->color, &marks, job)) &&
              quarry_progress(job, "Preparing the scan", 0.4f) &&
              quarry_marks_inpaint_image(&maps->color, &marks, job) &&
              quarry_marks_inpaint_image(&maps->normal, &marks, job) &&
              quarry_marks_inpaint_field(&maps->height, &marks, job) &&
              quarry_marks_inpaint_field(&maps->roughness, &marks, job) &&
              quarry_float_image_create(&maps->cracks, maps->color.width, maps->color.height, job);
    if (ok) {
        memcpy(maps->cracks.values, marks.cracks.values,
               quarry_float_image_area(&maps->cracks) * sizeof(float));
        report->specks = marks.speck_count;
        report->cracks = marks.crack_count;
    }
    quarry_scratch_free(&scratch);
    return ok;
}

bool quarry_stone_from_texture_set(quarry_stone *stone, quarry_marble_report *report,
                                   quarry_texture_set *maps, const quarry_statue_def *def,
                                   quarry_job *job) {
    *stone = (quarry_stone){0};
    *report = (quarry_marble_report){0};
    if (!quarry_progress(job, "Preparing the scan", 0.0f) ||
        !bring_to_one_size(maps, def->scan_size, job))
        return false;
    warn_of_seam(&maps->color, job);
    settle_normals(maps, report, def->scan_normals, job);
    if (!maps->cracks.values && !split_marks(maps, report, job))
        return false;
    if (!maps->normal.pixels && !derive_normals(maps, job))
        return false;

    report->width = maps->color.width;
    report->height = maps->color.height;
    *stone = (quarry_stone){.color = maps->color,
                            .normal = maps->normal,
                            .roughness = maps->roughness,
                            .cracks = maps->cracks};
    *maps = (quarry_texture_set){.height = maps->height};
    return true;
}

/* Images and fields both have four bytes a pixel. Returns the new pixels, or NULL. */
static void *repeat(const void *tile, int width, int height, int columns, int rows,
                    quarry_job *job) {
    size_t row_size = 4 * (size_t)width;
    uint8_t *repeated = quarry_alloc((size_t)columns * rows * height, row_size, job);
    for (size_t i = 0; repeated && i < (size_t)columns * rows * height; i++)
        memcpy(repeated + i * row_size, (const uint8_t *)tile + i / columns % height * row_size,
               row_size);
    return repeated;
}

static bool square_image(quarry_image *image, int columns, int rows, int side, quarry_job *job) {
    quarry_image tiled = {columns * image->width, rows * image->height,
                          repeat(image->pixels, image->width, image->height, columns, rows, job)};
    quarry_image_free(image);
    *image = tiled;
    return tiled.pixels && resize_image(image, side, side, job);
}

static bool square_field(quarry_float_image *field, int columns, int rows, int side,
                         quarry_job *job) {
    if (!field->values)
        return true;
    quarry_float_image tiled = {
        columns * field->width, rows * field->height,
        repeat(field->values, field->width, field->height, columns, rows, job)};
    quarry_float_image_free(field);
    *field = tiled;
    return tiled.values && resize_field(field, side, side, job);
}

bool quarry_stone_make_square(quarry_stone *stone, quarry_job *job) {
    int width = stone->color.width, height = stone->color.height;
    int side = quarry_max(width, height);
    int columns = (side + width / 2) / width, rows = (side + height / 2) / height;
    return width == height || (square_image(&stone->color, columns, rows, side, job) &&
                               square_image(&stone->normal, columns, rows, side, job) &&
                               square_field(&stone->roughness, columns, rows, side, job) &&
                               square_field(&stone->cracks, columns, rows, side, job));
}
