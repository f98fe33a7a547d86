/* What all of the meadow's shaders share. Lengths are in the meadow's units. */
#include "render/shaders/lighting.glsl"
#include "render/shaders/shadow.glsl"
#include "render/shaders/tone.glsl"

layout(std140) uniform Frame {
    mat4 to_clip;
    mat4 to_shadow;
    vec3 eye;
    float pixel_angle;
    vec3 to_sun;
    float unit; /* metres */
    float gust; /* this and the next three are phases of the wind */
    float ripple;
    float flutter;
    float clouds;
    float lush_distance;
    int target;
} frame;

const int ONTO_CANVAS = 0, ONTO_SHADOWS = 1, ONTO_ATLAS = 2;

uniform sampler2D u_noise;

const float NOISE_SIZE = 128.0;
const float EXPOSURE = 1.1;
const vec3 SUN_LIGHT = vec3(4.6, 3.25, 1.85);
const vec3 SKY_LIGHT = vec3(0.5, 0.66, 0.86);
const vec3 CLOUD_GLOW = vec3(0.1, 0.05, 0.0);
const vec3 FIELD_LIGHT = vec3(0.27, 0.27, 0.11);     /* what the sunlit grass throws back */
const vec3 NEAR_HAZE = vec3(0.0004, 0.0006, 0.0008); /* the light that a unit of air adds */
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
    return mix(FIELD_LIGHT, SKY_LIGHT, 0.5 + 0.5 * normal.y) + CLOUD_GLOW;
}

/* The colour of deep air at the horizon: blue away from the sun, and golden towards it. */
vec3 haze_light(vec3 direction) {
    float sunward = 0.5 + 0.5 * dot(direction, frame.to_sun);
    return mix(vec3(0.72, 0.92, 1.1), vec3(2.7, 1.8, 0.9), pow(max(sunward, 0.0), 3.5));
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

/* Most of the meadow is tone-mapped at its vertices, which leaves its fragments next to no work. */
vec3 displayed(vec3 light) {
    return to_screen(EXPOSURE * light, 1.0).rgb;
}

/* Dims a displayed colour towards the canvas's corners. */
float vignette(vec4 clip) {
    vec2 from_middle = clamp(clip.xy / max(clip.w, 0.01), -1.0, 1.0);
    return 1.0 - 0.055 * dot(from_middle, from_middle);
}

/* Coordinates and depth in the shadow map, from 0 to 1. */
vec3 shadow_place(vec3 point) {
    return 0.5 + 0.5 * (frame.to_shadow * vec4(point, 1.0)).xyz;
}

/* 1 well inside the shadow map, falling to 0 at its edge. */
float shadow_coverage(vec2 ground) {
    return 1.0 - smoothstep(4.5, 7.8, length(ground));
}
