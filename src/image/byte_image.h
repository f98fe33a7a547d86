/* A third kind of picture, one byte a pixel, and working pictures that a scratch owns. */
#pragma once

#include "image/pixels.h"

/* Grey levels, or a set of pixels: 0 is outside it, and QUARRY_ON inside. */
typedef struct {
    int width, height;
    uint8_t *values;
} quarry_byte_image;

#define QUARRY_ON UINT8_MAX

static inline size_t quarry_byte_image_area(const quarry_byte_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static inline bool quarry_byte_image_holds(const quarry_byte_image *image, int x, int y) {
    return x >= 0 && y >= 0 && x < image->width && y < image->height;
}

/* 0 beyond the edges. */
static inline uint8_t quarry_byte_image_at(const quarry_byte_image *image, int x, int y) {
    return quarry_byte_image_holds(image, x, y) ? image->values[(size_t)y * image->width + x] : 0;
}

/* Both make zeroed pictures that last until the scratch is freed. */
bool quarry_scratch_byte_image(quarry_scratch *scratch, quarry_byte_image *image, int width,
                               int height, quarry_job *job);
bool quarry_scratch_float_image(quarry_scratch *scratch, quarry_float_image *image, int width,
                                int height, quarry_job *job);

void quarry_byte_image_invert(quarry_byte_image *image);

/* How many pixels are not 0. */
size_t quarry_byte_image_count(const quarry_byte_image *image);

/* The places of those pixels in reading order, for quarry_free. */
uint32_t *quarry_byte_image_list(const quarry_byte_image *image, size_t *count, quarry_job *job);

void quarry_byte_image_unite(quarry_byte_image *image, const quarry_byte_image *other);

/* Clears the pixels that are not in the other set, or those that are. */
void quarry_byte_image_intersect(quarry_byte_image *image, const quarry_byte_image *other);
void quarry_byte_image_subtract(quarry_byte_image *image, const quarry_byte_image *other);
