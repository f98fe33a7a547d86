#include "render/shaders/inlay.glsl"
#include "render/shaders/marble.glsl"
#include "render/shaders/quaternion.glsl"
#include "render/shaders/shadow.glsl"
#include "render/shaders/studio.glsl"
#include "render/shaders/tone.glsl"

uniform sampler2DShadow shadow_map;

in vec3 v_position;
in vec3 v_rest;
centroid in vec3 v_rest_normal;
centroid in vec4 v_light;
in vec4 v_turn;

out vec4 color;

const float PENUMBRA = 0.007;
const vec3 STONE_REFLECTANCE = vec3(0.05);
/* Red light travels farthest in the stone. */
const vec3 SCATTERED = vec3(1.0, 0.93, 0.84);

float key_shadow(vec3 normal) {
    float facing = dot(normal, to_key);
    if (facing < -0.1)
        return 0.0;
    vec3 outside = v_position + normal * 0.0022 + to_key * 0.0015;
    vec3 place = (to_shadow * vec4(outside, 1.0)).xyz * 0.5 + 0.5;
    vec3 in_map = normalize(mat3(to_shadow) * normal);
    vec2 tilt = in_map.xy / max(-in_map.z, 0.3);
    return soft_shadow(shadow_map, place, tilt, PENUMBRA * shadow_scale, 16, 0.0);
}

/* The key light is a wide spot on the face and chest, so the figure sinks into shade below. */
vec3 key_light() {
    float off_centre = length(cross(v_position - vec3(-0.05, 0.68, 0.1), to_key));
    return key_color * KEY_POWER * mix(1.0, 0.55, smoothstep(0.12, 0.55, off_centre));
}

/* Light that enters the stone, wanders, and comes out nearby: it softens the edge of each shadow
 * with a warm glow, and shines through what is thin. */
vec3 scattered_light(vec3 normal, vec3 to_eye, vec3 key) {
    float wrapped = saturate((dot(normal, to_key) + 0.7) / 1.7);
    float thin = 1.0 - smoothstep(0.0, 0.35, v_light.y);
    float backlit = saturate(dot(-to_eye, TO_RIM));
    vec3 near = key * wrapped * mix(0.2, 1.0, v_light.z);
    vec3 through = thin * thin * (key_color * v_light.z + rim_color * backlit);
    return SCATTERED * (0.12 * near + 0.5 * through * SCATTERED);
}

/* The rim lights cast no shadows, so they are kept out of folds and off the middle of the face,
 * which the head would shade. */
float rim_reach_here() {
    vec3 from_neck = (v_rest - neck_pivot) / max(body_scale, 0.1);
    float face = v_light.w * smoothstep(0.04, 0.1, from_neck.z);
    float aside = smoothstep(0.035, 0.085, abs(from_neck.x));
    return smoothstep(0.5, 1.0, v_light.x) * mix(1.0, aside, face);
}

vec3 lit_stone(Surface surface, vec3 smooth_normal, vec3 to_eye, float lit) {
    vec3 normal = turned(v_turn, surface.normal);
    vec3 key = key_light();
    float openness = v_light.x;
    float rim_reach = rim_reach_here();

    /* White stone throws most of its light back into its own folds, which keeps them from going
     * grey. Jimenez et al., "Practical Realtime Strategies for Accurate Indirect Occlusion". */
    vec3 bounced = openness / (1.0 - 0.7 * surface.color * SCATTERED * (1.0 - openness));
    float facing = saturate(dot(normal, to_key));
    vec3 diffuse = room(normal) * bounced * bounced * 2.0;
    diffuse += key * 0.72 * facing * mix(0.4, 1.0, facing) * lit * mix(0.3, 1.0, openness);
    diffuse += scattered_light(smooth_normal, to_eye, key) * bounced;
    float rims = RIM_POWER * saturate(dot(normal, TO_RIM)) +
                 WEAK_RIM_POWER * saturate(dot(normal, TO_WEAK_RIM));
    diffuse += sqrt(rim_color) / WHITE_BALANCE * rim_reach * rims * 0.55;

    float roughness = clamp(surface.roughness, 0.2, 0.9);
    float seen = saturate(dot(normal, to_eye));
    vec3 gloss = surroundings(reflect(-to_eye, normal), roughness, lit) * openness *
                 mirrored_share(STONE_REFLECTANCE, roughness, seen) * mix(0.15, 1.0, v_light.z);
    gloss += key * STONE_REFLECTANCE * lit * highlight(normal, to_eye, to_key, roughness);
    gloss += rim_color * RIM_POWER * 0.05 * rim_reach *
             highlight(normal, to_eye, TO_RIM, roughness + 0.2);

    /* White stone would melt into a white page, so there it darkens towards its outline. */
    float outline = 1.0 - saturate(dot(smooth_normal, to_eye));
    float exposure = 1.0 - lightness * (0.15 + 0.6 * outline * outline);
    return (surface.color * diffuse + gloss * (1.0 - surface.vein)) * exposure;
}

/* Glass or metal, under a clear coat. */
vec3 lit_inlay(Spot spot, float glassy, vec3 to_eye, float lit) {
    const float COAT_ROUGHNESS = 0.03;
    const vec3 COAT_REFLECTANCE = vec3(0.08);
    float turning;
    vec2 tilt = inlay_tilt(spot.place, max(length(spot.across), length(spot.up)), turning);
    vec3 normal = turned(v_turn, normalize(spot.normal + vec3(tilt, 0.0)));
    vec3 ray = reflect(-to_eye, normal);
    float seen = dot(normal, to_eye);

    /* Where the normal turns much within one pixel, a sharp reflection would break into dots. */
    float blur = 0.3 * turning;
    float roughness = sqrt(mix(0.08 * 0.08, 0.4 * 0.4, inlay_metal) + blur);
    vec3 reflectance = mix(vec3(0.02), inlay_color, inlay_metal);
    vec3 matt = room(normal) + key_light() * saturate(dot(normal, to_key)) * lit;
    vec3 body = inlay_color * matt * mix(1.0, 0.25, inlay_metal);
    body += surroundings(ray, roughness, lit) * fresnel(reflectance, seen);

    vec3 coat = fresnel(COAT_REFLECTANCE, seen);
    vec3 mirrored = surroundings(ray, sqrt(COAT_ROUGHNESS * COAT_ROUGHNESS + blur), lit);
    float exposed = v_light.x * mix(mix(0.1, 0.6, inlay_metal), 1.0, glassy);
    return (body * (1.0 - coat) + mirrored * coat) * exposed;
}

void main() {
    Spot spot = Spot(v_rest, normalize(v_rest_normal), dFdx(v_rest), dFdy(v_rest));
    Surface surface = marble_at(spot, v_light.w);
    vec3 smooth_normal = turned(v_turn, spot.normal);
    vec3 to_eye = normalize(eye - v_position);
    float lit = key_shadow(smooth_normal);

    /* The two materials mix as the eye sees them, or the bright one would eat into the dark. */
    float alpha = fade_height > 0.0 ? smoothstep(0.25 * fade_height, fade_height, v_rest.y) : 1.0;
    color = vec4(0.0);
    if (surface.inlay < 1.0)
        color = to_screen(lit_stone(surface, smooth_normal, to_eye, lit) * WHITE_BALANCE, 1.0);
    if (surface.inlay > 0.0)
        color = mix(color, to_screen(lit_inlay(spot, surface.glassy, to_eye, lit) * WHITE_BALANCE, 1.0), surface.inlay);
    color *= alpha;
}
