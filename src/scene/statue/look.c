#include "scene/statue/look.h"

#include <quarry/look.h>
#include <quarry/particles.h>
#include <string.h>

#define LOOK(name, count)                                                                          \
    { QUARRY_STORED_LOOK #name, offsetof(quarry_statue_look, name), count }
#define VIEWED(name, count)                                                                        \
    { QUARRY_VIEWED_LOOK #name, offsetof(quarry_statue_look, name), count }

static const quarry_scene_binding stored_bindings[] = {
    LOOK(stone_color, 3),
    LOOK(vein_color, 3),
    LOOK(wall_color, 3),
    LOOK(patina_color, 3),
    LOOK(patina, 1),
    LOOK(stone_metal, 1),
    LOOK(translucency, 1),
    LOOK(carving, 1),
    LOOK(inlay_color, 3),
    LOOK(inlay_metal, 1),
    LOOK(inlay_glow, 1),
    LOOK(seam_width, 1),
    LOOK(particles, 1),
    LOOK(vein_scale, 1),
    LOOK(front_veins, 1),
    LOOK(sharp_veins, 1),
    LOOK(sharp_masks, 1),
    LOOK(fade_height, 1),
    {0},
};

static const quarry_scene_binding viewed_bindings[] = {
    VIEWED(stone_color, 3), VIEWED(inlay_color, 3), VIEWED(particles, 1), {0}};

#define LIGHT(name, count, least, most)                                                            \
    { #name, offsetof(quarry_statue_light, name), count, least, most }

static const struct {
    const char *name;
    size_t offset, count;
    float least, most;
} light_members[] = {
    LIGHT(key_azimuth, 1, -360, 360), LIGHT(key_elevation, 1, -85, 85),
    LIGHT(key_strength, 1, 0, 8),     LIGHT(rim_strength, 1, 0, 8),
    LIGHT(fill_strength, 1, 0, 8),    LIGHT(key_color, 3, 0, 1),
    LIGHT(rim_color, 3, 0, 1),        LIGHT(exposure, 1, -4, 4),
    LIGHT(particle_amount, 1, 0, 4),  LIGHT(particle_color, 3, 0, 1),
};

static const struct {
    float key_azimuth, key_elevation, key_strength, rim_strength, fill_strength;
    uint32_t key_color, rim_color;
    float exposure, particle_amount, orbit;
} presets[] = {
    [QUARRY_LIGHT_STUDIO] = {-56, 43, 1.0f, 1.0f, 1.0f, 0xfff4e6, 0xcfdcff, 0.0f, 1.0f, 0},
    [QUARRY_LIGHT_STAGE] = {-78, 34, 1.25f, 1.8f, 0.3f, 0xfff8f0, 0xa9c0ff, 0.0f, 1.5f, -10},
    [QUARRY_LIGHT_MUSEUM] = {-28, 56, 0.9f, 0.25f, 2.0f, 0xfff1dc, 0xf2eee6, 0.1f, 0.3f, 8},
    [QUARRY_LIGHT_DUSK] = {76, 12, 1.5f, 0.9f, 1.2f, 0xffd391, 0x8fb0ff, -0.1f, 0.8f, -8},
};

vec3s quarry_color_from_hex(uint32_t color) {
    return glms_vec3_divs(quarry_vec3(color >> 16, color >> 8 & 0xff, color & 0xff), 255.0f);
}

quarry_statue_look quarry_default_statue_look(void) {
    return (quarry_statue_look){
        .stone_color = quarry_color_from_hex(0xf2ede4),
        .vein_color = quarry_color_from_hex(0x69696f),
        .wall_color = quarry_color_from_hex(0xfbfaf7),
        .patina_color = quarry_color_from_hex(0x8c8272),
        .patina = 0.22f,
        .translucency = 1.0f,
        .inlay_color = quarry_color_from_hex(0x0a0a0d),
        .particles = QUARRY_PARTICLES_SMOKE | QUARRY_PARTICLES_SHARDS,
        .vein_scale = QUARRY_STONE_SCALE,
        .front_veins = 1.0f,
    };
}

static void take_preset(quarry_statue_light *light, float number) {
    int which = (int)glm_clamp(number, 0.0f, QUARRY_LIGHT_DUSK);
    light->key_azimuth = presets[which].key_azimuth;
    light->key_elevation = presets[which].key_elevation;
    light->key_strength = presets[which].key_strength;
    light->rim_strength = presets[which].rim_strength;
    light->fill_strength = presets[which].fill_strength;
    light->key_color = quarry_color_from_hex(presets[which].key_color);
    light->rim_color = quarry_color_from_hex(presets[which].rim_color);
    light->exposure = presets[which].exposure;
    light->particle_amount = presets[which].particle_amount;
    light->orbit = presets[which].orbit;
}

/* NULL unless the layer holds that many numbers under the name. */
static const float *layer_values(const quarry_scene *scene, const char *layer, const char *name,
                                 size_t count) {
    char path[QUARRY_SCENE_NAME_SIZE];
    size_t length = strlen(layer);
    memcpy(path, layer, length + 1);
    memcpy(path + length, name, strlen(name) + 1);
    const quarry_scene_numbers *numbers = quarry_scene_find_numbers(scene, path);
    return numbers && numbers->count == count ? numbers->values : NULL;
}

/* A layer's preset replaces all that lies under it, and its plain numbers replace the preset's.
 * Returns the layer's own turn of the camera. */
static float take_layer(quarry_statue_light *light, const quarry_scene *scene, const char *layer) {
    const float *preset = layer_values(scene, layer, "light", 1);
    if (preset)
        take_preset(light, *preset);
    for (size_t i = 0; i < QUARRY_COUNT(light_members); i++) {
        float *member = (float *)((char *)light + light_members[i].offset);
        const float *values =
            layer_values(scene, layer, light_members[i].name, light_members[i].count);
        for (size_t j = 0; values && j < light_members[i].count; j++)
            member[j] = glm_clamp(values[j], light_members[i].least, light_members[i].most);
    }
    const float *orbit = layer_values(scene, layer, "orbit", 1);
    return orbit ? glm_clamp(*orbit, -3600.0f, 3600.0f) : 0.0f;
}

void quarry_statue_look_read(quarry_statue_look *look, quarry_statue_light *light,
                             const quarry_scene *scene) {
    *look = quarry_default_statue_look();
    quarry_scene_get(scene, stored_bindings, look);
    quarry_scene_get(scene, viewed_bindings, look);
    look->particles = glm_clamp(look->particles, 0.0f, UINT16_MAX);

    light->particle_color = glms_vec3_fill(-1.0f);
    take_preset(light, QUARRY_LIGHT_STUDIO);
    float orbit = take_layer(light, scene, QUARRY_STORED_LOOK);
    orbit += take_layer(light, scene, QUARRY_VIEWED_LOOK);
    light->orbit += orbit;
}

bool quarry_statue_look_write(quarry_scene *scene, const quarry_statue_look *look,
                              quarry_job *job) {
    return quarry_scene_put(scene, stored_bindings, look, job);
}
