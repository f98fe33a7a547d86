/* The maps of a scanned material, as its files hold them. Starts as {0}. */
#pragma once

#include "image/pixels.h"

#include <quarry/statue.h>

/* All but the colour may be empty, and they may differ in size. */
typedef struct {
    quarry_image color, normal;
    quarry_field height, roughness;
    quarry_field cracks;         /* only a scan that Quarry has prepared has these */
    quarry_normal_style normals; /* as the normal map's name gives it */
} quarry_scan;

static inline void quarry_scan_release(quarry_scan *scan) {
    quarry_image_free(&scan->color);
    quarry_image_free(&scan->normal);
    quarry_field_free(&scan->height);
    quarry_field_free(&scan->roughness);
    quarry_field_free(&scan->cracks);
}
