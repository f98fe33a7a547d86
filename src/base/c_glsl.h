/* The C half of the subset in which a .glsl file compiles as both C and GLSL; c_glsl.glsl is the
 * other. The rock's code is also free of branches and calls, so a loop over it becomes vector
 * instructions, and uses only arithmetic that rounds alike on every processor. Write literals
 * as 1.0f. */
#pragma once

#include <math.h>
#include <stdint.h>

#define SHARED static inline __attribute__((always_inline))
#define STRUCT(name)                                                                               \
    typedef struct name name;                                                                      \
    struct name
#define CONSTANT static const

/* QUARRY_WIDE marks a second copy of a kernel, to be called if quarry_has_wide_vectors(). */
#if defined(__x86_64__)
#define QUARRY_WIDE __attribute__((target("avx2")))
#define quarry_has_wide_vectors() __builtin_cpu_supports("avx2")
#else
#define QUARRY_WIDE
#define quarry_has_wide_vectors() 0
#endif

/* Not cglm's vec3s: compilers don't vectorise loops over unions. */
typedef struct {
    float x, y, z;
} float3;

SHARED float min(float a, float b) {
    return b < a ? b : a;
}

SHARED float max(float a, float b) {
    return a < b ? b : a;
}

SHARED float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

SHARED float to_float(int value) {
    return (float)value;
}

SHARED int to_int(uint32_t value) {
    return (int)value;
}

SHARED uint32_t to_uint(int value) {
    return (uint32_t)value;
}

/* Adding 1.5 * 2^23 leaves the nearest whole number in a float's low bits, which is far quicker in
 * WebAssembly than converting. A whole number may round to the one below it. */
SHARED int round_down(float value) {
    union {
        float number;
        int bits;
    } shifted = {value - 0.5f + 0x1.8p23f};
    return shifted.bits - 0x4b400000;
}

SHARED float3 make3(float x, float y, float z) {
    return (float3){x, y, z};
}

SHARED float3 add3(float3 a, float3 b) {
    return make3(a.x + b.x, a.y + b.y, a.z + b.z);
}

SHARED float3 times3(float3 a, float3 b) {
    return make3(a.x * b.x, a.y * b.y, a.z * b.z);
}

SHARED float3 scale3(float3 a, float factor) {
    return make3(a.x * factor, a.y * factor, a.z * factor);
}

SHARED float dot3(float3 a, float3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

SHARED float3 unit3(float3 a) {
    return scale3(a, 1.0f / sqrtf(dot3(a, a)));
}

SHARED float3 mix3(float3 from, float3 to, float share) {
    return make3(mix(from.x, to.x, share), mix(from.y, to.y, share), mix(from.z, to.z, share));
}

SHARED float3 sub3(float3 a, float3 b) {
    return make3(a.x - b.x, a.y - b.y, a.z - b.z);
}

SHARED float3 divide3(float3 a, float3 b) {
    return make3(a.x / b.x, a.y / b.y, a.z / b.z);
}

SHARED float3 along3(float3 from, float3 way, float length) {
    return add3(from, scale3(way, length));
}

SHARED float3 all3(float value) {
    return make3(value, value, value);
}

SHARED float3 max3(float3 a, float3 b) {
    return make3(max(a.x, b.x), max(a.y, b.y), max(a.z, b.z));
}

SHARED float3 cross3(float3 a, float3 b) {
    return make3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

typedef struct {
    float x, y;
} float2;

SHARED float2 make2(float x, float y) {
    return (float2){x, y};
}

SHARED float2 scale2(float2 a, float factor) {
    return make2(a.x * factor, a.y * factor);
}

SHARED float2 along2(float2 from, float2 way, float length) {
    return make2(from.x + way.x * length, from.y + way.y * length);
}

SHARED float length_2d(float2 a) {
    return sqrtf(a.x * a.x + a.y * a.y);
}
