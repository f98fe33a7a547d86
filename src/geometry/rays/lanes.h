/* Four floats at once, on the compilers' vector extensions: SSE, NEON or WebAssembly SIMD. Only
 * exactly rounded operations are used, so all of them give the same bits. */
#pragma once

#include "base/maths.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Allocators promise no more than 8 bytes of alignment on 32-bit targets. */
typedef float quarry_float4 __attribute__((vector_size(16), aligned(4)));
typedef int32_t quarry_mask4 __attribute__((vector_size(16), aligned(4)));

typedef struct {
    quarry_float4 x, y, z;
} quarry_vec3x4;

static inline quarry_float4 quarry_fill4(float value) {
    return (quarry_float4){value, value, value, value};
}

static inline quarry_float4 quarry_select4(quarry_mask4 mask, quarry_float4 yes, quarry_float4 no) {
    return (quarry_float4)((mask & (quarry_mask4)yes) | (~mask & (quarry_mask4)no));
}

static inline quarry_float4 quarry_abs4(quarry_float4 a) {
    return (quarry_float4)((quarry_mask4)a & INT32_MAX);
}

/* GCC finds the single instructions for these only when told. Both forms agree, on NaN too. */
#ifdef __SSE2__
static inline quarry_float4 quarry_min4(quarry_float4 a, quarry_float4 b) {
    return _mm_min_ps(a, b);
}

static inline quarry_float4 quarry_max4(quarry_float4 a, quarry_float4 b) {
    return _mm_max_ps(a, b);
}

static inline quarry_float4 quarry_sqrt4(quarry_float4 a) {
    return _mm_sqrt_ps(a);
}

static inline unsigned quarry_bits4(quarry_mask4 mask) {
    return (unsigned)_mm_movemask_ps((__m128)mask);
}
#else
static inline quarry_float4 quarry_min4(quarry_float4 a, quarry_float4 b) {
    return quarry_select4(a < b, a, b);
}

static inline quarry_float4 quarry_max4(quarry_float4 a, quarry_float4 b) {
    return quarry_select4(a > b, a, b);
}

static inline quarry_float4 quarry_sqrt4(quarry_float4 a) {
    return (quarry_float4){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

static inline unsigned quarry_bits4(quarry_mask4 mask) {
    mask &= (quarry_mask4){1, 2, 4, 8};
    return (unsigned)(mask[0] | mask[1] | mask[2] | mask[3]);
}
#endif

/* Removes the lowest bit that is set, and returns its lane. */
static inline int quarry_take_lane(unsigned *bits) {
    int lane = __builtin_ctz(*bits);
    *bits &= *bits - 1;
    return lane;
}

static inline quarry_vec3x4 quarry_fill3x4(vec3s v) {
    return (quarry_vec3x4){quarry_fill4(v.x), quarry_fill4(v.y), quarry_fill4(v.z)};
}

static inline quarry_vec3x4 quarry_load3x4(const quarry_float4 axes[3]) {
    return (quarry_vec3x4){axes[0], axes[1], axes[2]};
}

static inline quarry_vec3x4 quarry_sub3x4(quarry_vec3x4 a, quarry_vec3x4 b) {
    return (quarry_vec3x4){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline quarry_vec3x4 quarry_along3x4(quarry_vec3x4 a, quarry_vec3x4 b, quarry_float4 t) {
    return (quarry_vec3x4){a.x + b.x * t, a.y + b.y * t, a.z + b.z * t};
}

static inline quarry_float4 quarry_dot3x4(quarry_vec3x4 a, quarry_vec3x4 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline quarry_vec3x4 quarry_cross3x4(quarry_vec3x4 a, quarry_vec3x4 b) {
    return (quarry_vec3x4){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
