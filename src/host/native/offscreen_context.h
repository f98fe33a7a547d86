/* A GL context with no display, and a multisampled framebuffer in it. */
#pragma once

#include "image/pixels.h"

typedef struct quarry_offscreen quarry_offscreen;

/* Leaves the context current on this thread, and the framebuffer bound. */
quarry_offscreen *quarry_offscreen_open(int width, int height, quarry_job *job);

/* Averages the samples, as showing a frame would. */
void quarry_offscreen_resolve(quarry_offscreen *offscreen);

/* Makes `image` of what was drawn, as it stands: with premultiplied alpha. */
bool quarry_offscreen_read(quarry_offscreen *offscreen, quarry_image *image, quarry_job *job);

void quarry_offscreen_close(quarry_offscreen *offscreen);
