/* Seeded numbers from integer arithmetic alone, so that they agree on every processor. Never draw
 * twice within one expression or argument list: C leaves the order to the compiler. */
#pragma once

#include <stdint.h>

/* Wellons's "lowbias32" mixer. */
static inline uint32_t quarry_hash(uint32_t x) {
    x = (x ^ (x >> 16)) * 0x7feb352dU;
    x = (x ^ (x >> 15)) * 0x846ca68bU;
    return x ^ (x >> 16);
}

/* From 0 up to, but not including, 1. */
static inline float quarry_hash_unit(uint32_t hash) {
    return (float)(hash >> 8) * 0x1p-24f;
}

typedef struct {
    uint64_t state;
} quarry_random;

/* Streams of one seed are independent: drawing more from one leaves the others as they were. */
static inline quarry_random quarry_random_start(uint32_t seed, uint32_t stream) {
    return (quarry_random){(uint64_t)quarry_hash(stream + 1) << 32 | seed};
}

/* Steele, Lea and Flood's SplitMix64. */
static inline uint32_t quarry_random_next(quarry_random *random) {
    uint64_t z = random->state += 0x9e3779b97f4a7c15ULL;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9ULL;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebULL;
    return (uint32_t)((z ^ (z >> 31)) >> 32);
}

static inline float quarry_random_between(quarry_random *random, float low, float high) {
    return low + (high - low) * quarry_hash_unit(quarry_random_next(random));
}

/* From 0 to count - 1. */
static inline uint32_t quarry_random_below(quarry_random *random, uint32_t count) {
    return (uint32_t)((uint64_t)quarry_random_next(random) * count >> 32);
}
