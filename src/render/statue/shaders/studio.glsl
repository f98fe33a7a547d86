/* The light round the statue: a key, two rims from behind, a dim fill, and what a polish mirrors. */
#include "render/statue/shaders/uniforms.glsl"
#include "render/shaders/lighting.glsl"

const float KEY_POWER = 2.6;
const float RIM_POWER = 2.4;
const float WEAK_RIM_POWER = 0.7;

/* The camera is balanced part of the way to the key light, as a photographer's would be: warm light
 * on warm stone would otherwise read as skin. */
const vec3 WHITE_BALANCE = vec3(0.955, 1.02, 1.12);

/* Directions are written for a key light on the left, and change sides with it. */
vec3 sided(vec3 direction) {
    return vec3(direction.x * key_side, direction.yz);
}

vec3 to_rim() {
    return sided(vec3(0.74, 0.36, -0.568));
}

vec3 to_weak_rim() {
    return sided(vec3(-0.7, 0.37, -0.611));
}

/* Dim light from all round, most of it from above and from the side that the key light leaves. */
vec3 ambient(vec3 direction) {
    float towards_fill = dot(sided(direction), vec3(0.3, 0.32, 0.3));
    return fill_color * (0.72 + towards_fill);
}

/* A round light, as a spherical Gaussian, seen at `cosine` from its middle. Blur spreads it without
 * adding any. */
float lobe(float cosine, float spread, float blur) {
    float sharpness = 1.0 / (spread + blur);
    return exp2(cosine * sharpness - sharpness) * sharpness * spread;
}

/* What a dull polish mirrors along `ray`, where the key light reaches it by the share `lit`: a soft
 * box, a card across from it, a skylight and the rims. They draw the form of dark stone and metal. */
vec3 soft_surroundings(vec3 ray, float roughness, float lit) {
    float alpha = roughness * roughness;
    float blur = 2.6 * alpha * alpha;
    float on_key = dot(ray, to_key);
    float key = 75.0 * lobe(on_key, 0.009, blur) + 1.2 * lobe(on_key, 0.3, blur);
    float cards = lobe(dot(sided(ray), vec3(0.5, 0.05, 0.865)), 0.06, blur) +
                  0.6 * lobe(dot(ray.yz, vec2(0.94, 0.341)), 0.1, blur);
    /* Dark stone has only these to show it, and is given more of them. */
    cards *= mix(58.0, 10.0, translucency);
    return 2.0 * ambient(ray) + key_color * (lit * key) + (fill_color + 0.02) * cards +
           rim_color * (7.0 * lobe(dot(ray, to_rim()), 0.04, blur));
}

float blur_of(float roughness) {
    return 0.012 + 1.6 * roughness * roughness;
}

/* A rectangle of light towards `centre`, `size` half-radians wide and tall. */
float panel(vec3 ray, vec3 centre, vec2 size, float blur) {
    vec3 right = normalize(vec3(centre.z, 0.0, -centre.x));
    vec2 place = abs(vec2(dot(ray, right), dot(ray, cross(centre, right))));
    vec3 edges = smoothstep(-blur, blur, vec3(size - place, -size.x - place.x));
    return (edges.x - edges.z) * edges.y * smoothstep(0.0, 0.3, dot(ray, centre));
}

/* What only a mirror shows: strips, each brighter at one end, so that reflections are narrow and
 * never flat. Some scoop of each inlay glints, whichever way the inlay faces. */
vec3 glints(vec3 ray, float roughness, float lit) {
    float blur = blur_of(roughness);
    vec3 light = key_color * (22.0 * lit * panel(ray, to_key, vec2(0.05, 0.3), blur));
    /* The ray changes sides rather than the strips, whose axes then stay constants. */
    ray.x *= key_side < 0.0 ? -1.0 : 1.0;
    light += key_color * (9.0 * panel(ray, vec3(0.12, 0.33, 0.936), vec2(0.016, 0.6), blur));
    light += (rim_color + 0.8) * (5.0 * panel(ray, vec3(0.72, 0.22, 0.658), vec2(0.05, 0.6), blur));
    light += 6.0 * panel(ray, vec3(-0.46, -0.12, 0.88), vec2(0.025, 0.45), blur);
    return light * saturate(0.5 + ray.y);
}
