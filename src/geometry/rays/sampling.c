#include "geometry/rays/rays.h"

#include "base/random.h"

/* Cosine and sine of a number of turns. C libraries differ in theirs, so this doubles the half
 * angle's Taylor series. */
static vec2s on_circle(float turns) {
    float x = GLM_PIf * (turns - floorf(turns) - 0.5f), xx = x * x;
    float sine =
        x * (1.0f + xx * (-1.0f / 6 + xx * (1.0f / 120 + xx * (-1.0f / 5040 + xx / 362880))));
    float cosine_tail = -1.0f / 720 + xx * (1.0f / 40320 - xx / 3628800);
    float cosine = 1.0f + xx * (-0.5f + xx * (1.0f / 24 + xx * cosine_tail));
    return quarry_vec2(sine * sine - cosine * cosine, -2.0f * sine * cosine);
}

vec3s quarry_cosine_direction(vec3s normal, int index, int count, float turn) {
    const float golden_turn = 0.381966f;
    float spread = ((float)index + 0.5f) / (float)count;
    float radius = sqrtf(spread);
    vec2s around = on_circle((float)index * golden_turn + turn);

    /* Duff and others, "Building an Orthonormal Basis, Revisited". */
    float sign = copysignf(1.0f, normal.z);
    float a = -1.0f / (sign + normal.z);
    float b = normal.x * normal.y * a;
    vec3s first = quarry_vec3(1.0f + sign * normal.x * normal.x * a, sign * b, -sign * normal.x);
    vec3s second = quarry_vec3(b, sign + normal.y * normal.y * a, -normal.y);

    vec3s direction = glms_vec3_scale(normal, sqrtf(1.0f - spread));
    direction = quarry_along(direction, first, radius * around.x);
    return quarry_along(direction, second, radius * around.y);
}

vec3s quarry_point_on(const quarry_mesh *mesh, uint32_t triangle, uint32_t seed) {
    float across = sqrtf(quarry_hash_unit(quarry_hash(seed)));
    float along = quarry_hash_unit(quarry_hash(~seed));
    vec3s far = glms_vec3_lerp(quarry_mesh_corner(mesh, triangle, 1),
                               quarry_mesh_corner(mesh, triangle, 2), along);
    return glms_vec3_lerp(quarry_mesh_corner(mesh, triangle, 0), far, across);
}
