/* Earth and thatch under the blades, which far away becomes the look of the grass itself. */
#include "render/shaders/meadow_field.glsl"
#include "render/shaders/meadow_screen.glsl"

uniform sampler2DShadow u_shadows;

in vec3 v_point;
in float v_sun;
in vec4 v_air;

const vec3 EARTH = vec3(0.1, 0.08, 0.052);
const vec3 BARE_ROCK = vec3(0.19, 0.18, 0.17);
const float FOOTHILLS = 8.0;
const vec3 FOREST_FLOOR = vec3(0.02, 0.04, 0.02);

/* Mipmapped, so that it fades to grey with distance. */
vec4 speckles(vec2 point) {
    return texture(u_noise, point / NOISE_SIZE);
}

/* Gullies and bare rock on the mountains, which are finer than their mesh. */
void crags(inout vec3 color, inout float sun) {
    /* Bearing and height, rather than the map's axes, which are seen edge on. */
    vec2 point = normalize(v_point.xz) * (16.0 + v_point.y / 70.0 + length(v_point.xz) / 400.0);
    float rise = 0.0;
    float height = v_point.y;
    for (int octave = 0; octave < 4; octave++) {
        float here = value_noise(point).x;
        rise += value_noise(point + 0.3 * frame.to_sun.xz).x - here;
        height += 35.0 * (here - 0.5);
        point = NEXT_OCTAVE * point;
    }
    sun = max(sun - 1.6 * rise * smoothstep(FOOTHILLS, 3.0 * FOOTHILLS, v_point.y), 0.0);
    color = mix(color, BARE_ROCK, smoothstep(50.0, 80.0, height));
}

/* Short and fallen leaves, as strokes that lie three ways. From 0 between them to 1 on top. */
float thatch(vec2 ground) {
    const mat2 THIRD_TURN = mat2(0.45, 0.89, -0.89, 0.45);
    vec2 point = ground + 0.06 * speckles(ground * 7.0).xy;
    float top = 0.0;
    for (int way = 0; way < 3; way++) {
        point = THIRD_TURN * point;
        top = max(top, speckles(point * vec2(110.0, 14.0)).x);
    }
    return smoothstep(0.35, 0.9, top);
}

void main() {
    vec2 ground = v_point.xz;
    float distance = length(v_point - frame.eye);
    float steepness = (frame.eye.y - v_point.y) / distance;
    /* Where few blades are drawn, the ground stands in for their lit tops. */
    float far = max(smoothstep(5.0, 24.0, distance), 0.3 * smoothstep(0.15, 0.8, steepness));
    clearing room = clearing_at(ground);
    float fields = speckles(ground * 0.11).x;
    float dryness = mix(sward_at(ground).dryness, fields, smoothstep(30.0, 90.0, distance));
    vec4 tufts = speckles(NEXT_OCTAVE * ground * 3.0);
    float leaves = thatch(ground);

    vec3 color = grass_color(0.2 + 0.55 * dryness + 0.25 * tufts.x) * (0.45 + 1.3 * leaves);
    color *= 0.6 + 0.8 * speckles(ground * 0.9).y;
    float bare = smoothstep(0.1, 0.0, room.gap + 0.2 * (tufts.y - 0.5) + 0.05 * leaves);
    color = mix(color, EARTH * (0.5 + leaves), max(bare, 0.35 * (1.0 - far)));

    float sun = v_sun * cloud_shade(ground);
    float coverage = shadow_coverage(ground);
    float dapple = 0.35 + 1.3 * tufts.z;
    if (coverage > 0.0) {
        vec3 place = shadow_place(v_point + vec3(0.0, 0.03 + 0.07 * leaves, 0.0));
        float lit = soft_shadow(u_shadows, place, vec2(0.0), 0.0015, 4, pixel_noise(gl_FragCoord.xy));
        dapple = mix(dapple, 1.4 * lit, coverage);
    } else {
        color = mix(color, FOREST_FLOOR, smoothstep(-0.06, 0.1, woodland(ground)));
        if (v_point.y > FOOTHILLS)
            crags(color, sun);
    }

    float contact = room.sky * mix(0.35, 1.0, smoothstep(0.0, 0.1, room.gap));
    vec3 light = SUN_LIGHT * sun * dapple * mix(0.17, 0.52, far) + SKY_LIGHT * contact * mix(0.5, 1.0, far);
    show(color * light * v_air.a + v_air.rgb);
}
