#include "base/tile_noise.h"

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

/* `place` lies within the tile. */
static inline float one_octave(uint32_t seed, int columns, int rows, vec2s place) {
    float x = place.x * (float)columns;
    float y = place.y * (float)rows;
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

float quarry_tile_noise_at(const quarry_tile_noise *noise, vec2s place) {
    place.x -= floorf(place.x);
    place.y -= floorf(place.y);
    uint32_t seed = quarry_hash(noise->seed);
    float sum = 0.0f;
    float weight = 1.0f;
    for (int octave = 0; octave < noise->octaves; octave++) {
        sum += weight * one_octave(seed + 0x632be5abU * (uint32_t)octave, noise->columns << octave,
                                   noise->rows << octave, place);
        weight *= noise->gain;
    }
    return sum;
}
