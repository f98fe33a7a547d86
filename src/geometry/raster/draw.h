/* Antialiased marks and labels on a picture. Places are in pixels from the top left corner, and may
 * lie outside it. Each mark is laid over what is there by its colour's alpha. */
#pragma once

#include "base/maths.h"
#include "image/pixels.h"

#define QUARRY_PAPER ((quarry_rgba){24, 25, 29, 255})
#define QUARRY_INK ((quarry_rgba){232, 230, 224, 255})
#define QUARRY_GREY ((quarry_rgba){128, 130, 138, 255})
#define QUARRY_RED ((quarry_rgba){240, 86, 72, 255})
#define QUARRY_AMBER ((quarry_rgba){250, 184, 56, 255})
#define QUARRY_GREEN ((quarry_rgba){96, 208, 128, 255})
#define QUARRY_BLUE ((quarry_rgba){84, 160, 255, 255})

/* From `from` at 0 to `to` at 1. */
quarry_rgba quarry_mix_colors(quarry_rgba from, quarry_rgba to, float share);

/* Makes a picture of QUARRY_PAPER. */
bool quarry_blank_canvas(quarry_image *image, int width, int height, quarry_job *job);

void quarry_draw_line(quarry_image *image, vec2s from, vec2s to, float width, quarry_rgba color);
void quarry_draw_dot(quarry_image *image, vec2s centre, float radius, quarry_rgba color);
/* The box with these opposite corners. */
void quarry_fill_box(quarry_image *image, vec2s from, vec2s to, quarry_rgba color);

/* Lays `picture` over the image, with its top left corner at the given pixel. */
void quarry_draw_picture(quarry_image *image, const quarry_image *picture, int left, int top);

/* One line of text that starts at `at`, on its baseline. `size` is a capital's height; characters
 * outside ASCII show as boxes. */
void quarry_draw_text(quarry_image *image, vec2s at, float size, quarry_rgba color,
                      const char *text);
float quarry_text_width(const char *text, float size);
