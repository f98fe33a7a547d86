/* A framebuffer with 4x multisampling and depth, for hosts that have none of their own. */
#pragma once

#include "image/pixels.h"

#include <GLES3/gl3.h>

typedef struct {
    int width, height;
    GLuint multisampled, resolved;
} quarry_target;

/* Leaves the target bound. It lasts as long as its context. */
bool quarry_target_create(quarry_target *target, int width, int height, quarry_job *job);

/* Averages the samples, as showing a frame does. */
void quarry_target_resolve(const quarry_target *target);

/* Resolves, and makes `image` of the result, top row first. */
bool quarry_target_read(const quarry_target *target, quarry_image *image, quarry_job *job);
