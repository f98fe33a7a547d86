/* Gradient noise on a tile: it repeats when x or y grows by 1. */
#pragma once

#include "base/maths.h"

typedef struct {
    uint32_t seed;
    int columns, rows; /* cells of the first octave */
    int octaves;
    float gain; /* each octave's weight, against the one before */
} quarry_tile_noise;

/* Mostly within -1 to 1. */
float quarry_tile_noise_at(const quarry_tile_noise *noise, vec2s place);

enum {
    QUARRY_TILE_RUN = 64
};

/* The same at up to QUARRY_TILE_RUN places, and several times as fast. */
void quarry_tile_noise_run(float *values, const quarry_tile_noise *noise, const vec2s *places,
                           int count);
