/* How many wounds a figure gets, and of what kinds and sizes. */
#include "statue/layout/search.h"

/* Of a wound's area. One that shows less would read as a mole. */
#define LEAST_CORE 0.1f
#define LEAST_MERIT 0.008f

#define SMALL_LEAD 0.0022f /* an area of core */
#define MOST_SHOWN 0.3f    /* the share of the picture that is core, at full wear */

/* Of wounds, about 1 at the usual wear. */
static float growth(float wear) {
    return glm_min(0.3f + 1.7f * wear, 1.1f + 0.5f * wear);
}

/* A slender figure's wounds must still show in the picture. */
static float unit_of(const quarry_survey *survey) {
    return glm_clamp(survey->size, 0.58f, 1.0f);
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

/* The wounds that may lead, from the boldest to the surest. */
enum {
    LIMB,
    RIM,
    SPLIT,
    PEEL,
    SHOULDER,
    SKULL,
    LEADS
};

static const struct {
    wound_role kind;
    float size; /* for a waist-up man; the skull's is in heights of the head */
    float drop;
    float core, merit; /* that make it good, as shares of its area */
} leads[LEADS] = {
    [LIMB] = {WOUND_THROUGH_LIMB, 0.12f, 0.5f, 0.25f, 0.012f},
    [RIM] = {WOUND_ON_OUTLINE, 0.155f, 0.9f, 0.17f, 0.04f},
    [SPLIT] = {WOUND_ON_OUTLINE, 0.085f, 0.0f, 0.05f, 0.004f},
    [PEEL] = {WOUND_PEELING, 0.15f, 0.4f, 0.2f, 0.04f},
    [SHOULDER] = {WOUND_ON_OUTLINE, 0.148f, 0.0f, 0.07f, 0.004f},
    [SKULL] = {WOUND_ON_SKULL, 0.34f, 0.0f, 0.025f, 0.005f},
};

static wound_wish wish_for(wound_chooser *choose, int lead, float side, float wear) {
    float unit = lead == SKULL ? choose->survey->head_height : unit_of(choose->survey);
    float size = leads[lead].size * unit * growth(wear) * between(&choose->random, 0.87f, 1.13f);
    return (wound_wish){leads[lead].kind, side, size, true, leads[lead].drop};
}

static bool is_good(wound_choice found, int lead, float size) {
    float area = GLM_PIf * size * size;
    return found.core > leads[lead].core * area && found.merit > leads[lead].merit * area;
}

/* Seeds in a row start with different leads, since a shoulder would win under every one. */
static int first_lead(wound_chooser *choose) {
    const quarry_survey *survey = choose->survey;
    int lead = RIM + (int)(choose->layout->seed % (LEADS - RIM));
    /* A large head draws the ruin to itself. */
    if (between(&choose->random, 0.0f, 1.0f) < glm_smoothstep(0.38f, 0.7f, survey->head_height))
        return SKULL;
    /* On an unknown body the bolder ones might land on a hand or a groin. */
    if (!quarry_survey_has_torso(survey))
        return survey->head_height > 0.4f ? SKULL : quarry_max(lead, SHOULDER);
    if (survey->has_plinth)
        return lead == SPLIT ? SHOULDER : lead;
    return lead == RIM ? LIMB : lead;
}

/* Where the figure has no good place for the first, surer ones are tried. Returns which it is, or
 * LEADS if the figure takes none. */
static int place_lead(wound_chooser *choose, float side, float wear) {
    const int order[] = {first_lead(choose), PEEL, SHOULDER, SHOULDER, SKULL};
    bool has_torso = quarry_survey_has_torso(choose->survey);
    int chosen = LEADS;
    wound_choice best = {0};
    for (size_t i = 0; i < QUARRY_COUNT(order); i++) {
        int lead = order[i];
        bool is_other_side = i == 3;
        bool may_peel = order[0] != SHOULDER && has_torso;
        if (i > 0 && !is_other_side && (lead == order[0] || (lead == PEEL && !may_peel)))
            continue;
        wound_wish wanted = wish_for(choose, lead, is_other_side ? -side : side, wear);
        if (wanted.size == 0.0f)
            continue;
        wound_choice found = quarry_search_wound(choose, wanted);
        bool will_do = is_good(found, lead, wanted.size);
        if (will_do || (lead >= SHOULDER && found.merit > best.merit)) {
            best = found;
            chosen = lead;
        }
        /* A cartoon's body is too small to lead. */
        if (will_do || (chosen == SKULL && !has_torso))
            break;
    }
    float least = 0.03f * unit_of(choose->survey) * growth(wear);
    return !is_speck(best, least) && take(choose, best) ? chosen : LEADS;
}

/* A wound in the skull may follow one on the body, or the reverse, on the same side. */
static void place_second(wound_chooser *choose, int lead, float side, float wear) {
    const quarry_survey *survey = choose->survey;
    int second = lead != SKULL                                                   ? SKULL
                 : survey->has_plinth && quarry_random_below(&choose->random, 2) ? RIM
                                                                                 : SHOULDER;
    wound_wish wanted = wish_for(choose, second, side, wear);
    wanted.size *= 0.9f;
    /* A lead that lies low, or shows little, would leave the picture's middle bare. So would a
     * skull alone on a bust, where no rift can climb from the base. */
    float chance = wear * wear + (lead < PEEL ? 0.2f : 0.1f);
    if (lead == SKULL && !quarry_survey_has_torso(survey))
        return;
    if (lead == SKULL)
        chance =
            wear + glm_max(1.0f - choose->shown / SMALL_LEAD, survey->has_plinth ? 1.0f : -0.1f);
    if (wanted.size > 0.0f && between(&choose->random, 0.0f, 1.0f) < chance) {
        wound_choice found = quarry_search_wound(choose, wanted);
        if (second == SKULL ? is_good(found, SKULL, 1.8f * wanted.size)
                            : !is_speck(found, 0.5f * wanted.size))
            take(choose, found);
    }
}

/* Those on the outline are best there too. A spall is small, as it only has to start a rift. */
static void place_on_back(wound_chooser *choose, float side, float wear) {
    const quarry_survey *front = choose->survey;
    quarry_survey behind = quarry_survey_from(front, true);
    choose->survey = &behind;
    float unit = glm_min(growth(wear) * unit_of(front), 1.2f);
    for (int i = 0; i <= (int)(5.0f * wear * wear - 0.1f); i++) {
        wound_wish wanted = {i < 2 ? WOUND_ON_OUTLINE : WOUND_ON_PLANE, i % 2 ? -side : side,
                             .size = unit * between(&choose->random, 0.07f, 0.1f)};
        wound_choice found = quarry_search_wound(choose, wanted);
        if (found.core < LEAST_CORE * GLM_PIf * glm_pow2(wanted.size)) {
            wanted = (wound_wish){WOUND_ON_PLANE, wanted.side, .size = 0.65f * wanted.size};
            found = quarry_search_wound(choose, wanted);
        }
        if (is_speck(found, 0.4f * (1.1f - wear) * wanted.size) || !take(choose, found))
            unit *= 0.8f;
    }
    choose->survey = front;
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

bool quarry_choose_origins(quarry_layout *layout, const quarry_survey *survey, float wear,
                           float side, int extra, int threads) {
    wound_chooser choose = {layout, survey, quarry_random_start(layout->seed, 5),
                            .threads = threads};
    quarry_random *random = &choose.random;
    float unit = growth(wear) * unit_of(survey);
    int lead = place_lead(&choose, side, wear);
    if (lead < LEADS) {
        side = copysignf(1.0f, quarry_survey_aside(survey, layout->origins[0].centre));
        place_second(&choose, lead, side, wear);
    }
    /* A skull alone would leave the body bare. A mere chip there needs a notch on the body. */
    layout->is_split = lead == SPLIT || (lead == SKULL && layout->origin_count == 1 &&
                                         choose.shown > 0.4f * SMALL_LEAD);

    /* Smaller ones follow until enough of the core shows. */
    float enough =
        shown_area(survey) * MOST_SHOWN * wear * wear * between(random, 0.3f + wear * wear, 1.7f);
    int most =
        quarry_max((int)(15.0f * wear * wear * wear + 2.0f * wear), 1) - layout->origin_count;
    most = layout->origin_count == 0 ? quarry_max(most, 3) : most;
    for (int i = 0; i < most + extra && (choose.shown < enough || i < extra); i++) {
        wound_wish wanted = {.side = between(random, 0.0f, 1.0f) < 0.7f ? -side : side,
                             .size = unit * between(random, 0.06f, 0.09f)};
        /* A hole in the middle of a body is the nearest thing to a stab, and so comes last. */
        bool on_front =
            layout->origin_count == 0 || (i % 2 == 1 && (wear > 0.5f || extra > 0)) || i > 2;
        wanted.kind = on_front ? WOUND_ON_PLANE : WOUND_ON_OUTLINE;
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
        layout->origins[0] = quarry_wound_at(layout, survey, corner, 0.08f * unit, layout->seed);
        layout->origin_count = 1;
        return false;
    }
    place_on_back(&choose, side, wear);
    return true;
}
