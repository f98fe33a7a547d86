/* How many wounds a figure gets, and of what kinds and sizes. */
#include "statue/layout/search.h"

#define LEAST_MERIT 0.03f /* of a wound's area: one that shows less would read as a mole */
#define MOST_SHOWN 0.3f   /* the share of the picture that is core, at full wear */

static float between(quarry_random *random, float low, float high) {
    return quarry_random_between(random, low, high);
}

static bool take(wound_chooser *choose, wound_choice chosen) {
    if (chosen.merit > 0.0f) {
        choose->layout->origins[choose->layout->origin_count++] = chosen.wound;
        choose->shown += chosen.core;
    }
    return chosen.merit > 0.0f;
}

static bool is_speck(wound_choice chosen, float size) {
    return chosen.merit < LEAST_MERIT * GLM_PIf * size * size;
}

/* One wound leads, on the body or the skull, and the other may follow it on the same side. Returns
 * that side. */
static float place_leaders(wound_chooser *choose, float side, float wear, float unit) {
    const quarry_survey *survey = choose->survey;
    quarry_random *random = &choose->random;
    wound_wish body = {WOUND_ON_OUTLINE, side, unit * between(random, 0.11f, 0.16f), true};
    wound_wish skull = {
        WOUND_ON_SKULL, side,
        survey->head_height * glm_lerp(0.65f, 1.5f, wear) * between(random, 0.24f, 0.33f), true};
    wound_choice lead = quarry_search_wound(choose, body);
    wound_choice rival = skull.size > 0.0f ? quarry_search_wound(choose, skull) : (wound_choice){0};
    /* A large head draws the ruin to itself. */
    bool skull_leads = rival.merit * expf(between(random, -1.0f, 0.6f)) *
                           glm_max(glm_pow2(survey->head_height / 0.3f), 1.0f) >
                       lead.merit;
    lead = skull_leads ? rival : lead;
    if (is_speck(lead, 0.2f * body.size) || !take(choose, lead))
        return side;
    side = copysignf(1.0f, quarry_survey_aside(survey, choose->layout->origins[0].centre));
    wound_wish second = skull_leads ? body : skull;
    second = (wound_wish){second.kind, side, 0.9f * second.size, true};
    if (second.size > 0.0f && (skull_leads || between(random, 0.0f, 0.62f) < wear)) {
        wound_choice found = quarry_search_wound(choose, second);
        if (!is_speck(found, 0.55f * second.size))
            take(choose, found);
    }
    return side;
}

/* About the figure's area in the picture. */
static float shown_area(const quarry_survey *survey) {
    size_t count = survey->spot_count / 20;
    float sum = 0.0f;
    for (const quarry_spot *spot = survey->spots; spot < survey->spots + count; spot++)
        if (spot->place.y > survey->lowest)
            sum += spot->sky * glm_max(glms_vec3_dot(spot->normal, survey->ahead), 0.0f);
    return sum * survey->area / (float)(count + 1);
}

bool quarry_choose_origins(quarry_layout *layout, const quarry_survey *survey, uint32_t seed,
                           float wear, float side, int extra, int threads) {
    wound_chooser choose = {layout, survey, quarry_random_start(seed, 5), seed, .threads = threads};
    quarry_random *random = &choose.random;
    /* A slender figure's wounds must still show in the picture. */
    float unit = glm_lerp(0.65f, 1.5f, wear) * glm_max(survey->size, 0.58f);
    side = place_leaders(&choose, side, wear, unit);

    /* Smaller ones follow until enough of the core shows. */
    float enough = shown_area(survey) * MOST_SHOWN * wear * wear * between(random, 0.3f, 1.7f);
    int most = (int)(2.6f + 9.0f * wear * wear) - layout->origin_count;
    for (int i = 0; i < most + extra && (choose.shown < enough || i < extra); i++) {
        wound_wish wanted = {.side = between(random, 0.0f, 1.0f) < 0.7f ? -side : side,
                             .size = unit * between(random, 0.06f, 0.09f)};
        /* A hole in the middle of a body is the nearest thing to a stab, and so comes last. */
        bool on_front = layout->origin_count == 0 || (i % 2 == 1 && (wear > 0.5f || extra > 0));
        wanted.kind = on_front ? WOUND_ON_FRONT : WOUND_ON_OUTLINE;
        wound_choice found = quarry_search_wound(&choose, wanted);
        if (i < extra ||
            !is_speck(found,
                      wanted.size * (wear > 0.6f || layout->origin_count == 0 ? 0.3f : 0.8f)))
            take(&choose, found);
    }
    for (int i = 0; i <= (int)(2.5f * wear - 0.1f); i++) {
        wound_wish wanted = {WOUND_ON_BACK, i % 2 ? side : -side,
                             .size = unit * between(random, 0.06f, 0.09f)};
        wound_choice found = quarry_search_wound(&choose, wanted);
        if (!is_speck(found, 0.4f * wanted.size))
            take(&choose, found);
    }
    if (choose.shown > 0.0f || survey->spot_count == 0)
        return true;
    /* All of it is too thin for a core. It still cracks, from about the top of one side. */
    vec3s corner = quarry_along(quarry_vec3(0.0f, 0.95f, 0.0f), survey->right, 0.3f * side);
    layout->origin_count = 0;
    layout->origins[0] = quarry_wound_at(layout, survey, quarry_along(corner, survey->ahead, 0.3f),
                                         0.08f * unit, seed);
    layout->origin_count = 1;
    return false;
}
