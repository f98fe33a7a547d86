#include "render/meadow/shaders/field.glsl"

in vec3 v_point;
in vec2 v_light; /* the sun's share, and the vignette */
in vec4 v_air;
out vec4 o_color;

const vec3 FOREST_FLOOR = vec3(0.02, 0.04, 0.02);
const vec3 BARE_ROCK = vec3(0.19, 0.18, 0.17);
const float FOOTHILLS = 8.0;

/* Gullies and bare rock on the mountains, which are finer than their mesh. */
void crags(inout vec3 color, inout float sun) {
    /* Bearing and height, rather than the map's axes, which are seen edge on. */
    vec2 point = normalize(v_point.xz) * (20.0 + v_point.y / 45.0 + length(v_point.xz) / 400.0);
    float rise = 0.0;
    float height = v_point.y;
    for (int octave = 0; octave < 4; octave++) {
        vec4 here = value_noise(point);
        rise += value_noise(point + 0.3 * frame.to_sun.xz).x - here.x;
        height += 28.0 * (here.x - 0.5);
        point = 1.15 * NEXT_OCTAVE * point + here.yz;
    }
    float rugged = smoothstep(FOOTHILLS, 5.0 * FOOTHILLS, v_point.y);
    sun = mix(sun, 1.5 * smoothstep(0.1, 1.3, sun - 1.3 * rise), rugged);
    color = mix(color, BARE_ROCK, smoothstep(45.0, 95.0, height));
}

void main() {
    vec4 fields = texture(u_noise, v_point.xz * (0.11 / NOISE_SIZE));
    float wooded = smoothstep(-0.06, 0.1, woodland(v_point.xz));
    vec3 color = mix(field_color(fields.x), FOREST_FLOOR, wooded);
    float sun = v_light.x;
    if (v_point.y > FOOTHILLS)
        crags(color, sun);
    vec3 light = color * (SUN_LIGHT * FIELD_SUN * sun + SKY_LIGHT) * v_air.a + v_air.rgb;
    o_color = vec4(displayed(light) * v_light.y, 1.0);
}
