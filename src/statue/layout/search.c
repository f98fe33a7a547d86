/* Many wounds are tried, and each is judged by what it would show in the picture: a wide face of
 * core, near the figure's head and chest, and best of all on its outline. */
#include "statue/layout/search.h"

#include "base/noise.h"

enum {
    TRIALS = 12, /* wounds drawn and judged in each round of a search */
    TRAIL_POINTS = 10,
    CANDIDATES = 60, /* places glanced at for each trial */
};

#define WHITE_MERIT 0.1f /* of broken stone, where the core's is 1 */

static float between(quarry_random *random, float low, float high) {
    return quarry_random_between(random, low, high);
}

static float bump(float value, float middle, float width) {
    return expf(-glm_pow2((value - middle) / width));
}

/* The back is judged as one who walks round it would see it. */
static vec3s to_viewer(const quarry_survey *survey, const quarry_spot *spot, wound_role kind) {
    return kind == WOUND_ON_BACK ? glms_vec3_negate(survey->ahead)
                                 : quarry_survey_to_eye(survey, spot);
}

/* Across the picture, whose sides are at 1. */
static float from_middle(const quarry_survey *survey, vec3s place) {
    const quarry_stance *stance = &survey->figure->stance;
    float half_height = QUARRY_TAN_HALF_VIEW * glms_vec3_distance(stance->eye, stance->target);
    return fabsf(glms_vec3_dot(place, survey->right) - stance->target.x) /
           (half_height * survey->figure->aspect);
}

/* From 0 to 1: how far the eye is drawn to a place on the body. */
static float prominence(const quarry_survey *survey, vec3s place) {
    /* What reaches above the chin is a raised arm or a wing. */
    float ceiling = survey->head_height > 0.0f ? glm_max(survey->face.ends[0].y, 0.62f) : 0.74f;
    float high =
        glm_smoothstep(survey->lowest, glm_max(ceiling - 0.05f, survey->lowest + 0.1f), place.y);
    return (1.0f - glm_smoothstep(0.5f, 0.78f, from_middle(survey, place))) *
           glm_lerp(1.0f, 0.1f, glm_smoothstep(-0.03f, 0.1f, place.y - ceiling)) *
           glm_lerp(0.1f, 1.0f, high * high * high);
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
    /* A head alone has no other back. */
    if (wanted.kind == WOUND_ON_BACK && survey->head_height > 0.7f)
        return 1.0f;
    return (1.0f - glm_smoothstep(0.02f, 0.3f, head)) * prominence(survey, spot->place) *
           glm_lerp(0.25f, 1.0f, glm_smoothstep(-0.05f, 0.1f, aside));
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

/* The likeliest of a random few places. */
static quarry_spot propose(const wound_chooser *choose, wound_wish wanted, quarry_random *random) {
    const quarry_survey *survey = choose->survey;
    const quarry_spot *best = survey->spots;
    float most = 0.0f;
    for (int i = 0; i < CANDIDATES * (wanted.kind == WOUND_ON_SKULL ? 4 : 1); i++) {
        const quarry_spot *spot =
            &survey->spots[quarry_random_below(random, (uint32_t)survey->spot_count)];
        float seen = glms_vec3_dot(spot->normal, to_viewer(survey, spot, wanted.kind));
        float score =
            suits(choose, wanted, spot) * room_for(choose, wanted, spot->place) *
            (wanted.kind <= WOUND_ON_SKULL ? bump(seen, 0.55f, 0.3f) : bump(seen, 1.0f, 0.25f)) *
            spot->sky * (0.05f + spot->thickness);
        if (score > most) {
            most = score;
            best = spot;
        }
    }
    return *best;
}

/* The share of its flakes' trail that would stand against the page. Before the figure, flakes read
 * as blemishes, and outside the frame they are lost. */
static float open_air(const quarry_survey *survey, const quarry_wound *wound) {
    float side = copysignf(1.0f, quarry_survey_aside(survey, wound->centre)), open = 0.0f;
    for (int i = 0; i < TRAIL_POINTS; i++) {
        float rise = i % 2 ? 0.5f : 1.0f;
        float reach = 0.7f * wound->size + 0.2f * survey->size * (float)i / TRAIL_POINTS;
        vec3s place = quarry_along(wound->centre, survey->right, side * reach * cosf(rise));
        place.y += reach * sinf(rise);
        vec3s way = glms_vec3_normalize(glms_vec3_sub(place, survey->eye));
        open += !quarry_rays_blocked(survey->rays, survey->eye, way, INFINITY) &&
                from_middle(survey, place) < 0.9f;
    }
    return open / TRAIL_POINTS;
}

static wound_choice judge(const wound_chooser *choose, wound_wish wanted, const quarry_spot *spot) {
    const quarry_survey *survey = choose->survey;
    quarry_wound wound =
        quarry_wound_at(choose->layout, survey, spot->place, wanted.size, choose->seed);
    quarry_showing shows =
        quarry_wound_showing(survey, &wound, to_viewer(survey, spot, wanted.kind));
    float merit = (shows.core + WHITE_MERIT * shows.white) * shows.soundness *
                  suits(choose, wanted, spot) * room_for(choose, wanted, spot->place);
    if (wanted.kind <= WOUND_ON_SKULL) {
        /* With its far wall left standing, a wound on the outline looks like a hole in a shell. */
        merit *= glm_lerp(
            0.07f * (wound.bite > 0.0f), 1.0f,
            glm_smoothstep(0.0f, 0.25f * (shows.core + shows.white) + 1e-6f, shows.bitten));
        merit *= wanted.sheds ? glm_lerp(0.05f, 1.0f, open_air(survey, &wound)) : 1.0f;
    }
    /* Each seed favours its own regions, or the best place would win under every one. */
    float3 at = scale3(make3(spot->place.x, spot->place.y, spot->place.z), 6.0f);
    return (wound_choice){wound, merit * expf(1.4f * noise_smooth(at, choose->seed)), shows.core};
}

static wound_choice try_anywhere(const wound_chooser *choose, wound_wish wanted,
                                 quarry_random *random) {
    wanted.size *= 1.0f - 0.6f * glm_pow2(between(random, 0.0f, 1.0f));
    quarry_spot spot = propose(choose, wanted, random);
    return judge(choose, wanted, &spot);
}

static wound_choice try_beside(const wound_chooser *choose, wound_wish wanted,
                               const quarry_wound *wound, quarry_random *random) {
    wanted.size = glm_min(wound->size * between(random, 0.85f, 1.3f), wanted.size);
    float reach = between(random, 0.1f, 0.5f) * wanted.size;
    quarry_spot spot = quarry_survey_snap(
        choose->survey, quarry_along(wound->centre, quarry_random_direction(random), reach));
    return judge(choose, wanted, &spot);
}

/* The first rounds try anywhere, and the last ones about the best so far. */
wound_choice quarry_search_wound(wound_chooser *choose, wound_wish wanted) {
    wound_choice best = {0};
    int rounds = wanted.sheds                   ? (wanted.kind == WOUND_ON_SKULL ? 5 : 8)
                 : wanted.kind == WOUND_ON_BACK ? 1
                                                : 2;
    for (int round = 0; round < rounds && choose->survey->spot_count > 0; round++) {
        bool refines = 2 * round >= rounds && best.merit > 0.0f;
        uint32_t seed = quarry_random_next(&choose->random);
        wound_choice tried[TRIALS] = {0};
#pragma omp parallel for schedule(dynamic) num_threads(choose->threads)
        for (uint32_t i = 0; i < TRIALS; i++) {
            quarry_random random = quarry_random_start(seed, i);
            tried[i] = refines ? try_beside(choose, wanted, &best.wound, &random)
                               : try_anywhere(choose, wanted, &random);
        }
        for (int i = 0; i < TRIALS; i++)
            best = tried[i].merit > best.merit ? tried[i] : best;
    }
    return best;
}
