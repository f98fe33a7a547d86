/* What all of the meadow's shaders share. Lengths are in the meadow's units. */
#include "render/shaders/lighting.glsl"

layout(std140) uniform Frame {
    mat4 to_clip;
    mat4 to_shadow;
    vec3 eye;
    float seconds;
    vec3 to_sun;
    float unit; /* metres */
    vec2 canvas;
    float lush_distance;
    float pixel_angle;
} frame;

uniform sampler2D u_noise;

const float NOISE_SIZE = 128.0;
const vec3 SUN_LIGHT = vec3(4.6, 3.25, 1.85);
const vec3 SKY_LIGHT = vec3(0.5, 0.66, 0.86);
const vec3 FIELD_LIGHT = vec3(0.27, 0.27, 0.11); /* what the sunlit grass throws back */
const mat2 NEXT_OCTAVE = mat2(1.72, 1.2, -1.2, 1.72);

/* Four channels of value noise from 0 to 1, with one cell to a unit. */
vec4 value_noise(vec2 point) {
    vec2 within = fract(point);
    vec2 eased = floor(point) + within * within * (3.0 - 2.0 * within);
    return textureLod(u_noise, (eased + 0.5) / NOISE_SIZE, 0.0);
}

/* Four unrelated numbers from 0 to 1. */
vec4 random4(uint key) {
    key = (key ^ (key >> 16)) * 0x7feb352du;
    key = (key ^ (key >> 15)) * 0x846ca68bu;
    key ^= key >> 16;
    return vec4(uvec4(key) << uvec4(0, 8, 16, 24)) / 4294967296.0;
}

vec3 ambient_light(vec3 normal) {
    return mix(FIELD_LIGHT, SKY_LIGHT, 0.5 + 0.5 * normal.y);
}

/* The colour of deep air at the horizon: blue away from the sun, and golden towards it. */
vec3 haze_light(vec3 direction) {
    float sunward = 0.5 + 0.5 * dot(direction, frame.to_sun);
    return mix(vec3(0.8, 0.98, 1.12), vec3(2.7, 1.8, 0.9), pow(max(sunward, 0.0), 3.5));
}

/* The light that the air adds on the way from a point, and in alpha the share that gets through. */
vec4 air_between(vec3 point) {
    const float HAZE_DISTANCE = 900.0;
    vec3 path = point - frame.eye;
    float distance = length(path);
    float clear = exp(-distance / HAZE_DISTANCE);
    /* Thin haze is bluer than the horizon. */
    vec3 tint = mix(vec3(1.0), vec3(0.36, 0.52, 0.72), sqrt(clear));
    return vec4(haze_light(path / distance) * tint * (1.0 - clear), clear);
}

/* Coordinates and depth in the shadow map, from 0 to 1. */
vec3 shadow_place(vec3 point) {
    return 0.5 + 0.5 * (frame.to_shadow * vec4(point, 1.0)).xyz;
}

/* 1 well inside the shadow map, falling to 0 at its edge. */
float shadow_coverage(vec2 ground) {
    return 1.0 - smoothstep(4.5, 7.8, length(ground));
}
