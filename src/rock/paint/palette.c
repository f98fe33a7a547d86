#include "rock/paint/paint.h"

#include "base/random.h"
#include "rock/volume/erosion.h"

enum {
    STREAM_PAINT = 16
};

/* A rock of this radius in metres shows the paint at its own scale. */
static const float USUAL_RADIUS = 1.25f;
/* The preset's displacement at which beds show fully in the colour, and grain in the relief. */
static const float FULL_STRATA = 0.07f;
static const float FULL_GRAIN = 0.003f;

static const float3 MOSS = {0.056f, 0.07f, 0.017f}, DUST = {0.25f, 0.19f, 0.12f};
static const float3 LICHEN = {0.53f, 0.55f, 0.45f}, YELLOW_LICHEN = {0.52f, 0.33f, 0.05f};
static const float3 DULL_LICHEN = {0.36f, 0.335f, 0.24f}, OLIVE_MOSS = {0.06f, 0.054f, 0.013f};
static const float3 SNOW = {0.84f, 0.87f, 0.92f}, WET = {0.42f, 0.42f, 0.42f};

/* Colour `index` of an option, if it has that many. */
static float3 color_or(const quarry_numbers *colors, int index, float3 usual) {
    const float *srgb = colors->values + 3 * index;
    if (3 * index >= colors->count)
        return usual;
    return make3(quarry_exact_linear(srgb[0]), quarry_exact_linear(srgb[1]),
                 quarry_exact_linear(srgb[2]));
}

static float amount_or(float amount, float usual) {
    return isnan(amount) ? usual : amount;
}

static void choose_stone(quarry_palette *palette, const quarry_numbers *colors) {
    float3 first = color_or(colors, 0, palette->light),
           second = color_or(colors, 1, scale3(first, 0.5f));
    if (colors->count == 3)
        first = scale3(first, min(1.45f, 0.95f / max(first.x, max(first.y, max(first.z, 0.01f)))));
    bool is_swapped = second.x + second.y + second.z > first.x + first.y + first.z;
    palette->light = is_swapped ? second : first;
    palette->dark = is_swapped ? first : second;
    palette->accent = color_or(colors, 2, mix3(first, second, 0.4f));
}

static void choose_coats(quarry_palette *palette, const quarry_rock_def *def, bool is_volume) {
    palette->moss_color = color_or(&def->moss_color, 0, is_volume ? OLIVE_MOSS : MOSS);
    palette->dust_color = color_or(&def->dust_color, 0, DUST);
    palette->lichen_color = color_or(&def->lichen_color, 0, is_volume ? DULL_LICHEN : LICHEN);
    palette->fleck_color = color_or(&def->lichen_color, 0, is_volume ? DULL_LICHEN : YELLOW_LICHEN);
    palette->snow_color = color_or(&def->snow_color, 0, SNOW);
    palette->wet_color = color_or(&def->wet_color, 0, WET);
    palette->snow = def->snow;
    palette->wet = def->wet;
    palette->scanned = def->texture_set ? 1.0f : 0.0f;
}

static void continue_sculpt(quarry_palette *palette, const quarry_rock_def *def,
                            const quarry_sculpture *sculpture) {
    const quarry_rock_preset *preset = quarry_find_preset(def->preset);
    palette->foliation = sculpture->foliation;
    palette->columns = sculpture->columns;
    palette->film = preset->finish.film;
    palette->steps = def->roughness * (0.75f + preset->geology.steps);
    palette->scoops = def->roughness * (0.55f + preset->geology.scoops);
    palette->relief = def->roughness;
    palette->strata = min(preset->geology.beds, 1.0f);
    palette->grain = 1.0f;
    palette->octave = (uint32_t)sculpture->fine_octave;
    palette->wavelength = QUARRY_FIRST_WAVELENGTH;
    for (int octave = 0; octave < sculpture->fine_octave; octave++)
        palette->wavelength /= QUARRY_OCTAVE_RATIO;
}

quarry_palette quarry_mix_palette(const quarry_rock_def *def, const quarry_sculpture *sculpture) {
    const quarry_rock_shape *shape = &sculpture->shape;
    const quarry_finish *finish = &quarry_find_preset(def->preset)->finish;
    quarry_random random = quarry_random_start(def->seed, STREAM_PAINT);
    float brightness = quarry_random_between(&random, 0.88f, 1.12f);
    float warmth = quarry_random_between(&random, -0.04f, 0.04f);
    float accents = quarry_random_between(&random, -0.15f, 0.15f);
    float veins = quarry_random_between(&random, -0.6f, 1.6f);
    float3 tint = scale3(make3(1.0f + warmth, 1.0f, 1.0f - warmth), brightness);
    /* Volumes differ more in hue and growth: many have no moss or lichen, unless asked. */
    float moss = finish->moss, lichen = finish->lichen;
    if (sculpture->is_volume && !def->shape) {
        tint = scale3(make3(1.0f + 1.5f * warmth, 1.0f, 0.93f - 4.0f * warmth), brightness);
        accents = 2.0f * accents - 0.1f;
        moss *= saturated(quarry_random_between(&random, -0.8f, 2.0f));
        lichen *= saturated(quarry_random_between(&random, -0.8f, 2.0f));
    }
    /* A level's blockouts must match, whatever their seeds. */
    if (def->shape) {
        tint = make3(1.0f, 1.0f, 1.0f);
        accents = 0.0f;
    }
    quarry_palette palette = {
        .light = times3(finish->light, tint),
        .dark = times3(finish->dark, tint),
        .accent = sculpture->is_volume ? times3(finish->accent, tint) : finish->accent,
        .bedding = shape->bedding,
        .accents = finish->accents + accents,
        .speckle = finish->speckle,
        .veins = def->shape ? 0.0f : saturated(finish->veins * veins),
        .lichen = amount_or(def->lichen, lichen),
        .moss = amount_or(def->moss, moss),
        .dust = amount_or(def->dust, finish->dust),
        .roughness = finish->roughness,
        .strata = shape->relief.strata / FULL_STRATA,
        .relief = shape->relief.grain / FULL_GRAIN,
        .upright = def->any_side ? 0.0f : 1.0f,
        .grain = glm_clamp(sqrtf(shape->radius / USUAL_RADIUS), 0.45f, 4.0f),
        .ground = (shape->box.min.y - shape->centre.y) / shape->radius,
        .top = (shape->box.max.y - shape->centre.y) / shape->radius,
        .seed = shape->noise_seed,
    };
    if (def->colors.count > 0)
        choose_stone(&palette, &def->colors);
    choose_coats(&palette, def, sculpture->is_volume);
    if (sculpture->is_volume)
        continue_sculpt(&palette, def, sculpture);
    return palette;
}
