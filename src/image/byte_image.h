/* A third kind of picture, one byte a pixel, and working pictures that a scratch owns. */
#pragma once

#include "image/pixels.h"

/* Grey levels, or a set of pixels: 0 is outside it, and QUARRY_ON inside. */
typedef struct {
    int width, height;
    uint8_t *values;
} quarry_plane;

#define QUARRY_ON UINT8_MAX

static inline size_t quarry_plane_area(const quarry_plane *plane) {
    return (size_t)plane->width * (size_t)plane->height;
}

static inline bool quarry_plane_holds(const quarry_plane *plane, int x, int y) {
    return x >= 0 && y >= 0 && x < plane->width && y < plane->height;
}

/* 0 beyond the edges. */
static inline uint8_t quarry_plane_at(const quarry_plane *plane, int x, int y) {
    return quarry_plane_holds(plane, x, y) ? plane->values[(size_t)y * plane->width + x] : 0;
}

/* Both make zeroed pictures that last until the scratch is freed. */
bool quarry_scratch_plane(quarry_scratch *scratch, quarry_plane *plane, int width, int height,
                          quarry_job *job);
bool quarry_scratch_field(quarry_scratch *scratch, quarry_field *field, int width, int height,
                          quarry_job *job);

void quarry_plane_invert(quarry_plane *plane);

/* How many pixels are not 0. */
size_t quarry_plane_count(const quarry_plane *plane);

/* The places of those pixels in reading order, for quarry_free. */
uint32_t *quarry_plane_list(const quarry_plane *plane, size_t *count, quarry_job *job);

/* Clears the pixels that are not in the other set, or those that are. */
void quarry_plane_intersect(quarry_plane *plane, const quarry_plane *other);
void quarry_plane_subtract(quarry_plane *plane, const quarry_plane *other);
