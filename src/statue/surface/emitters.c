#include "statue/surface/emitters.h"

/* Large wounds on the lee side shed most. Smoke from the back or the fade would seem to come from
 * nowhere. */
static float claim_of(const quarry_survey *survey, const quarry_layout *layout,
                      const quarry_wound *origin) {
    float lee =
        glm_smoothstep(-0.1f, 0.05f, layout->lee * quarry_survey_aside(survey, origin->centre));
    /* Nor should chips drift across the chest, where they read as moles. */
    float clear = glm_smoothstep(0.0f, 0.5f, glms_vec3_dot(origin->normal, layout->wind));
    /* From a temple it would be a gunshot's. */
    clear = quarry_survey_snap(survey, origin->centre).head > QUARRY_HEAD_PROPER ? -0.22f : clear;
    return origin->size * origin->size * (0.35f + lee) * (0.25f + clear) *
           (quarry_survey_faces_away(survey, origin->normal) || origin->centre.y < survey->lowest
                ? 1e-4f
                : 1.0f);
}

/* Shares go out one by one, each to the origin that has least for its claim. */
static int next_origin(const quarry_survey *survey, const quarry_layout *layout,
                       const int *shares) {
    int best = 0;
    for (int i = 1; i < layout->origin_count; i++)
        if (claim_of(survey, layout, &layout->origins[i]) / (1.0f + 2.0f * (float)shares[i]) >
            claim_of(survey, layout, &layout->origins[best]) / (1.0f + 2.0f * (float)shares[best]))
            best = i;
    return best;
}

bool quarry_add_emitters(quarry_scene *scene, const quarry_survey *survey,
                         const quarry_layout *layout, quarry_job *job) {
    if (layout->origin_count == 0)
        return true;
    int share_count = quarry_min(2 + layout->origin_count / 2, QUARRY_HOTSPOTS + 1);
    size_t count = (size_t)share_count * QUARRY_EMITTERS_A_SHARE;
    vec4s *emitters = (void *)quarry_scene_add_numbers(scene, QUARRY_EMITTERS, 4 * count, job);
    float *heads =
        emitters ? quarry_scene_add_numbers(scene, QUARRY_EMITTER_HEADS, count, job) : NULL;
    if (!heads)
        return false;

    quarry_random random = quarry_random_start(0, 3);
    int shares[QUARRY_MOST_WOUNDS] = {0}, number = 0;
    for (size_t i = 0; i < count; i++) {
        if (i % QUARRY_EMITTERS_A_SHARE == 0)
            shares[number = next_origin(survey, layout, shares)]++;
        const quarry_wound *origin = &layout->origins[number];
        float along = quarry_random_between(&random, -0.8f, 0.8f) * origin->size;
        vec3s place = quarry_along(quarry_along(origin->centre, origin->along, along),
                                   quarry_random_direction(&random), 0.3f * origin->size);
        quarry_spot spot = quarry_survey_snap(survey, place);
        /* Where a break took the skin away, they start from its floor. */
        quarry_wounding wounding = quarry_layout_wounding(layout, survey, spot.place, spot.normal);
        place = quarry_along(spot.place, wounding.to_floor,
                             wounding.is_break && wounding.inside > 0.0f ? 0.85f : 0.0f);
        emitters[i] = glms_vec4(place, (float)number);
        heads[i] = spot.head;
    }
    return true;
}
