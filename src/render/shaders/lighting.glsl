/* The parts of a physically based material, after Karis, "Real Shading in Unreal Engine 4". */
#include "base/c_glsl.glsl"
#include "base/bump.glsl"

const float PI = 3.14159265;

float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

/* Schlick's approximation. */
vec3 fresnel(vec3 reflectance, float cosine) {
    float away = 1.0 - saturate(cosine);
    float squared = away * away;
    return reflectance + (1.0 - reflectance) * squared * squared * away;
}

/* GGX with Hammon's visibility, times the light's cosine, without the Fresnel term. A light's colour
 * is what a white surface facing it shows, which cancels the usual division by pi. */
float highlight(vec3 normal, vec3 to_eye, vec3 to_light, float roughness) {
    float alpha = roughness * roughness;
    float lit = saturate(dot(normal, to_light));
    float seen = max(dot(normal, to_eye), 0.001);
    float aligned = saturate(dot(normal, normalize(to_eye + to_light)));
    float spread = alpha / (1.0 + aligned * aligned * (alpha * alpha - 1.0) + 1e-7);
    float visibility = 0.5 / mix(2.0 * lit * seen, lit + seen, alpha);
    return spread * spread * visibility * lit;
}

/* The share of its surroundings that a surface mirrors: Karis's fit for mobile devices. */
vec3 mirrored_share(vec3 reflectance, float roughness, float seen) {
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float grazing = min(fit.x * fit.x, exp2(-9.28 * seen)) * fit.x + fit.y;
    vec2 terms = vec2(-1.04, 1.04) * grazing + fit.zw;
    return reflectance * terms.x + terms.y;
}
