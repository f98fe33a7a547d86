#include "rock/paint/paint.h"

#include "base/random.h"

enum {
    STREAM_PAINT = 16
};

/* A rock of this radius in metres shows the paint at its own scale. */
static const float USUAL_RADIUS = 1.25f;
/* The preset's displacement at which beds show fully in the colour, and grain in the relief. */
static const float FULL_STRATA = 0.07f;
static const float FULL_GRAIN = 0.003f;

quarry_palette quarry_mix_palette(const quarry_rock_def *def, const quarry_rock_shape *shape) {
    const quarry_finish *finish = &quarry_find_preset(def->preset)->finish;
    quarry_random random = quarry_random_start(def->seed, STREAM_PAINT);
    float brightness = quarry_random_between(&random, 0.88f, 1.12f);
    float warmth = quarry_random_between(&random, -0.04f, 0.04f);
    float accents = quarry_random_between(&random, -0.15f, 0.15f);
    float veins = quarry_random_between(&random, -0.6f, 1.6f);
    float3 tint = scale3(make3(1.0f + warmth, 1.0f, 1.0f - warmth), brightness);
    return (quarry_palette){
        .light = times3(finish->light, tint),
        .dark = times3(finish->dark, tint),
        .accent = finish->accent,
        .bedding = shape->bedding,
        .accents = finish->accents + accents,
        .speckle = finish->speckle,
        .veins = saturated(finish->veins * veins),
        .lichen = finish->lichen,
        .moss = isnan(def->moss) ? finish->moss : def->moss,
        .dust = isnan(def->dust) ? finish->dust : def->dust,
        .roughness = finish->roughness,
        .strata = shape->relief.strata / FULL_STRATA,
        .relief = shape->relief.grain / FULL_GRAIN,
        .upright = def->any_side ? 0.0f : 1.0f,
        .grain = glm_clamp(sqrtf(shape->radius / USUAL_RADIUS), 0.45f, 2.0f),
        .ground = (shape->box.min.y - shape->centre.y) / shape->radius,
        .seed = shape->noise_seed,
    };
}
