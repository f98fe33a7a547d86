/* Gathers the light that varies slowly. The figure's triangles are a few pixels across, so light
 * found for each vertex looks the same as light found for each pixel, at a tenth of the cost. */
#include "render/shaders/shadow.glsl"
#include "render/statue/shaders/studio.glsl"

/* How far light travels under the surface. Red travels farthest. */
const float SCATTER = 0.016;
const vec3 SCATTERED = vec3(1.0, 0.89, 0.76);

struct Gathered {
    vec4 diffuse; /* the soft light that the stone takes in, then the key light's strength */
    vec2 shade;   /* ambient occlusion and cavity */
};

/* The share of the key light that falls on the stone round about. */
float light_nearby(vec3 place, vec3 outward) {
    vec3 outside = place + (0.5 * outward + to_key) * SCATTER;
    vec3 in_map = (to_shadow * vec4(outside, 1.0)).xyz * 0.5 + 0.5;
    return soft_shadow(in_map, vec2(0.0), SCATTER * shadow_scale, 10, 0.0);
}

/* The key light is a wide spot on the face and chest, so the figure sinks into shade below. */
float key_strength(vec3 place) {
    float off_centre = length(cross(place - vec3(0.0, 0.76, 0.1), to_key));
    return KEY_POWER * mix(1.0, 0.55, smoothstep(0.12, 0.6, off_centre));
}

/* The rim lights cast no shadows, so they are kept out of folds and off the front of the face,
 * which the head would shade. */
float rim_reach(vec3 place, vec4 baked) {
    float face = baked.b * smoothstep(-0.065, -0.02, (place.z - face_depth) / max(body_scale, 0.1));
    return smoothstep(0.6, 1.0, baked.r) * (1.0 - face);
}

/* Light that enters the stone, wanders, and comes out nearby: it softens the edge of each shadow
 * with a warm glow, and shines through what is thin. */
vec3 scattered_light(vec3 outward, vec3 to_eye, float key, float nearby, float thickness) {
    float wrapped = saturate((dot(outward, to_key) + 0.45) / 1.45);
    float thin = 1.0 - smoothstep(0.0, 0.3, thickness);
    float backlit = saturate(dot(-to_eye, to_rim()));
    vec3 near = key_color * key * wrapped * mix(0.12, 1.0, nearby);
    vec3 through = thin * thin * (key_color * nearby + rim_color * backlit);
    return translucency * SCATTERED * (0.065 * near + 0.12 * through);
}

/* `baked` is the mesh's shade: occlusion, thickness, head weight and cavity. */
Gathered gather_light(vec3 place, vec3 outward, vec4 baked) {
    vec3 to_eye = normalize(eye - place);
    float cavity = carving * clamp((baked.a * 255.0 - 128.0) / 24.0, -1.0, 1.0);
    float ao = baked.r * (1.0 + 0.4 * min(cavity, 0.0));
    float key = key_strength(place);
    float nearby = light_nearby(place, outward);

    /* White stone throws most of its light back into its own folds, which keeps them from going
     * grey. Jimenez et al., "Practical Realtime Strategies for Accurate Indirect Occlusion". */
    vec3 bounced = ao / (1.0 - 0.45 * translucency * SCATTERED * (1.0 - ao));
    vec3 diffuse = mix(3.2, 1.9, translucency) * ambient(outward) * bounced;
    diffuse += scattered_light(outward, to_eye, key, nearby, baked.g);
    /* Lit stone lights what faces down at it: the chin and brow most of all. */
    diffuse += key_color * key * 0.022 * saturate(0.3 - outward.y) * mix(0.7, 1.0, baked.b);
    diffuse *= bounced;
    diffuse += rim_color / WHITE_BALANCE * rim_reach(place, baked) *
               (RIM_POWER * saturate(dot(outward, to_rim())) +
                WEAK_RIM_POWER * saturate(dot(outward, to_weak_rim())));
    return Gathered(vec4(diffuse, key * mix(0.35, 1.0, ao)), vec2(ao, cavity));
}
