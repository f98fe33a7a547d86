/* The two kinds of picture. Both hold the top row first, and start as {0}. */
#pragma once

#include "base/memory.h"

typedef struct {
    uint8_t r, g, b, a;
} quarry_rgba;

/* 8 bits a channel, with straight alpha. */
typedef struct {
    int width, height;
    quarry_rgba *pixels;
} quarry_image;

/* One float a pixel: a height, a mask, a distance. */
typedef struct {
    int width, height;
    float *values;
} quarry_float_image;

/* Both make zeroed pictures. */
bool quarry_image_create(quarry_image *image, int width, int height, quarry_job *job);
bool quarry_float_image_create(quarry_float_image *image, int width, int height, quarry_job *job);

void quarry_image_free(quarry_image *image);
void quarry_float_image_free(quarry_float_image *image);

static inline size_t quarry_image_area(const quarry_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static inline size_t quarry_float_image_area(const quarry_float_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

/* Hands the picture to the job's explain hook. Test job->explain first, to spare the drawing. */
bool quarry_explain(quarry_job *job, const char *name, const quarry_image *image);
