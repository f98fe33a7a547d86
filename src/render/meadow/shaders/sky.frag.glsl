#include "render/meadow/shaders/meadow.glsl"

in vec3 v_direction;
in vec2 v_place;
out vec4 o_color;

const vec3 ZENITH = vec3(0.1, 0.33, 0.76);
const vec3 CLOUD_SHADE = vec3(0.62, 0.7, 0.86);
const vec3 CLOUD_LIGHT = vec3(2.9, 2.25, 1.6);

float billows(vec2 point) {
    return 0.5 * value_noise(point).x + 0.275 * value_noise(NEXT_OCTAVE * point + 3.1).x - 0.3875;
}

/* Too fine for the creases of plain bilinear filtering to show. */
float wisps(vec2 point) {
    point = NEXT_OCTAVE * (NEXT_OCTAVE * point + 3.1) + 3.6;
    float sum = 0.0;
    for (float weight = 0.15; weight > 0.02; weight *= 0.6) {
        sum += weight * (textureLod(u_noise, point / NOISE_SIZE, 0.0).x - 0.5);
        point = NEXT_OCTAVE * point;
    }
    return sum;
}

/* A layer of cloud on a dome, lit where it thins towards the sun and towards its top. */
vec3 clouded(vec3 sky, vec3 haze, vec3 direction, float clear) {
    vec2 point = 1.5 * direction.xz / (max(direction.y, 0.0) + 0.16) + vec2(40.0, 17.0);
    point.x -= 0.5 * sin(frame.clouds);
    float density = billows(point);
    if (density < -0.1)
        return sky;
    density += wisps(point);
    float lightward = billows(point + 0.16 * frame.to_sun.xz - 0.22 * direction.xz);
    float lit = saturate(0.58 + 1.4 * density - 3.0 * lightward);
    float cover = smoothstep(0.0, 0.2, density) * smoothstep(0.015, 0.1, direction.y);
    vec3 cloud = mix(haze, mix(CLOUD_SHADE, CLOUD_LIGHT, lit * lit), clear);
    return mix(sky, cloud, 0.92 * cover);
}

void main() {
    vec3 direction = normalize(v_direction);
    float thickness = exp(-7.5 * max(direction.y, 0.0));
    vec3 haze = haze_light(direction);
    vec3 light = mix(ZENITH, haze, thickness);
    float sunward = dot(direction, frame.to_sun);
    if (sunward > 0.5)
        light += SUN_LIGHT * (0.16 * pow(sunward, 10.0) + 0.6 * pow(sunward, 200.0) +
                              8.0 * smoothstep(0.9997, 0.9999, sunward));
    light = clouded(light, haze, direction, 1.0 - thickness * thickness);
    float dither = (pixel_noise(gl_FragCoord.xy) - 0.5) / 255.0;
    o_color = vec4(displayed(light) * vignette(vec4(v_place, 0.0, 1.0)) + dither, 1.0);
}
