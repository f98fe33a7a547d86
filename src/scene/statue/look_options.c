#include "scene/statue/look_options.h"

#include <stdio.h>
#include <string.h>

#define MEMBER(name) offsetof(quarry_look_def, name)

const quarry_option quarry_look_options[] = {
    {"light", QUARRY_OPTION_CHOICE, MEMBER(light), .choices = "studio|stage|museum|dusk",
     .value_name = "PRESET",
     .help = "Set all of a statue's light at once; the options below then adjust it."},
    {"key-azimuth", QUARRY_OPTION_NUMBER, MEMBER(key_azimuth), .min = -180, .max = 180,
     .value_name = "DEGREES", .help = "Where the key light stands: 0 in front, 90 to the right."},
    {"key-elevation", QUARRY_OPTION_NUMBER, MEMBER(key_elevation), .min = -85, .max = 85,
     .value_name = "DEGREES", .help = "How high the key light stands."},
    {"key-strength", QUARRY_OPTION_NUMBER, MEMBER(key_strength), .max = 8, .value_name = "TIMES",
     .help = "The key light's strength; 1 is the studio's."},
    {"rim-strength", QUARRY_OPTION_NUMBER, MEMBER(rim_strength), .max = 8, .value_name = "TIMES",
     .help = "The strength of the two lights behind the statue."},
    {"fill-strength", QUARRY_OPTION_NUMBER, MEMBER(fill_strength), .max = 8, .value_name = "TIMES",
     .help = "The strength of the light in the shadows."},
    {"key-color", QUARRY_OPTION_COLOR, MEMBER(key_color), .value_name = "COLOUR",
     .help = "The key light's colour."},
    {"rim-color", QUARRY_OPTION_COLOR, MEMBER(rim_color), .value_name = "COLOUR",
     .help = "The colour of the lights behind the statue, which also tints the shadows."},
    {"exposure", QUARRY_OPTION_NUMBER, MEMBER(exposure), .min = -4, .max = 4, .value_name = "STOPS",
     .help = "Brighten or darken the whole statue."},
    {"particle-amount", QUARRY_OPTION_NUMBER, MEMBER(particle_amount), .max = 4,
     .value_name = "TIMES", .help = "How much dust, smoke and shards there is; 1 is the studio's."},
    {"particle-color", QUARRY_OPTION_COLOR, MEMBER(particle_color), .value_name = "COLOUR",
     .help = "The colour of dust and smoke, rather than one that suits the theme."},
    {0},
};

static quarry_numbers numbers_of(const quarry_option *option, const void *member) {
    switch (option->type) {
    case QUARRY_OPTION_NUMBER:
        return (quarry_numbers){1, {*(const float *)member}};
    case QUARRY_OPTION_CHOICE:
        return (quarry_numbers){1, {(float)*(const int *)member}};
    case QUARRY_OPTION_SET:
        return (quarry_numbers){1, {(float)*(const uint32_t *)member}};
    default:
        return *(const quarry_numbers *)member;
    }
}

bool quarry_look_store(quarry_scene *scene, const char *layer, const quarry_option *table,
                       const void *def, quarry_job *job) {
    for (const quarry_option *option = table; option->name; option++) {
        if (quarry_option_is_auto(option, def))
            continue;
        char name[QUARRY_SCENE_NAME_SIZE];
        snprintf(name, sizeof name, "%s%s", layer, option->name);
        for (char *dash = strchr(name, '-'); dash; dash = strchr(dash, '-'))
            *dash = '_';
        quarry_numbers numbers = numbers_of(option, (const char *)def + option->offset);
        const quarry_scene_binding binding[] = {{name, 0, (size_t)numbers.count}, {0}};
        if (!quarry_scene_put(scene, binding, numbers.values, job))
            return false;
    }
    return true;
}
