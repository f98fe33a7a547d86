/* Lights a point of the surface, whatever the stone and the inlay. */
#include "base/c_glsl.glsl"
#include "scene/statue_finish.glsl"
#include "render/shaders/quaternion.glsl"
#include "render/statue/shaders/inlay.glsl"
#include "render/statue/shaders/stone.glsl"
#include "render/statue/shaders/studio.glsl"

const float MARKING_DEPTH = 2.0;

/* The light at a pixel. `diffuse` and `shade` are what the vertices gathered. */
struct Light {
    vec4 turn; /* from the figure at rest to its pose */
    vec3 to_eye;
    float lit; /* the share of the key light that no shadow takes */
    vec4 diffuse;
    vec4 shade;
};

/* An ember's light where it meets the stone, pulsing with the breath. */
vec3 ember_light() {
    return inlay_glow * inlay_color * (2.6 + 0.7 * breath);
}

vec3 lit_stone(Surface surface, vec3 ground, Light light) {
    float ao = light.shade.x;
    quarry_finish finish = quarry_finish(stone_color * surface.color, surface.roughness, stone_metal);
    finish = weathered(finish, patina_color, patina, ao, light.shade.y);
    finish = broken(finish, wall_color * mix(surface.color / ground, vec3(1.0), 0.7), surface.wall);

    vec3 normal = turned(light.turn, surface.normal);
    float facing = saturate(dot(normal, to_key));
    /* A rough face sends more light back at a slant, where a polish turns it away. */
    float taken = facing * mix(mix(0.26, 0.82, facing), 0.8, finish.roughness * finish.roughness);
    vec3 diffuse = light.diffuse.rgb + key_color * light.diffuse.a * light.lit * taken;
    diffuse += ember_light() * surface.glow;

    /* The tone curve flattens what is bright, and would wash the markings out of lit stone. They are
     * deepened by as much: this is a multiplication after a curve x / (1 + x), carried back through it. */
    vec3 darker = max(1.0 - finish.color / (stone_color * ground), 0.0);
    diffuse *= finish.color / (1.0 + MARKING_DEPTH * diffuse * ground * darker);

    vec3 reflectance = mix(vec3(0.045), finish.color, finish.metal);
    vec3 ray = reflect(-light.to_eye, normal);
    float key_seen = light.lit * light.diffuse.a / KEY_POWER;
    vec3 mirrored = soft_surroundings(ray, finish.roughness, key_seen) * ao *
                    mirrored_share(reflectance, finish.roughness, saturate(dot(normal, light.to_eye)));
    return (diffuse * (1.0 - 0.93 * finish.metal) + mirrored * (1.0 - surface.vein)) * light.shade.w;
}

/* Cast gold: a smooth swell with a satin polish. Its shadows keep their colour, since gold lights
 * its own hollows. */
vec3 lit_gold(Spot spot, vec3 rest_normal, Light light) {
    vec2 flat_place = spot.place.xy + 0.6 * spot.place.zz;
    vec3 swell = noise3(flat_place * 46.0, 256);
    vec3 peen = noise3(flat_place * 230.0, 256) * saturate(1.0 - 300.0 * spot.pixel_size);
    vec3 normal = turned(light.turn, normalize(rest_normal + 0.13 * swell + 0.035 * peen));
    float roughness = 0.36 + 0.05 * swell.x;
    vec3 mirrored = soft_surroundings(reflect(-light.to_eye, normal), roughness, light.lit);
    vec3 bounced = light.diffuse.rgb + key_color * light.lit * saturate(dot(normal, to_key));
    return mirrored * fresnel(inlay_color, dot(normal, light.to_eye)) * 0.8 * light.shade.x +
           0.42 * bounced * inlay_color * inlay_color;
}

/* Volcanic glass, or the crust of an ember, which is split where its scoops meet. */
vec3 lit_glass(Spot spot, float glassy, Light light) {
    Scoop scoop = scoop_at(spot.place, spot.pixel_size);
    vec3 normal = turned(light.turn, normalize(spot.normal + vec3(scoop.tilt, 0.0)));
    vec3 ray = reflect(-light.to_eye, normal);
    vec3 body = inlay_color * (1.0 - inlay_glow) *
                (ambient(normal) + key_color * light.diffuse.a * saturate(dot(normal, to_key)) * light.lit);

    /* Where the normal turns much within one pixel, a sharp reflection would break into dots. */
    float roughness = sqrt(0.03 * 0.03 + 0.4 * scoop.turning);
    vec3 mirrored = glints(ray, roughness, light.lit) + 0.3 * soft_surroundings(ray, 0.4, light.lit);
    vec3 coat = fresnel(vec3(0.08), dot(normal, light.to_eye)) * (1.0 - 0.8 * inlay_glow);
    /* Both sides darken into a ridge, which hides its steps. */
    float exposed = light.shade.x * mix(0.1, 1.0, glassy) * (1.0 - 0.3 * scoop.ridge);
    vec3 color = mix(body, mirrored, coat) * exposed;
    if (inlay_glow > 0.0) {
        vec3 patches = noise3((spot.place.xy + 0.6 * spot.place.zz) * 38.0, 256);
        float heat = mix(0.7, exp2(-9.0 * scoop.from_ridge) + 0.45 * patches.x + 0.12, glassy);
        heat = max(heat, 0.0);
        /* Hotter is whiter, as well as brighter. */
        color += ember_light() * heat * heat + inlay_glow * vec3(1.0, 0.8, 0.3) * pow(0.9 * heat, 6.0);
    }
    return color;
}

vec3 lit_surface(Spot spot, Surface surface, vec3 ground, Light light) {
    vec3 color = lit_stone(surface, ground, light);
    /* The two materials mix as the eye sees them, or the bright one would eat into the dark. */
    if (surface.inlay > 0.0) {
        vec3 inlay = inlay_metal > 0.0 ? lit_gold(spot, surface.inlay_normal, light)
                                       : lit_glass(spot, surface.glassy, light);
        color = mix(sqrt(color), sqrt(inlay), surface.inlay * (1.5 - 0.5 * surface.inlay));
        color *= color;
    }
    return color * WHITE_BALANCE * exposure;
}
