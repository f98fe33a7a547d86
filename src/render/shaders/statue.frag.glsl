#include "render/shaders/marble.glsl"
#include "render/shaders/quaternion.glsl"
#include "render/shaders/shadow.glsl"
#include "render/shaders/studio.glsl"
#include "render/shaders/tone.glsl"

uniform sampler2DShadow shadow_map;

in vec3 v_position;
in vec3 v_rest;
centroid in vec3 v_rest_normal;
centroid in vec3 v_light;
in vec4 v_turn;

out vec4 color;

const float PENUMBRA = 0.006;
const vec3 STONE_REFLECTANCE = vec3(0.05);
/* Red light travels farthest in the stone. */
const vec3 SCATTERED = vec3(1.0, 0.8, 0.6);

float key_shadow(vec3 normal) {
    float facing = dot(normal, to_key);
    if (facing < -0.1)
        return 0.0;
    vec3 outside = v_position + normal * 0.0022 + to_key * 0.0015;
    vec3 place = (to_shadow * vec4(outside, 1.0)).xyz * 0.5 + 0.5;
    vec3 in_map = normalize(mat3(to_shadow) * normal);
    vec2 tilt = in_map.xy / max(-in_map.z, 0.3);
    float turn = pixel_noise(gl_FragCoord.xy);
    return soft_shadow(shadow_map, place, tilt, PENUMBRA * shadow_scale, 14, turn);
}

/* Light that enters the stone, wanders, and comes out nearby: it softens the edge of each shadow
 * with a warm glow, and shines through what is thin. */
vec3 scattered_light(vec3 normal, vec3 to_eye) {
    float wrapped = saturate((dot(normal, to_key) + 0.55) / 1.55);
    float thin = 1.0 - smoothstep(0.0, 0.35, v_light.y);
    float backlit = saturate(dot(-to_eye, TO_RIM));
    vec3 near = key_color * KEY_POWER * wrapped * wrapped * mix(0.12, 1.0, v_light.z);
    vec3 through = thin * thin * (key_color * v_light.z + rim_color * backlit);
    return SCATTERED * (0.22 * near + 0.22 * through * SCATTERED);
}

vec3 lit_stone(Surface surface, vec3 smooth_normal, vec3 to_eye, float lit) {
    vec3 normal = turned(v_turn, surface.normal);
    float openness = v_light.x;
    float rim_reach = smoothstep(0.45, 0.95, openness);

    /* White stone throws most of its light back into its own folds, which keeps them from going
     * grey. Jimenez et al., "Practical Realtime Strategies for Accurate Indirect Occlusion". */
    vec3 bounced = openness / (1.0 - 0.55 * surface.color * SCATTERED * (1.0 - openness));
    vec3 diffuse = room(normal) * bounced * bounced * 1.6;
    diffuse += key_color * KEY_POWER * 0.72 * saturate(dot(normal, to_key)) * lit *
               mix(0.55, 1.0, openness);
    diffuse += scattered_light(smooth_normal, to_eye) * bounced;
    diffuse += rim_color * rim_reach * (RIM_POWER * saturate(dot(normal, TO_RIM)) +
                                        WEAK_RIM_POWER * saturate(dot(normal, TO_WEAK_RIM))) * 0.6;

    float roughness = clamp(surface.roughness, 0.16, 0.9);
    float seen = saturate(dot(normal, to_eye));
    vec3 gloss = surroundings(reflect(-to_eye, normal), roughness, lit) * openness * openness *
                 mirrored_share(STONE_REFLECTANCE, roughness, seen);
    gloss += key_color * KEY_POWER * 0.5 * STONE_REFLECTANCE * lit *
             highlight(normal, to_eye, to_key, roughness + 0.1);
    gloss += rim_color * RIM_POWER * 0.1 * rim_reach *
             highlight(normal, to_eye, TO_RIM, roughness + 0.2);
    return surface.color * diffuse + gloss;
}

/* Glass or metal, under a clear coat. */
vec3 lit_inlay(Spot spot, vec3 to_eye, float lit) {
    const float COAT_ROUGHNESS = 0.03;
    vec3 normal = turned(v_turn, inlay_normal(spot));
    vec3 ray = reflect(-to_eye, normal);
    float seen = dot(normal, to_eye);
    float roughness = mix(0.2, 0.42, inlay_metal);
    vec3 reflectance = mix(vec3(0.03), inlay_color, inlay_metal);

    vec3 matt = room(normal) + key_color * KEY_POWER * saturate(dot(normal, to_key)) * lit;
    vec3 body = inlay_color * matt * mix(1.0, 0.2, inlay_metal);
    body += surroundings(ray, roughness, lit) * fresnel(reflectance, seen) *
            mix(0.5, 1.0, inlay_metal);
    vec3 coat = fresnel(vec3(0.07), seen);
    return (body * (1.0 - coat) + surroundings(ray, COAT_ROUGHNESS, lit) * coat) * v_light.x;
}

void main() {
    Spot spot = Spot(v_rest, normalize(v_rest_normal), dFdx(v_rest), dFdy(v_rest));
    Surface surface = marble_at(spot);
    vec3 smooth_normal = turned(v_turn, spot.normal);
    vec3 to_eye = normalize(eye - v_position);
    float lit = key_shadow(smooth_normal);

    /* The two materials mix as the eye sees them, or the bright one would eat into the dark. */
    float alpha = fade_height > 0.0 ? smoothstep(0.12 * fade_height, fade_height, v_rest.y) : 1.0;
    color = vec4(0.0);
    if (surface.inlay < 1.0)
        color = to_screen(lit_stone(surface, smooth_normal, to_eye, lit), 1.0);
    if (surface.inlay > 0.0)
        color = mix(color, to_screen(lit_inlay(spot, to_eye, lit), 1.0), surface.inlay);
    color *= alpha;
}
