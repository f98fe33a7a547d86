/* A tile of marble, synthesised or taken from a scan. Every picture wraps round at its edges, and
 * all are of one size. */
#pragma once

#include "image/pixels.h"

typedef struct {
    quarry_image color;           /* sRGB, with no round specks */
    quarry_image normal;          /* tangent space, Y up */
    quarry_float_image roughness; /* 0 to 1; empty if there is none */
    quarry_float_image cracks;    /* 1 on the stone's own cracks, 0 away from them; empty if none */
} quarry_stone;

static inline void quarry_stone_release(quarry_stone *stone) {
    quarry_image_free(&stone->color);
    quarry_image_free(&stone->normal);
    quarry_float_image_free(&stone->roughness);
    quarry_float_image_free(&stone->cracks);
}
