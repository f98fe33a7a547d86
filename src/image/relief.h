/* Normal maps: tangent space, with green pointing to the picture's top. */
#pragma once

#include "image/sample.h"

/* Creates a tileable map from wrapped central differences. A step of 1 in `height` stands `depth`
 * pixels tall. */
bool quarry_normals_from_height(quarry_image *normals, const quarry_float_image *height,
                                float depth, quarry_job *job);

/* The rise a pixel to the right, and a pixel towards the top. */
static inline vec2s quarry_tile_slope(const quarry_float_image *height, int x, int y) {
    float right = quarry_float_image_at(height, x + 1, y, QUARRY_EDGES_WRAP);
    float left = quarry_float_image_at(height, x - 1, y, QUARRY_EDGES_WRAP);
    float above = quarry_float_image_at(height, x, y - 1, QUARRY_EDGES_WRAP);
    float below = quarry_float_image_at(height, x, y + 1, QUARRY_EDGES_WRAP);
    return quarry_vec2(0.5f * (right - left), 0.5f * (above - below));
}

static inline quarry_rgba quarry_normal_to_pixel(vec3s normal) {
    return (quarry_rgba){quarry_to_byte(0.5f + 0.5f * normal.x),
                         quarry_to_byte(0.5f + 0.5f * normal.y),
                         quarry_to_byte(0.5f + 0.5f * normal.z), UINT8_MAX};
}

static inline vec3s quarry_pixel_to_normal(quarry_rgba pixel) {
    return glms_vec3_subs(glms_vec3_divs(quarry_vec3(pixel.r, pixel.g, pixel.b), 127.5f), 1.0f);
}
