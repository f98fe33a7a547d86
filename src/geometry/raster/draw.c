#include "geometry/raster/draw.h"

static uint8_t mix_bytes(uint8_t from, uint8_t to, float share) {
    return quarry_to_byte(glm_lerp(from, to, share) / 255.0f);
}

quarry_rgba quarry_mix_colors(quarry_rgba from, quarry_rgba to, float share) {
    return (quarry_rgba){mix_bytes(from.r, to.r, share), mix_bytes(from.g, to.g, share),
                         mix_bytes(from.b, to.b, share), mix_bytes(from.a, to.a, share)};
}

bool quarry_blank_canvas(quarry_image *image, int width, int height, quarry_job *job) {
    if (!quarry_image_create(image, width, height, job))
        return false;
    for (size_t i = 0; i < quarry_image_area(image); i++)
        image->pixels[i] = QUARRY_PAPER;
    return true;
}

static void lay_over(quarry_image *image, int x, int y, quarry_rgba color, float coverage) {
    float alpha = glm_clamp_zo(coverage) * (float)color.a / 255.0f;
    if (!(alpha > 0.0f))
        return;
    quarry_rgba *pixel = &image->pixels[(size_t)y * (size_t)image->width + (size_t)x];
    float total = alpha + (1.0f - alpha) * (float)pixel->a / 255.0f;
    *pixel = quarry_mix_colors(*pixel, color, alpha / total);
    pixel->a = quarry_to_byte(total);
}

typedef struct {
    int left, top, right, bottom; /* the last two lie just outside */
} pixel_range;

static int clamp_pixel(float place, int size) {
    return place > 0.0f ? (int)glm_min(place, (float)size) : 0;
}

static pixel_range pixels_around(const quarry_image *image, vec2s a, vec2s b, float margin) {
    vec2s low = glms_vec2_subs(glms_vec2_minv(a, b), margin);
    vec2s high = glms_vec2_adds(glms_vec2_maxv(a, b), margin + 1.0f);
    return (pixel_range){clamp_pixel(low.x, image->width), clamp_pixel(low.y, image->height),
                         clamp_pixel(high.x, image->width), clamp_pixel(high.y, image->height)};
}

void quarry_draw_line(quarry_image *image, vec2s from, vec2s to, float width, quarry_rgba color) {
    vec2s along = glms_vec2_sub(to, from);
    float length_squared = glm_max(glms_vec2_norm2(along), FLT_MIN);
    float reach = 0.5f * width + 0.5f;
    pixel_range range = pixels_around(image, from, to, reach);
    for (int y = range.top; y < range.bottom; y++) {
        for (int x = range.left; x < range.right; x++) {
            vec2s offset = glms_vec2_sub(quarry_vec2((float)x + 0.5f, (float)y + 0.5f), from);
            float share = glm_clamp_zo(glms_vec2_dot(offset, along) / length_squared);
            float distance = glms_vec2_distance(offset, glms_vec2_scale(along, share));
            lay_over(image, x, y, color, reach - distance);
        }
    }
}

void quarry_draw_dot(quarry_image *image, vec2s centre, float radius, quarry_rgba color) {
    quarry_draw_line(image, centre, centre, 2.0f * radius, color);
}

static float overlap(int pixel, float low, float high) {
    return glm_max(glm_min((float)pixel + 1.0f, high) - glm_max((float)pixel, low), 0.0f);
}

void quarry_fill_box(quarry_image *image, vec2s from, vec2s to, quarry_rgba color) {
    vec2s low = glms_vec2_minv(from, to);
    vec2s high = glms_vec2_maxv(from, to);
    pixel_range range = pixels_around(image, low, high, 0.0f);
    for (int y = range.top; y < range.bottom; y++)
        for (int x = range.left; x < range.right; x++)
            lay_over(image, x, y, color, overlap(x, low.x, high.x) * overlap(y, low.y, high.y));
}

void quarry_draw_picture(quarry_image *image, const quarry_image *picture, int left, int top) {
    int right = quarry_min(left + picture->width, image->width);
    int bottom = quarry_min(top + picture->height, image->height);
    for (int y = quarry_max(top, 0); y < bottom; y++) {
        const quarry_rgba *row = &picture->pixels[(size_t)(y - top) * (size_t)picture->width];
        for (int x = quarry_max(left, 0); x < right; x++)
            lay_over(image, x, y, row[x - left], 1.0f);
    }
}
