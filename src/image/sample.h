/* Reading a picture at, between and beyond its pixels. */
#pragma once

#include "base/maths.h"
#include "base/pixels.h"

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

static inline float quarry_field_at(const quarry_field *field, int x, int y, quarry_edges edges) {
    size_t row = (size_t)quarry_edge_index(y, field->height, edges) * field->width;
    return field->values[row + quarry_edge_index(x, field->width, edges)];
}

/* Bilinear. The picture runs from 0 to its width and height, so pixels' centres lie at halves. */
static inline float quarry_field_sample(const quarry_field *field, float x, float y,
                                        quarry_edges edges) {
    float left = floorf(x - 0.5f), top = floorf(y - 0.5f);
    float across = x - 0.5f - left, down = y - 0.5f - top;
    int column = (int)left, row = (int)top;
    float upper = glm_lerp(quarry_field_at(field, column, row, edges),
                           quarry_field_at(field, column + 1, row, edges), across);
    float lower = glm_lerp(quarry_field_at(field, column, row + 1, edges),
                           quarry_field_at(field, column + 1, row + 1, edges), across);
    return glm_lerp(upper, lower, down);
}

/* Rec. 601's grey of the stored values, from 0 to 1. */
static inline float quarry_luma(quarry_rgba color) {
    return (0.299f * color.r + 0.587f * color.g + 0.114f * color.b) / 255.0f;
}
