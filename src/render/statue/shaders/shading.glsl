/* Lights a point of the surface, whatever the stone and the inlay. */
#include "render/statue/shaders/surface.glsl"
#include "render/shaders/quaternion.glsl"
#include "render/statue/shaders/studio.glsl"

/* The light at a pixel. `diffuse` and `shade` are what the vertices gathered. */
struct Light {
    vec4 turn; /* from the figure at rest to its pose */
    vec3 to_eye;
    float lit; /* the share of the key light that no shadow takes */
    vec4 diffuse;
    vec2 shade;
};

vec3 lit_stone(Surface surface, vec3 ground, Light light) {
    float ao = light.shade.x;
    quarry_finish finish = finish_of(surface, ground, ao, light.shade.y);

    vec3 normal = turned(light.turn, surface.normal);
    float facing = saturate(dot(normal, to_key));
    /* A rough face sends more light back at a slant, where a polish turns it away. */
    float taken = facing * mix(0.39 + 0.42 * facing * facing * facing, 0.9, finish.roughness * finish.roughness);
    vec3 diffuse = light.diffuse.rgb + key_color * (light.diffuse.a * light.lit * taken);
    if (inlay_glow > 0.0)
        diffuse += ember_light() * surface.glow;
    diffuse *= deepened(finish.color, ground, diffuse);

    vec3 reflectance = mix(vec3(0.045), finish.color, finish.metal);
    vec3 ray = reflect(-light.to_eye, normal);
    float key_seen = light.lit * light.diffuse.a / KEY_POWER;
    vec3 mirrored = soft_surroundings(ray, finish.roughness, key_seen) * ao *
                    mirrored_share(reflectance, finish.roughness, saturate(dot(normal, light.to_eye)));
    return diffuse * (1.0 - 0.93 * finish.metal) + mirrored * (1.0 - surface.vein);
}

/* White stone would melt into a white page, so there it darkens towards its outline. */
float dimming(Spot spot, Light light) {
    float unseen = 1.0 - saturate(dot(turned(light.turn, spot.normal), light.to_eye));
    return 1.0 - lightness * translucency * (0.1 + 0.55 * unseen * unseen);
}

/* Its shadows keep their colour, since gold lights its own hollows. A wide core needs dark faces
 * and bright edges too, or it would look like butter. */
vec3 lit_gold(Gold gold, Light light, float glassy) {
    vec3 normal = turned(light.turn, gold.normal);
    vec3 mirrored = soft_surroundings(reflect(-light.to_eye, normal), gold.roughness, light.lit);
    vec3 bounced = light.diffuse.rgb + key_color * light.lit * saturate(dot(normal, to_key));
    if (glassy > 0.0)
        mirrored = mix(mirrored, 0.3 * mirrored + 0.16 * glints(normal, light.to_eye, 0.12, light.lit), glassy);
    return mirrored * fresnel(inlay_color, dot(normal, light.to_eye)) * 0.8 * light.shade.x +
           (0.42 - 0.3 * glassy) * bounced * inlay_color * inlay_color;
}

/* Volcanic glass, or the crust of an ember. */
vec3 lit_glass(Spot spot, Surface surface, Light light) {
    /* Lines lie too deep to show scoops, or to mirror more than a dull mean. They touch many pixels. */
    Scoop scoop = Scoop(surface.inlay_normal, 0.0, 0.0, 0.0);
    if (surface.glassy > 0.0)
        scoop = scoop_at(spot, surface.inlay_normal);
    /* Turned a little to the eye: at a graze the reflections would crowd into noise. */
    vec3 normal = normalize(turned(light.turn, scoop.normal) + 0.35 * light.to_eye);
    vec3 body = inlay_color * (1.0 - inlay_glow) *
                (ambient(normal) + key_color * (light.diffuse.a * saturate(dot(normal, to_key)) * light.lit));

    vec3 mirrored = key_color * (0.2 + 0.4 * light.lit);
    if (surface.glassy > 0.0) {
        /* Where the normal turns much within one pixel, a sharp reflection would break into dots.
         * So would all the walls that damage opens. */
        float roughness = sqrt(0.03 * 0.03 + 0.3 * scoop.turning + 0.12 * damage);
        mirrored = glints(normal, light.to_eye, roughness, light.lit);
    }
    vec3 coat = fresnel(vec3(0.08), dot(normal, light.to_eye)) * (1.0 - 0.8 * inlay_glow);
    /* A ridge is chipped, and catches more light. */
    float exposed = light.shade.x * mix(0.1, 1.0, surface.glassy) * (1.0 + 0.35 * scoop.ridge);
    vec3 color = mix(body, mirrored, coat) * exposed;
    if (inlay_glow > 0.0)
        color += ember_at(spot, scoop, surface.glassy);
    return color;
}

vec3 lit_surface(Spot spot, Surface surface, vec3 ground, Light light) {
    vec3 color = vec3(0.0);
    if (surface.inlay < 1.0)
        color = lit_stone(surface, ground, light);
    if (lightness > 0.0)
        color *= dimming(spot, light);
    /* The two materials mix as the eye sees them, or the bright one would eat into the dark. */
    if (surface.inlay > 0.0) {
        vec3 inlay = inlay_metal > 0.0 ? lit_gold(gold_at(spot, surface.inlay_normal, surface.glassy), light, surface.glassy)
                                       : lit_glass(spot, surface, light);
        color = mix(sqrt(color), sqrt(inlay), surface.inlay * (1.5 - 0.5 * surface.inlay));
        color *= color;
    }
    return color * WHITE_BALANCE * exposure;
}
