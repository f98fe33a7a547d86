/* Vectors and matrices are cglm's structs (vec3s, glms_vec3_add...); this adds what it lacks. */
#pragma once

/* Plain 4-byte alignment lets vectors lie anywhere in a file's or a caller's memory. */
#define CGLM_ALL_UNALIGNED
#include <cglm/struct.h>

#include <math.h>
#include <stdint.h>

static inline vec2s quarry_vec2(float x, float y) {
    return (vec2s){{x, y}};
}

static inline vec3s quarry_vec3(float x, float y, float z) {
    return (vec3s){{x, y, z}};
}

/* point + direction * distance */
static inline vec3s quarry_along(vec3s point, vec3s direction, float distance) {
    return glms_vec3_add(point, glms_vec3_scale(direction, distance));
}

/* Faces the side from which a, b, c run anticlockwise, and is twice the area long. */
static inline vec3s quarry_area_normal(vec3s a, vec3s b, vec3s c) {
    return glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
}

static inline int quarry_min(int a, int b) {
    return a < b ? a : b;
}

static inline int quarry_max(int a, int b) {
    return a > b ? a : b;
}

static inline int quarry_clamp(int value, int low, int high) {
    return quarry_min(quarry_max(value, low), high);
}

/* The remainder in 0 to period - 1, for negative values too. */
static inline int quarry_wrap(int value, int period) {
    int remainder = value % period;
    return remainder < 0 ? remainder + period : remainder;
}

/* 0 to 1 as 0 to 255, rounded and clamped. NaN gives 0. */
static inline uint8_t quarry_to_byte(float value) {
    return (uint8_t)((value > 0.0f ? glm_min(value, 1.0f) : 0.0f) * 255.0f + 0.5f);
}

static inline float quarry_srgb_to_linear(float value) {
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static inline float quarry_linear_to_srgb(float value) {
    return value <= 0.0031308f ? value * 12.92f : 1.055f * powf(value, 1.0f / 2.4f) - 0.055f;
}

typedef struct {
    vec3s min, max;
} quarry_box;

static inline quarry_box quarry_empty_box(void) {
    return (quarry_box){glms_vec3_fill(INFINITY), glms_vec3_fill(-INFINITY)};
}

static inline quarry_box quarry_box_with(quarry_box box, vec3s point) {
    return (quarry_box){glms_vec3_minv(box.min, point), glms_vec3_maxv(box.max, point)};
}

static inline quarry_box quarry_box_around(const vec3s *points, size_t count) {
    quarry_box box = quarry_empty_box();
    for (size_t i = 0; i < count; i++)
        box = quarry_box_with(box, points[i]);
    return box;
}

static inline vec3s quarry_box_size(quarry_box box) {
    return glms_vec3_sub(box.max, box.min);
}

static inline vec3s quarry_box_centre(quarry_box box) {
    return glms_vec3_center(box.min, box.max);
}
