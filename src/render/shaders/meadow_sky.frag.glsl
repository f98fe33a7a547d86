#include "render/shaders/meadow_screen.glsl"

in vec3 v_direction;

const vec3 ZENITH = vec3(0.1, 0.33, 0.76);
const vec3 CLOUD_SHADE = vec3(0.62, 0.7, 0.86);
const vec3 CLOUD_LIGHT = vec3(2.9, 2.25, 1.6);

float cloud_density(vec2 point, int octaves) {
    float sum = 0.0;
    float weight = 0.5;
    for (int octave = 0; octave < octaves; octave++) {
        sum += weight * (value_noise(point).x - 0.5);
        point = NEXT_OCTAVE * point + 3.1;
        weight *= 0.55;
    }
    return sum;
}

void main() {
    vec3 direction = normalize(v_direction);
    float up = max(direction.y, 0.0);
    vec3 haze = haze_light(direction);
    float sunward = saturate(dot(direction, frame.to_sun));
    vec3 light = mix(ZENITH, haze, exp(-7.5 * up));
    light += SUN_LIGHT * (0.16 * pow(sunward, 10.0) + 0.6 * pow(sunward, 200.0));
    light += SUN_LIGHT * 8.0 * smoothstep(0.9997, 0.9999, sunward);

    /* A layer of cloud on a dome, lit where it thins towards the sun and towards its top. */
    vec2 point = 1.5 * direction.xz / (up + 0.16) + vec2(40.0, 17.0);
    point.x -= 0.5 * sin(0.01 * frame.seconds);
    float density = cloud_density(point, 7);
    vec2 lightward = 0.16 * frame.to_sun.xz - 0.22 * direction.xz;
    float lit = saturate(0.55 + 3.0 * (density - cloud_density(point + lightward, 4)) - 1.6 * density);
    float cover = smoothstep(0.0, 0.2, density) * smoothstep(0.015, 0.1, up);
    light = mix(light, mix(mix(CLOUD_SHADE, CLOUD_LIGHT, lit * lit), haze, exp(-12.0 * up)), 0.92 * cover);

    show(light);
    o_color.rgb += (pixel_noise(gl_FragCoord.xy) - 0.5) / 255.0;
}
