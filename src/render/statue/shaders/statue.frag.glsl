#include "render/statue/shaders/inlay.glsl"
#include "render/statue/shaders/marble.glsl"
#include "render/shaders/quaternion.glsl"
#include "render/shaders/shadow.glsl"
#include "render/statue/shaders/studio.glsl"
#include "render/shaders/tone.glsl"

uniform sampler2DShadow shadow_map;

in vec3 v_position;
in vec3 v_rest;
in vec4 v_turn;
centroid in vec3 v_rest_normal;
centroid in vec4 v_diffuse;
centroid in vec4 v_specular;
in float v_head;

out vec4 color;

const float PENUMBRA = 0.0055;
const float MARKING_DEPTH = 2.2;

float key_shadow(vec3 normal) {
    float facing = dot(normal, to_key);
    if (facing < -0.1)
        return 0.0;
    vec3 outside = v_position + normal * 0.003 + to_key * 0.0015;
    vec3 place = (to_shadow * vec4(outside, 1.0)).xyz * 0.5 + 0.5;
    vec2 tilt = (mat3(to_shadow) * normal).xy / (2.0 * shadow_scale * max(facing, 0.3));
    return soft_shadow(shadow_map, place, tilt, PENUMBRA * shadow_scale, 18, 0.0);
}

vec3 lit_stone(Surface surface, vec3 ground, vec3 normal, vec3 to_eye, float lit) {
    vec3 key = key_color * v_diffuse.a * lit;
    float facing = saturate(dot(normal, to_key));
    vec3 diffuse = v_diffuse.rgb + key * facing * mix(0.29, 0.72, facing);
    float key_highlight = highlight(normal, to_eye, to_key, clamp(surface.roughness, 0.2, 0.9));
    vec3 specular = v_specular.rgb + key * STONE_REFLECTANCE * 1.6 * key_highlight;

    /* The tone curve flattens what is bright, and would wash the markings out of lit stone. They are
     * deepened by as much: this is a multiplication after a curve x / (1 + x), carried back through it. */
    diffuse *= stone_color * ground;
    vec3 markings = surface.color / ground;
    diffuse *= markings / (1.0 + MARKING_DEPTH * diffuse * max(1.0 - markings, 0.0));
    return diffuse + specular * (1.0 - surface.vein);
}

/* Glass or metal, under a clear coat. */
vec3 lit_inlay(Spot spot, float glassy, vec3 to_eye, float lit) {
    const float COAT_ROUGHNESS = 0.03;
    const vec3 COAT_REFLECTANCE = vec3(0.08);
    Scoop scoop = scoop_at(spot.place, spot.pixel_size);
    vec2 tilt = scoop.tilt * mix(1.0, 0.6, inlay_metal);
    vec3 normal = turned(v_turn, normalize(spot.normal + vec3(tilt, 0.0)));
    vec3 ray = reflect(-to_eye, normal);
    float seen = dot(normal, to_eye);

    /* Where the normal turns much within one pixel, a sharp reflection would break into dots. */
    float blur = 0.4 * scoop.turning;
    float roughness = sqrt(mix(0.08 * 0.08, 0.33 * 0.33, inlay_metal) + blur);
    vec3 reflectance = mix(vec3(0.01), inlay_color, inlay_metal);
    vec3 diffuse = ambient(normal) + key_color * v_diffuse.a * saturate(dot(normal, to_key)) * lit;
    vec3 body = inlay_color * diffuse * mix(1.0, 0.12, inlay_metal);
    body += surroundings(ray, roughness, lit) * fresnel(reflectance, seen) * (1.0 + inlay_metal);

    vec3 coat = fresnel(COAT_REFLECTANCE, seen);
    float coat_roughness = sqrt(COAT_ROUGHNESS * COAT_ROUGHNESS + blur);
    vec3 mirrored = surroundings(ray, coat_roughness, lit) + glints(ray, coat_roughness);
    float exposed = v_specular.a * mix(mix(0.1, 0.85, inlay_metal), 1.0, glassy);
    /* Both sides darken into a ridge, which hides its steps. */
    exposed *= 1.0 - 0.3 * scoop.ridge;
    return (body * (1.0 - coat) + mirrored * coat) * exposed;
}

void main() {
    Spot spot = spot_at(v_rest, normalize(v_rest_normal), dFdx(v_rest), dFdy(v_rest));
    vec3 ground = ground_color();
    Surface surface = marble_at(spot, v_head, ground);
    vec3 to_eye = normalize(eye - v_position);
    float lit = key_shadow(turned(v_turn, spot.normal));
    vec3 light = lit_stone(surface, ground, turned(v_turn, surface.normal), to_eye, lit);

    /* The two materials mix as the eye sees them, or the bright one would eat into the dark. */
    if (surface.inlay > 0.0) {
        vec3 inlay = lit_inlay(spot, surface.glassy, to_eye, lit);
        light = mix(sqrt(light), sqrt(inlay), surface.inlay * (1.5 - 0.5 * surface.inlay));
        light *= light;
    }
    float alpha = fade_height > 0.0 ? smoothstep(0.25 * fade_height, fade_height, v_rest.y) : 1.0;
    color = to_screen(light * WHITE_BALANCE, alpha);
}
