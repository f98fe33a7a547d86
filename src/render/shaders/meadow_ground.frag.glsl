/* Earth and thatch under the blades, which far away becomes the look of the grass itself. */
#include "render/shaders/meadow_field.glsl"
#include "render/shaders/meadow_screen.glsl"

uniform sampler2DShadow u_shadows;

in vec3 v_point;
in float v_sun;
in vec4 v_air;

const vec3 EARTH = vec3(0.11, 0.08, 0.05);
const vec3 FOREST_FLOOR = vec3(0.012, 0.024, 0.012);

/* Mipmapped, so that it fades to grey with distance. */
vec4 speckles(vec2 point) {
    return texture(u_noise, point / NOISE_SIZE);
}

void main() {
    vec2 ground = v_point.xz;
    float distance = length(v_point - frame.eye);
    float far = smoothstep(6.0, 30.0, distance);
    vec4 fine = speckles(NEXT_OCTAVE * ground * mix(35.0, 1.6, step(22.0, distance)));
    vec4 coarse = speckles(ground * 0.11);
    clearing room = clearing_at(ground);
    float dryness = mix(sward_at(ground).dryness, coarse.x, smoothstep(30.0, 90.0, distance));

    vec3 color = grass_color(0.25 + 0.55 * dryness);
    float bare = smoothstep(0.16, 0.02, room.gap + 0.15 * (fine.y - 0.5));
    color = mix(color, EARTH, max(bare, 0.45 * (1.0 - far))) * (0.6 + 0.8 * fine.x);
    float sun = v_sun * cloud_shade(ground);
    float coverage = shadow_coverage(ground);
    if (coverage > 0.0) {
        vec3 place = shadow_place(v_point + vec3(0.0, 0.02, 0.0));
        float turn = pixel_noise(gl_FragCoord.xy);
        sun *= mix(1.0, 1.5 * soft_shadow(u_shadows, place, vec2(0.0), 0.0012, 4, turn), coverage);
    } else {
        color = mix(color, FOREST_FLOOR, smoothstep(-0.03, 0.03, woodland(ground)));
    }

    float contact = room.sky * mix(0.35, 1.0, smoothstep(0.0, 0.1, room.gap));
    vec3 light = SUN_LIGHT * sun * mix(0.17, 0.42, far) + SKY_LIGHT * contact * mix(0.42, 0.9, far);
    show(color * light * v_air.a + v_air.rgb);
}
