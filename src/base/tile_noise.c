#include "base/tile_noise.h"

#include "base/c_glsl.h"
#include "base/random.h"

/* A random plane through one corner of a cell. */
static inline float corner_value(uint32_t seed, int column, int row, float across, float down) {
    uint32_t hash =
        quarry_hash(seed + (uint32_t)column * 0x9e3779b1U + (uint32_t)row * 0x85ebca77U);
    return ((float)(int16_t)hash * across + (float)(int16_t)(hash >> 16) * down) * 0x1p-14f;
}

static inline float ease(float t) {
    return t * t * t * (t * (t * 6.0f - 15.0f) + 10.0f);
}

/* The place lies within the tile. */
static inline float one_octave(uint32_t seed, int columns, int rows, float x, float y) {
    x *= (float)columns;
    y *= (float)rows;
    int left = quarry_min((int)x, columns - 1);
    int top = quarry_min((int)y, rows - 1);
    int right = left + 1 == columns ? 0 : left + 1;
    int bottom = top + 1 == rows ? 0 : top + 1;
    x -= (float)left;
    y -= (float)top;
    float upper = glm_lerp(corner_value(seed, left, top, x, y),
                           corner_value(seed, right, top, x - 1.0f, y), ease(x));
    float lower = glm_lerp(corner_value(seed, left, bottom, x, y - 1.0f),
                           corner_value(seed, right, bottom, x - 1.0f, y - 1.0f), ease(x));
    return glm_lerp(upper, lower, ease(y));
}

/* Octave by octave over many places, which the compiler turns into vector code. */
static inline __attribute__((always_inline)) void sum_octaves(float *restrict values,
                                                              const quarry_tile_noise *noise,
                                                              const float *restrict xs,
                                                              const float *restrict ys, int count) {
    uint32_t seed = quarry_hash(noise->seed);
    float weight = 1.0f;
    for (int octave = 0; octave < noise->octaves; octave++) {
        int columns = noise->columns << octave, rows = noise->rows << octave;
#pragma omp simd
        for (int i = 0; i < count; i++)
            values[i] += weight * one_octave(seed, columns, rows, xs[i], ys[i]);
        seed += 0x632be5abU;
        weight *= noise->gain;
    }
}

QUARRY_WIDE static void sum_octaves_wide(float *values, const quarry_tile_noise *noise,
                                         const float *xs, const float *ys, int count) {
    sum_octaves(values, noise, xs, ys, count);
}

void quarry_tile_noise_run(float *values, const quarry_tile_noise *noise, const vec2s *places,
                           int count) {
    float xs[QUARRY_TILE_RUN], ys[QUARRY_TILE_RUN];
    for (int i = 0; i < count; i++) {
        xs[i] = places[i].x - floorf(places[i].x);
        ys[i] = places[i].y - floorf(places[i].y);
        values[i] = 0.0f;
    }
    if (quarry_has_wide_vectors())
        sum_octaves_wide(values, noise, xs, ys, count);
    else
        sum_octaves(values, noise, xs, ys, count);
}

float quarry_tile_noise_at(const quarry_tile_noise *noise, vec2s place) {
    float value;
    quarry_tile_noise_run(&value, noise, &place, 1);
    return value;
}
