#include "render/statue/look.h"

/* The fill light in a dark room, and in the bright one that a light page is. */
#define FILL_ON_DARK 0.036f
#define FILL_ON_LIGHT 0.17f

/* Stops that keep white marble from grey. On a light page it must stay darker than the page. */
#define EXPOSURE_ON_DARK 0.85f
#define EXPOSURE_ON_LIGHT 0.85f

/* The key light's azimuth, in degrees, by which the other lights have changed sides. */
#define SIDE_CHANGE 12.0f

static vec3s to_linear(vec3s color) {
    color = glms_vec3_clamp(color, 0.0f, 1.0f);
    return quarry_vec3(quarry_srgb_to_linear(color.x), quarry_srgb_to_linear(color.y),
                       quarry_srgb_to_linear(color.z));
}

static void set_materials(quarry_statue_uniforms *frame, const quarry_statue_look *look) {
    frame->stone_color = to_linear(look->stone_color);
    frame->vein_color = to_linear(look->vein_color);
    frame->wall_color = glms_vec3_mul(to_linear(look->wall_color), frame->stone_color);
    frame->patina_color = glms_vec3_mul(to_linear(look->patina_color), frame->stone_color);
    frame->patina = look->patina;
    frame->stone_metal = look->stone_metal;
    frame->translucency = look->translucency;
    frame->carving = look->carving;
    frame->inlay_color = to_linear(look->inlay_color);
    frame->inlay_metal = look->inlay_metal;
    frame->inlay_glow = look->inlay_glow;
    frame->seam_width = look->seam_width;
    frame->fade_height = look->fade_height;
    frame->vein_scale = look->vein_scale;
    frame->front_veins = look->front_veins;
    frame->sharp_veins = look->sharp_veins;
    frame->sharp_masks = look->sharp_masks;
}

static void set_light(quarry_statue_uniforms *frame, const quarry_statue_light *light) {
    vec3s rim = to_linear(light->rim_color);
    float fill = light->fill_strength * glm_lerp(FILL_ON_DARK, FILL_ON_LIGHT, frame->lightness);
    frame->key_color = glms_vec3_scale(to_linear(light->key_color), light->key_strength);
    frame->rim_color = glms_vec3_scale(rim, light->rim_strength);
    frame->fill_color =
        glms_vec3_scale(glms_vec3_lerp(rim, quarry_vec3(0.95f, 0.8f, 0.62f), 0.45f), fill);
    frame->key_side = glm_clamp(1.0f - 2.0f * light->key_azimuth / SIDE_CHANGE, -1.0f, 1.0f);
    frame->exposure =
        exp2f(light->exposure + glm_lerp(EXPOSURE_ON_DARK, EXPOSURE_ON_LIGHT, frame->lightness));

    /* Particles are blended as the page blends, so their colour stays sRGB. */
    vec3s on_dark = quarry_vec3(0.84f, 0.84f, 0.87f);
    vec3s on_light = quarry_vec3(0.16f, 0.16f, 0.19f);
    frame->particle_color = light->particle_color.x < 0.0f
                                ? glms_vec3_lerp(on_dark, on_light, frame->lightness)
                                : light->particle_color;
}

void quarry_statue_set_look(quarry_statue_uniforms *frame, const quarry_statue_data *statue,
                            float lightness) {
    frame->lightness = glm_smooth(lightness);
    set_materials(frame, &statue->look);
    set_light(frame, &statue->light);
    frame->mask_span = statue->mask_span;
    for (int i = 0; i < 4; i++)
        frame->map_levels.raw[i] = log2f(glm_max(statue->texels_a_unit.raw[i], 1.0f));
}
