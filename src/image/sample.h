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
