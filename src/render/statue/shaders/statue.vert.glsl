/* Poses the figure, and gathers all the light that varies slowly. Its triangles are a few pixels
 * across, so light found here looks the same as light found for each pixel, at a tenth of the cost. */
#include "render/statue/shaders/rig.glsl"
#include "render/shaders/shadow.glsl"
#include "render/statue/shaders/studio.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 shade;

uniform sampler2DShadow shadow_map;

out vec3 v_position;
out vec3 v_rest;
out vec4 v_turn;
/* Centroid, or samples at the outline would be shaded by values from beyond their triangle. */
centroid out vec3 v_rest_normal;
centroid out vec4 v_diffuse; /* the soft light that the stone takes in, then the key light's strength */
centroid out vec4 v_specular; /* what the polish mirrors besides the key light, then the ambient occlusion */
out float v_head;

/* How far light travels under the surface. Red travels farthest. */
const float SCATTER = 0.022;
const vec3 SCATTERED = vec3(1.0, 0.9, 0.78);
const float SPECULAR_ROUGHNESS = 0.32;

/* The share of the key light that falls on the stone round about. */
float light_nearby(vec3 outward) {
    vec3 outside = v_position + (0.5 * outward + to_key) * SCATTER;
    vec3 place = (to_shadow * vec4(outside, 1.0)).xyz * 0.5 + 0.5;
    return soft_shadow(shadow_map, place, vec2(0.0), SCATTER * shadow_scale, 12, 0.0);
}

/* The key light is a wide spot on the face and chest, so the figure sinks into shade below. */
float key_strength() {
    float off_centre = length(cross(v_position - vec3(-0.03, 0.72, 0.12), to_key));
    return KEY_POWER * mix(1.0, 0.42, smoothstep(0.1, 0.52, off_centre));
}

/* The rim lights cast no shadows, so they are kept out of folds and off the middle of the face,
 * which the head would shade. */
float rim_reach() {
    vec3 from_neck = (position - neck_pivot) / max(body_scale, 0.1);
    float face = shade.b * smoothstep(0.04, 0.1, from_neck.z);
    float aside = smoothstep(0.035, 0.085, abs(from_neck.x));
    return smoothstep(0.5, 1.0, shade.r) * mix(1.0, aside, face);
}

/* Light that enters the stone, wanders, and comes out nearby: it softens the edge of each shadow
 * with a warm glow, and shines through what is thin. */
vec3 scattered_light(vec3 outward, vec3 to_eye, float key, float nearby) {
    float wrapped = saturate((dot(outward, to_key) + 0.7) / 1.7);
    float thin = 1.0 - smoothstep(0.0, 0.35, shade.g);
    float backlit = saturate(dot(-to_eye, TO_RIM));
    vec3 near = key_color * key * wrapped * mix(0.2, 1.0, nearby);
    vec3 through = thin * thin * (key_color * nearby + rim_color * backlit);
    return SCATTERED * (0.12 * near + 0.5 * through * SCATTERED);
}

void gather_light(vec3 outward) {
    vec3 to_eye = normalize(eye - v_position);
    float ao = shade.r;
    float key = key_strength();
    float nearby = light_nearby(outward);
    vec3 rim = rim_color / WHITE_BALANCE * rim_reach();

    /* White stone throws most of its light back into its own folds, which keeps them from going
     * grey. Jimenez et al., "Practical Realtime Strategies for Accurate Indirect Occlusion". */
    vec3 bounced = ao / (1.0 - 0.6 * stone_color * SCATTERED * (1.0 - ao));
    vec3 diffuse = (2.15 * ambient(outward) * bounced + scattered_light(outward, to_eye, key, nearby)) * bounced;
    diffuse += rim * (RIM_POWER * saturate(dot(outward, TO_RIM)) +
                   WEAK_RIM_POWER * saturate(dot(outward, TO_WEAK_RIM)));

    float seen = saturate(dot(outward, to_eye));
    vec3 specular = surroundings(reflect(-to_eye, outward), SPECULAR_ROUGHNESS, nearby) * ao *
                 mirrored_share(STONE_REFLECTANCE, SPECULAR_ROUGHNESS, seen) * mix(0.15, 1.0, nearby);
    specular += rim * RIM_POWER * 0.09 * highlight(outward, to_eye, TO_RIM, 0.5);

    /* White stone would melt into a white page, so there it darkens towards its outline. */
    float exposure = 1.0 - lightness * (0.15 + 0.6 * (1.0 - seen) * (1.0 - seen));
    v_diffuse = vec4(diffuse, key * mix(0.25, 1.0, ao * ao)) * exposure;
    v_specular = vec4(specular * exposure, ao);
}

void main() {
    v_rest = position;
    v_rest_normal = normal;
    v_head = shade.b;
    v_position = position;
    v_turn = pose(v_position, shade.b);
    gl_Position = to_clip * vec4(v_position, 1.0);
    gather_light(turned(v_turn, normalize(normal)));
}
