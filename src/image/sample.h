/* Reading a picture at, between and beyond its pixels. */
#pragma once

#include "base/maths.h"
#include "image/pixels.h"

/* What lies beyond a picture's edge: the nearest pixel, or the other side of the tile. */
typedef enum {
    QUARRY_EDGES_CLAMP,
    QUARRY_EDGES_WRAP,
} quarry_edges;

static inline int quarry_edge_index(int index, int count, quarry_edges edges) {
    if (index >= 0 && index < count)
        return index;
    return edges == QUARRY_EDGES_WRAP ? quarry_wrap(index, count)
                                      : quarry_clamp(index, 0, count - 1);
}

static inline float quarry_float_image_at(const quarry_float_image *image, int x, int y,
                                          quarry_edges edges) {
    size_t row = (size_t)quarry_edge_index(y, image->height, edges) * image->width;
    return image->values[row + quarry_edge_index(x, image->width, edges)];
}

/* Several times as fast as floorf, which the baseline x86-64 has no instruction for. */
static inline int quarry_floor(float value) {
    return (int)value - (value < (float)(int)value);
}

/* Bilinear. The picture runs from 0 to its width and height, so pixels' centres lie at halves. */
static inline float quarry_float_image_sample(const quarry_float_image *image, float x, float y,
                                              quarry_edges edges) {
    int column = quarry_floor(x - 0.5f), row = quarry_floor(y - 0.5f);
    float across = x - 0.5f - (float)column, down = y - 0.5f - (float)row;
    int left = quarry_edge_index(column, image->width, edges);
    int right = quarry_edge_index(column + 1, image->width, edges);
    const float *upper =
        image->values + (size_t)quarry_edge_index(row, image->height, edges) * image->width;
    const float *lower =
        image->values + (size_t)quarry_edge_index(row + 1, image->height, edges) * image->width;
    return glm_lerp(glm_lerp(upper[left], upper[right], across),
                    glm_lerp(lower[left], lower[right], across), down);
}

/* Rec. 601's grey of the stored values, from 0 to 1. */
static inline float quarry_luma(quarry_rgba color) {
    return (0.299f * color.r + 0.587f * color.g + 0.114f * color.b) / 255.0f;
}

static inline vec4s quarry_from_rgba(quarry_rgba color) {
    return glms_vec4_scale((vec4s){{color.r, color.g, color.b, color.a}}, 1.0f / 255.0f);
}

static inline quarry_rgba quarry_to_rgba(vec4s color) {
    return (quarry_rgba){quarry_to_byte(color.r), quarry_to_byte(color.g), quarry_to_byte(color.b),
                         quarry_to_byte(color.a)};
}

/* Bilinear and repeating, as a GPU reads a texture. Channels run from 0 to 1. */
static inline vec4s quarry_image_sample(const quarry_image *image, vec2s uv) {
    int low[2], high[2], sizes[2] = {image->width, image->height};
    for (int axis = 0; axis < 2; axis++) {
        float within = fabsf(uv.raw[axis]) < 1e6f ? uv.raw[axis] : 0.0f;
        float along = (within - (float)quarry_floor(within)) * (float)sizes[axis] - 0.5f;
        int first = quarry_floor(along);
        uv.raw[axis] = along - (float)first;
        low[axis] = quarry_edge_index(first, sizes[axis], QUARRY_EDGES_WRAP);
        high[axis] = quarry_edge_index(first + 1, sizes[axis], QUARRY_EDGES_WRAP);
    }
    vec4s rows[2];
    for (int i = 0; i < 2; i++) {
        const quarry_rgba *row = image->pixels + (size_t)(i ? high[1] : low[1]) * image->width;
        rows[i] =
            glms_vec4_lerp(quarry_from_rgba(row[low[0]]), quarry_from_rgba(row[high[0]]), uv.x);
    }
    return glms_vec4_lerp(rows[0], rows[1], uv.y);
}
