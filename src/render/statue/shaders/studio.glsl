/* The light round the statue: a warm key, two cool rims, and soft panels for it to mirror. */
#include "render/statue/shaders/uniforms.glsl"
#include "render/shaders/lighting.glsl"

const float KEY_POWER = 3.7;
const vec3 TO_RIM = vec3(0.74, 0.42, -0.525);
const float RIM_POWER = 2.6;
const vec3 TO_WEAK_RIM = vec3(-0.743, 0.371, -0.557);
const float WEAK_RIM_POWER = 0.9;

const vec3 STONE_REFLECTANCE = vec3(0.05);

float blur_of(float roughness) {
    return 0.012 + 1.6 * roughness * roughness;
}

/* A rectangle of light towards `centre`, `size` half-radians wide and tall. Blur spreads its light
 * without adding any. */
float panel(vec3 ray, vec3 centre, vec2 size, float blur) {
    vec3 right = normalize(vec3(centre.z, 0.0, -centre.x));
    vec2 place = abs(vec2(dot(ray, right), dot(ray, cross(centre, right))));
    vec2 cover = smoothstep(-blur, blur, size - place) - smoothstep(-blur, blur, -size - place);
    return cover.x * cover.y * smoothstep(0.0, 0.3, dot(ray, centre));
}

/* The camera is balanced part of the way to the key light, as a photographer's would be: warm light
 * on warm stone would otherwise read as skin. */
const vec3 WHITE_BALANCE = vec3(0.95, 1.02, 1.15);

/* Dim light from all round. A light page is a bright room, and fills the shadows more. */
vec3 ambient(vec3 direction) {
    vec3 below = vec3(0.042, 0.043, 0.046);
    vec3 above = vec3(0.064, 0.075, 0.092);
    float towards_front = 0.75 + 0.25 * direction.z + 0.15 * direction.x;
    return mix(below, above, 0.5 + 0.5 * direction.y) * towards_front * mix(1.0, 2.6, lightness);
}

/* What a surface mirrors along `ray`, where the key light reaches it by the share `lit`. */
vec3 surroundings(vec3 ray, float roughness, float lit) {
    const vec3 TO_STRIP = vec3(0.72, 0.22, 0.658);
    const vec3 TO_LOW_STRIP = vec3(-0.46, -0.12, 0.88);
    float blur = blur_of(roughness);

    /* A wide glow round the key light gives a dark mirror its form between the panels. */
    float halo = saturate(0.5 + 0.5 * dot(ray, to_key));
    halo *= halo;
    halo *= halo * halo;
    vec3 light = ambient(ray) + key_color * (0.08 + 1.7 * halo * halo) * halo * mix(0.3, 1.0, lit);
    light += (rim_color + 0.5) * 0.4 * smoothstep(0.86, 1.03, dot(ray, TO_STRIP));

    /* Strips, each brighter at one end, so that reflections are narrow and never flat. */
    light += key_color * 26.0 * lit * panel(ray, to_key, vec2(0.05, 0.3), blur);
    light += (rim_color + 1.0) * 4.5 * saturate(0.4 + ray.y) * panel(ray, TO_STRIP, vec2(0.05, 0.6), blur);
    light += 7.0 * saturate(0.6 + ray.y) * panel(ray, TO_LOW_STRIP, vec2(0.025, 0.45), blur);
    return light;
}

/* Two thin tubes that only a mirror shows. With them some scoop of each inlay glints, whichever way
 * the inlay faces. */
vec3 glints(vec3 ray, float roughness) {
    float blur = blur_of(roughness);
    float front = panel(ray, vec3(0.12, 0.33, 0.936), vec2(0.016, 0.6), blur);
    float side = panel(ray, vec3(0.83, 0.55, -0.09), vec2(0.05, 0.5), blur);
    return (key_color * front + rim_color * side) * 11.0 * saturate(0.3 + ray.y);
}
