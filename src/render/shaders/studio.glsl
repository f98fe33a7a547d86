/* The light round the statue: a warm key, two cool rims, and soft panels for it to mirror. */
#include "render/shaders/statue_uniforms.glsl"
#include "render/shaders/lighting.glsl"

const float KEY_POWER = 2.3;
const vec3 TO_RIM = vec3(0.634, 0.444, -0.634);
const float RIM_POWER = 2.6;
const vec3 TO_WEAK_RIM = vec3(-0.743, 0.371, -0.557);
const float WEAK_RIM_POWER = 1.0;

/* A rectangle of light towards `centre`, `size` half-radians wide and tall. Blur spreads its light
 * without adding any. */
float panel(vec3 ray, vec3 centre, vec2 size, float blur) {
    vec3 right = normalize(vec3(centre.z, 0.0, -centre.x));
    vec2 place = abs(vec2(dot(ray, right), dot(ray, cross(centre, right))));
    vec2 cover = smoothstep(-blur, blur, size - place) - smoothstep(-blur, blur, -size - place);
    return cover.x * cover.y * smoothstep(0.0, 0.3, dot(ray, centre));
}

/* Dim light from all round. A light page is a bright room, and fills the shadows more. */
vec3 room(vec3 direction) {
    vec3 below = vec3(0.028, 0.024, 0.021);
    vec3 above = vec3(0.062, 0.069, 0.086);
    float towards_front = 0.75 + 0.25 * direction.z + 0.2 * direction.x;
    return mix(below, above, 0.5 + 0.5 * direction.y) * towards_front * mix(1.0, 2.6, lightness);
}

/* What a surface mirrors along `ray`, where the key light reaches it by the share `lit`. */
vec3 surroundings(vec3 ray, float roughness, float lit) {
    float blur = 0.012 + 1.6 * roughness * roughness;
    vec3 light = room(ray);
    light += key_color * 7.0 * lit * panel(ray, to_key, vec2(0.3, 0.22), blur);
    light += rim_color * 4.5 * panel(ray, vec3(0.86, 0.28, 0.43), vec2(0.07, 0.6), blur);
    light += rim_color * 1.6 * panel(ray, vec3(-0.93, -0.05, 0.37), vec2(0.06, 0.5), blur);
    return light;
}
