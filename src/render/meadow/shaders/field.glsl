/* The lie of the land, and what grows where. */
#include "render/meadow/shaders/meadow.glsl"

uniform sampler2D u_clearing;

const float CLEARING_REACH = 5.0;

/* The hero stands on a knoll, level on top, which falls to a valley with hills beyond. */
float near_height(vec2 ground) {
    float fall = smoothstep(4.5, 90.0, length(ground));
    float swell = sin(0.31 * ground.x + 1.0) * sin(0.27 * ground.y + 0.12 * ground.x);
    return -2.6 * fall - 0.16 * (1.0 + swell) * min(40.0 * fall, 1.0);
}

float land_height(vec2 ground) {
    float distance = length(ground);
    float rolls = value_noise(ground / 70.0).x * smoothstep(50.0, 140.0, distance);
    vec2 range = ground / 330.0 + 7.3;
    float peaks = value_noise(range).y;
    for (float weight = 0.5; weight > 0.05; weight *= 0.5) {
        range = NEXT_OCTAVE * range;
        peaks += weight * (0.8 - abs(2.0 * value_noise(range).y - 1.0));
    }
    return near_height(ground) + 6.0 * (rolls - smoothstep(50.0, 140.0, distance) * 0.8) +
           80.0 * peaks * peaks * smoothstep(150.0, 1400.0, distance);
}

/* Above 0 where trees stand. */
float woodland(vec2 ground) {
    float stands = value_noise(ground / 75.0 + 3.0).z + 0.4 * value_noise(ground / 22.0).z;
    return stands - mix(1.5, 0.68, smoothstep(50.0, 200.0, length(ground))) +
           0.5 * smoothstep(350.0, 700.0, length(ground));
}

struct clearing {
    float gap; /* to the nearest stone, up to 1 */
    float sky; /* the share that the stones leave in view */
};

clearing clearing_at(vec2 ground) {
    vec2 stored = textureLod(u_clearing, 0.5 + 0.5 * ground / CLEARING_REACH, 0.0).rg;
    return clearing(stored.r * stored.r, stored.g);
}

struct growth_state {
    float dryness; /* from green to straw */
    float lushness;  /* from grazed to rank */
    float flowers;
};

growth_state growth_at(vec2 ground) {
    vec4 broad = value_noise(NEXT_OCTAVE * ground * 0.12 + 11.0);
    vec4 local = value_noise(ground * 0.85);
    float dryness = smoothstep(0.32, 0.78, 0.62 * broad.x + 0.38 * local.x);
    float lushness = smoothstep(0.15, 0.85, 0.4 * broad.y + 0.6 * local.y);
    return growth_state(dryness, lushness, smoothstep(0.45, 0.8, 0.5 * (broad.z + local.z)));
}

vec3 grass_color(float dryness) {
    const vec3 LUSH = vec3(0.045, 0.098, 0.03);
    const vec3 TURNING = vec3(0.125, 0.165, 0.05);
    const vec3 STRAW = vec3(0.36, 0.285, 0.125);
    return mix(mix(LUSH, TURNING, saturate(2.0 * dryness)), STRAW, saturate(2.0 * dryness - 1.0));
}

/* What a field of grass looks like from afar, in full sun and in shade. */
const float FIELD_SUN = 0.52;

vec3 field_color(float dryness) {
    return grass_color(0.33 + 0.55 * dryness);
}

/* Passing clouds dim the far land; the knoll is always in the sun. */
float cloud_shade(vec2 ground) {
    float cloud = smoothstep(0.45, 0.7, value_noise(ground / 42.0 + 5.0).w);
    return 1.0 - 0.65 * cloud * smoothstep(12.0, 40.0, length(ground));
}
