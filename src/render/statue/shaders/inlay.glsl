/* The face of an inlay. Volcanic glass breaks in shallow scoops that meet in sharp ridges, and each
 * scoop is rippled in arcs. Both cut a highlight into slivers. */
#include "render/shaders/hash.glsl"

const mat2 GRAIN = mat2(0.8, 0.6, -0.6, 0.8);
const vec2 SCOOPS_A_UNIT = vec2(54.0, 26.0);

struct Scoop {
    vec2 tilt;
    float turning; /* how much the tilt changes within a pixel */
    float ridge; /* 1 where two scoops meet */
    float from_ridge; /* in scoops */
};

/* The face at a point of the figure at rest. */
Scoop scoop_at(vec3 point, float pixel_size) {
    vec2 place = GRAIN * (point.xy + 0.4 * point.z) * SCOOPS_A_UNIT;
    place += 0.16 * sin(place.yx * 2.3);

    /* Worley's noise: the nearest of the scattered points is the middle of this scoop. */
    vec2 offset = vec2(0.0);
    vec3 random = vec3(0.0);
    float nearest = 9.0;
    float second = 9.0;
    for (int i = 0; i < 4; i++) {
        ivec2 cell = ivec2(floor(place - 0.5)) + ivec2(i & 1, i >> 1);
        vec3 hash = hash3(ivec3(cell, 5));
        vec2 from_middle = place - vec2(cell) - 0.2 - 0.6 * hash.xy;
        float reach = length(from_middle);
        second = min(second, max(reach, nearest));
        if (reach < nearest) {
            nearest = reach;
            offset = from_middle;
            random = fract(hash * 37.0) - 0.5;
        }
    }

    float cells_a_pixel = pixel_size * SCOOPS_A_UNIT.x;
    vec2 from_blow = offset + 1.4 * random.xz + vec2(0.0, 0.5);
    float arcs = length(from_blow);
    float ripple = sin(arcs * (16.0 + 9.0 * arcs)) * (1.0 - smoothstep(0.04, 0.12, cells_a_pixel));
    float ridge = 1.0 - smoothstep(0.0, 2.2 * cells_a_pixel, second - nearest);

    /* Each scoop is hollowed along its own axis, and more sharply towards its ends. */
    vec2 axis = normalize(vec2(1.0, 1.1 * random.z));
    float hollow = (0.4 + 0.5 * random.y) * (1.0 + 3.0 * offset.y * offset.y);
    vec2 tilt = vec2(0.5, 0.4) * random.xz - hollow * dot(offset, axis) * axis - 0.1 * offset;
    tilt += 0.004 * ripple * from_blow / (arcs + 0.1);
    return Scoop(tilt * GRAIN, 0.7 * cells_a_pixel, ridge, second - nearest);
}
