/* The light round the statue: a key, two rims from behind, a dim fill, and what a polish mirrors. */
#include "render/statue/shaders/uniforms.glsl"
#include "render/shaders/lighting.glsl"

const float KEY_POWER = 2.6;
const float RIM_POWER = 1.9;
const float WEAK_RIM_POWER = 0.5;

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
    cards *= mix(50.0, 10.0, translucency);
    return 2.0 * ambient(ray) + key_color * (lit * key) + (fill_color + 0.02) * cards +
           rim_color * (mix(10.0, 1.0, translucency) * lobe(dot(ray, to_rim()), 0.04, blur));
}

/* What only a mirror shows: a row of slanting soft boxes, so that one is seen whichever way a wound
 * faces. Each is a tapering strip in a wide sheen. With no sheen, the glass would look like a hole. */
vec3 glints(vec3 normal, vec3 to_eye, float roughness, float lit) {
    float blur = 0.015 + 2.0 * roughness * roughness;
    vec3 tilt = sided(normal - to_eye);
    float across = abs(fract(2.2 * tilt.x - 1.0 * tilt.y + 0.45) - 0.5);
    float width = 0.018 + 0.021 * sin(19.0 * tilt.y + 7.0 * tilt.x);
    float sliver = saturate((width - across) / blur + 0.5) - saturate((-width - across) / blur + 0.5);
    float box = 65.0 * max(width, 0.0) * sliver + 0.06 + 0.34 * exp2(-10.0 * across);
    return mix(key_color, rim_color + 0.1, 0.15) * ((4.4 + lit) * box);
}
