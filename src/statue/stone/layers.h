/* The noises that a stone's tile is painted from. All wrap round at the tile's edges. */
#pragma once

#include "base/maths.h"
#include "image/pixels.h"

typedef enum {
    QUARRY_GRAIN, /* the crystals, which fray every marking */
    QUARRY_WARP_X,
    QUARRY_WARP_Y,
    QUARRY_BEDS,    /* its contours are the broad veins */
    QUARRY_PATCHES, /* where the stone is busy, and where calm */
    QUARRY_CLOUDS,
    QUARRY_SEAMS, /* its contours are stylolites: thin, jagged seams */
    QUARRY_BREAKS,
    QUARRY_FLECKS,
    QUARRY_POLISH,
    QUARRY_LAYER_COUNT,
} quarry_stone_layer;

/* One texel of the tile. */
typedef struct {
    const quarry_float_image *fields;
    int x, y;
    vec2s place; /* in tiles */
    float at[QUARRY_LAYER_COUNT];
} quarry_stone_texel;

typedef struct {
    vec3s color; /* sRGB */
    float height, roughness;
} quarry_stone_paint;
