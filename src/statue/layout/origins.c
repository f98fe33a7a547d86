/* How many wounds a figure gets, and of what kinds and sizes. */
#include "statue/layout/search.h"

/* Of a wound's area. One that shows less would read as a mole. */
#define LEAST_CORE 0.1f
#define LEAST_MERIT 0.008f

#define MOST_SHOWN 0.3f /* the share of the picture that is core, at full wear */

static float between(quarry_random *random, float low, float high) {
    return quarry_random_between(random, low, high);
}

/* Of wounds, about 1 at the usual wear. */
static float growth(float wear) {
    return glm_min(0.3f + 1.7f * wear, 1.1f + 0.5f * wear);
}

static bool take(wound_chooser *choose, wound_choice chosen) {
    if (chosen.merit > 0.0f) {
        choose->layout->origins[choose->layout->origin_count++] = chosen.wound;
        choose->shown += chosen.core;
    }
    return chosen.merit > 0.0f;
}

static bool is_speck(wound_choice chosen, float size) {
    float area = GLM_PIf * size * size;
    return chosen.core < LEAST_CORE * area || chosen.merit < LEAST_MERIT * area;
}

/* One wound leads, on the body or the skull, and the other may follow it on the same side. Returns
 * that side. */
static float place_leaders(wound_chooser *choose, float side, float wear, float unit) {
    const quarry_survey *survey = choose->survey;
    quarry_random *random = &choose->random;
    wound_wish body = {WOUND_ON_OUTLINE, side, unit * between(random, 0.13f, 0.165f), true};
    wound_wish skull = {WOUND_ON_SKULL, side,
                        survey->head_height * growth(wear) * between(random, 0.24f, 0.33f), true};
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
    /* A cartoon's body is too small to take one. */
    bool is_broad = quarry_box_size(survey->bounds).x > 1.3f * survey->head_height;
    bool follows = skull_leads ? is_broad : between(random, 0.0f, 0.62f) < wear;
    if (second.size > 0.0f && follows) {
        wound_choice found = quarry_search_wound(choose, second);
        if (!is_speck(found, (skull_leads ? 0.4f : 0.75f) * second.size))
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
    float unit = growth(wear) * glm_clamp(survey->size, 0.58f, 1.0f);
    float back = glm_min(unit, 1.2f);
    side = place_leaders(&choose, side, wear, unit);

    /* Smaller ones follow until enough of the core shows. */
    float enough =
        shown_area(survey) * MOST_SHOWN * wear * wear * between(random, 0.3f + wear * wear, 1.7f);
    int most = (int)(2.6f + 12.0f * wear * wear * wear + 2.0f * wear) - layout->origin_count;
    for (int i = 0; i < most + extra && (choose.shown < enough || i < extra); i++) {
        wound_wish wanted = {.side = between(random, 0.0f, 1.0f) < 0.7f ? -side : side,
                             .size = unit * between(random, 0.06f, 0.09f)};
        /* A hole in the middle of a body is the nearest thing to a stab, and so comes last. */
        bool on_front =
            layout->origin_count == 0 || (i % 2 == 1 && (wear > 0.5f || extra > 0)) || i > 2;
        wanted.kind = on_front ? WOUND_ON_FRONT : WOUND_ON_OUTLINE;
        wound_choice found = quarry_search_wound(&choose, wanted);
        float least = layout->origin_count == 0
                          ? 0.3f
                          : glm_lerp(1.1f, 0.1f, glm_smoothstep(0.45f, 0.8f, wear));
        /* The room that is left takes only smaller ones. */
        if ((i >= extra && is_speck(found, least * wanted.size)) || !take(&choose, found))
            unit *= 0.87f;
    }
    if (layout->origin_count == 0 && survey->spot_count > 0) {
        /* All of it is too thin for a core. It still cracks, from about the top of one side. */
        vec3s corner = quarry_along(quarry_vec3(0.0f, 0.95f, 0.0f), survey->right, 0.3f * side);
        corner = quarry_along(corner, survey->ahead, 0.3f);
        layout->origins[0] = quarry_wound_at(layout, survey, corner, 0.08f * unit, seed);
        layout->origin_count = 1;
        return false;
    }
    for (int i = 0; i <= (int)(5.0f * wear * wear - 0.1f); i++) {
        wound_wish wanted = {WOUND_ON_BACK, i % 2 ? side : -side,
                             .size = back * between(random, 0.06f, 0.09f)};
        wound_choice found = quarry_search_wound(&choose, wanted);
        if (!is_speck(found, 0.4f * wanted.size))
            take(&choose, found);
    }
    return true;
}
