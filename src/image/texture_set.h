/* The maps of a scanned material, as its files hold them. Starts as {0}. */
#pragma once

#include "image/pixels.h"

#include <quarry/statue.h>

/* All but the colour may be empty, and they may differ in size. */
typedef struct {
    quarry_image color, normal;
    quarry_float_image height, roughness;
    quarry_float_image cracks;   /* only a scan that Quarry has prepared has these */
    quarry_normal_style normals; /* as the normal map's name gives it */
} quarry_texture_set;

static inline void quarry_texture_set_release(quarry_texture_set *maps) {
    quarry_image_free(&maps->color);
    quarry_image_free(&maps->normal);
    quarry_float_image_free(&maps->height);
    quarry_float_image_free(&maps->roughness);
    quarry_float_image_free(&maps->cracks);
}
