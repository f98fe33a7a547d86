/* Many wounds are tried, and each is judged by what it would show in the picture: a wide face of
 * core, near the figure's head and chest, and best of all on its outline. */
#include "statue/layout/search.h"

#include "base/noise.h"

enum {
    TRIALS = 12, /* wounds drawn and judged in each round of a search */
    KEPT = 3,
    CANDIDATES = 60, /* places glanced at for each trial */
};

#define WHITE_MERIT 0.1f /* of broken stone, where the core's is 1 */

static float bump(float value, float middle, float width) {
    return expf(-glm_pow2((value - middle) / width));
}

/* From 0 to 1: how far the eye is drawn to a place on the body. */
static float prominence(const quarry_survey *survey, vec3s place, wound_wish wanted) {
    /* What reaches above the chin is a raised arm or a wing. */
    float ceiling = survey->head_height > 0.0f ? glm_max(survey->face.ends[0].y, 0.62f) : 0.74f;
    float high =
        glm_smoothstep(survey->lowest, glm_max(ceiling - 0.05f, survey->lowest + 0.1f), place.y);
    high = wanted.drop > 0.0f ? bump(1.0f - high, wanted.drop, 0.35f)
                              : glm_lerp(0.1f, 1.0f, high * high * high);
    float reach = wanted.kind == WOUND_THROUGH_LIMB ? 1.6f : 1.0f;
    return (1.0f - glm_smoothstep(0.5f, 0.78f, fabsf(quarry_survey_in_frame(survey, place).x))) *
           glm_lerp(1.0f, 0.1f, glm_smoothstep(-0.03f, 0.1f, place.y - ceiling)) * high *
           glm_lerp(1.0f, 0.1f,
                    glm_smoothstep(0.3f * reach, 0.5f * reach,
                                   fabsf(quarry_survey_aside(survey, place)) /
                                       glm_max(survey->size, 0.7f)));
}

/* From 0 to 1: how well a place is in the part of the figure that was wished for. */
static float suits(const wound_chooser *choose, wound_wish wanted, const quarry_spot *spot) {
    const quarry_survey *survey = choose->survey;
    float head = quarry_survey_on_head(survey, spot);
    float aside = wanted.side * quarry_survey_aside(survey, spot->place);
    if (wanted.kind == WOUND_ON_SKULL)
        return glm_smoothstep(0.9f, 1.0f, head) *
               glm_smoothstep(0.12f, 0.3f, fabsf(aside) / survey->head_height) *
               (aside > 0.0f ? 1.0f : 0.1f) *
               glm_smoothstep(0.0f, 0.15f,
                              (spot->place.y - survey->face.ends[1].y) / survey->head_height);
    /* A large head is most of what there is to see from behind. */
    if (survey->is_behind && survey->head_height > 0.5f)
        return glm_smoothstep(0.3f, 0.7f, spot->place.y);
    return (1.0f - glm_smoothstep(0.02f, 0.3f, head)) * prominence(survey, spot->place, wanted) *
           glm_lerp(0.15f, 1.0f, glm_smoothstep(-0.05f, 0.1f, aside));
}

static float room_for(const wound_chooser *choose, wound_wish wanted, vec3s place) {
    const quarry_layout *layout = choose->layout;
    float size = wanted.size;
    float clear = glm_min(quarry_survey_clearance(choose->survey, place),
                          quarry_layout_spared(layout, place));
    float room = glm_smoothstep(0.1f * size, 0.6f * size, clear);
    for (int i = 0; i < layout->origin_count; i++) {
        const quarry_wound *other = &layout->origins[i];
        room *= glm_smoothstep(0.75f, 1.5f,
                               glms_vec3_distance(place, other->centre) / (size + other->size));
        /* Wounds at one height make a belt, or a pair of epaulettes. */
        room *=
            glm_lerp(0.05f, 1.0f, glm_smoothstep(0.05f, 0.2f, fabsf(place.y - other->centre.y)));
    }
    return room;
}

/* A limb has air on its other side too. */
static bool is_on_limb(const quarry_survey *survey, const quarry_spot *spot, float size) {
    vec3s inward = glms_vec3_negate(quarry_tangent(spot->normal, survey->ahead));
    return !quarry_survey_covers(survey, quarry_along(spot->place, inward, 1.3f * size));
}

/* The likeliest of a random few places. */
static quarry_spot propose(const wound_chooser *choose, wound_wish wanted, quarry_random *random) {
    const quarry_survey *survey = choose->survey;
    const quarry_spot *best = survey->spots;
    float most = 0.0f;
    for (int i = 0; i < CANDIDATES * (wanted.kind == WOUND_ON_SKULL ? 4 : 1); i++) {
        const quarry_spot *spot =
            &survey->spots[quarry_random_below(random, (uint32_t)survey->spot_count)];
        float seen = glms_vec3_dot(spot->normal, quarry_survey_to_eye(survey, spot));
        float score =
            suits(choose, wanted, spot) * room_for(choose, wanted, spot->place) *
            (wanted.kind != WOUND_ON_PLANE ? bump(seen, 0.55f, 0.3f) : bump(seen, 1.0f, 0.25f)) *
            spot->sky * (0.05f + spot->thickness);
        if (score > most && wanted.kind == WOUND_THROUGH_LIMB &&
            !is_on_limb(survey, spot, wanted.size))
            score *= 0.01f;
        if (score > most) {
            most = score;
            best = spot;
        }
    }
    return *best;
}

static wound_choice judge(const wound_chooser *choose, wound_wish wanted, const quarry_spot *spot) {
    const quarry_survey *survey = choose->survey;
    quarry_wound wound =
        quarry_wound_at(choose->layout, survey, spot->place, wanted.size, choose->layout->seed);
    if (quarry_severs_limb(&wound) != (wanted.kind == WOUND_THROUGH_LIMB) ||
        (wound.bite > 0.0f && wanted.kind == WOUND_PEELING))
        return (wound_choice){0};
    /* One that belongs to the other side would show its floor there. */
    if (survey->is_behind && glms_vec3_dot(wound.normal, survey->ahead) < 0.3f)
        return (wound_choice){0};
    quarry_showing shows = quarry_wound_showing(survey, &wound, quarry_survey_to_eye(survey, spot));
    /* The air in a gap or a lost corner tells as much as the core would. */
    shows.core = quarry_severs_limb(&wound)
                     ? 1.5f * shows.bitten
                     : shows.core + (wound.is_rim ? 0.7f * shows.bitten : 0.0f);
    float merit = (shows.core + WHITE_MERIT * shows.white) * shows.soundness *
                  suits(choose, wanted, spot) * room_for(choose, wanted, spot->place);
    if (wanted.kind <= WOUND_ON_SKULL) {
        /* With its far wall left standing, a wound on the outline looks like a hole in a shell. */
        bool on_skull = wanted.kind == WOUND_ON_SKULL;
        float least = wound.bite == 0.0f || survey->is_behind ? 0.0f : on_skull ? 0.02f : 0.07f;
        float enough = (on_skull ? 0.16f : 0.25f) * (shows.core + shows.white) + 1e-6f;
        merit *= glm_lerp(least, 1.0f, glm_smoothstep(0.0f, enough, shows.bitten));
    }
    /* One that stayed within the outline would look like a sticker, and a level one like a bib. */
    if (wanted.kind == WOUND_PEELING)
        merit *= glm_lerp(0.03f, 1.0f, glm_smoothstep(0.02f, 0.12f, shows.wrapped)) *
                 glm_lerp(0.1f, 1.0f, glm_smoothstep(0.15f, 0.45f, fabsf(wound.along.y)));
    merit *= wanted.sheds
                 ? glm_lerp(0.05f, 1.0f,
                            0.5f * (quarry_open_air(survey, &wound, 0.5f) +
                                    quarry_open_air(survey, &wound,
                                                    wanted.kind == WOUND_ON_SKULL ? 0.0f : 1.0f)))
                 : 1.0f;
    /* Each seed favours its own regions, or the best place would win under every one. */
    float3 at = scale3(make3(spot->place.x, spot->place.y, spot->place.z), 6.0f);
    return (wound_choice){wound, merit * expf(0.8f * noise_smooth(at, choose->layout->seed)),
                          shows.core};
}

static wound_choice try_anywhere(const wound_chooser *choose, wound_wish wanted,
                                 quarry_random *random) {
    wanted.size *= 1.0f - 0.62f * glm_pow2(between(random, 0.0f, 1.0f));
    quarry_spot spot = propose(choose, wanted, random);
    wound_choice tried = judge(choose, wanted, &spot);
    /* Most wounds on a skull reach the face. A smaller one there may grow later. */
    wanted.size *= 0.7f;
    return tried.merit == 0.0f && wanted.kind == WOUND_ON_SKULL ? judge(choose, wanted, &spot)
                                                                : tried;
}

static wound_choice try_beside(const wound_chooser *choose, wound_wish wanted,
                               const quarry_wound *wound, quarry_random *random) {
    wanted.size = glm_min(wound->size * between(random, 0.9f, 1.25f), wanted.size);
    float reach = between(random, 0.05f, 0.45f) * wanted.size;
    quarry_spot spot = quarry_survey_snap(
        choose->survey, quarry_along(wound->centre, quarry_random_direction(random), reach));
    return judge(choose, wanted, &spot);
}

/* The best come first. Of two in one place, only the better is kept. */
static void keep(wound_choice best[KEPT], wound_choice tried) {
    int at = 0;
    while (at + 1 < KEPT &&
           glms_vec3_distance(best[at].wound.centre, tried.wound.centre) > 0.6f * tried.wound.size)
        at++;
    if (tried.merit <= best[at].merit)
        return;
    for (; at > 0 && tried.merit > best[at - 1].merit; at--)
        best[at] = best[at - 1];
    best[at] = tried;
}

/* The first rounds try anywhere, the next about the few best so far, and the last about the best.
 */
wound_choice quarry_search_wound(wound_chooser *choose, wound_wish wanted) {
    wound_choice best[KEPT] = {0};
    int rounds = !wanted.sheds ? 4 : wanted.kind == WOUND_ON_SKULL ? 20 : 14;
    for (int round = 0; round < rounds && choose->survey->spot_count > 0; round++) {
        uint32_t seed = quarry_random_next(&choose->random);
        wound_choice tried[TRIALS] = {0};
#pragma omp parallel for schedule(dynamic) num_threads(choose->threads)
        for (uint32_t i = 0; i < TRIALS; i++) {
            quarry_random random = quarry_random_start(seed, i);
            const wound_choice *parent = &best[5 * round < 4 * rounds ? i % KEPT : 0];
            tried[i] = 5 * round >= 2 * rounds && parent->merit > 0.0f
                           ? try_beside(choose, wanted, &parent->wound, &random)
                           : try_anywhere(choose, wanted, &random);
        }
        for (int i = 0; i < TRIALS; i++)
            keep(best, tried[i]);
    }
    return best[0];
}
