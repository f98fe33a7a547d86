/* The figure as the front masks see it. */
#pragma once

#include "geometry/raster/raster.h"
#include "statue/figure/figure.h"

/* In pixels. */
enum {
    QUARRY_MASK_HEIGHT = 1024
};

/* The view in which a picture `height` pixels tall covers what the masks do. */
static inline quarry_view quarry_front_view(const quarry_figure *figure, int height) {
    return (quarry_view){
        .right = GLMS_XUP,
        .up = GLMS_YUP,
        .back = GLMS_ZUP,
        .centre = quarry_vec3(0.0f, 0.5f, 0.0f),
        .pixels_per_unit = (float)height,
        .width = quarry_mask_width(figure, height),
        .height = height,
    };
}
