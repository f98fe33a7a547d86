/* Rifts: where a crack leaves a wound in plain view, its lips have broken away and the core shows.
 * A rift narrows to the crack's own width. */
#include "statue/layout/steps.h"

#include "base/noise.h"

/* In units, for a waist-up man. */
#define HALF_WIDTH 0.021f /* near the wound */
#define NARROWEST 0.006f  /* that is cut; from there on the crack is drawn */
#define WIDE_CRACK 0.0035f
#define CLOSING_STEPS 9.0f
#define DEPTH 0.024f
#define BROAD 0.085f
#define SHORTEST 0.07f
#define LARGE_WOUND 0.09f
#define SMALL_WOUND 0.05f
#define AT_WOUND 0.02f

#define MOUTH 0.33f /* its half width at the wound, in that wound's sizes */

enum {
    HIDDEN_STEPS = 6, /* a rift goes on past a fold that hides this many of its points */
    NEIGHBOURS = 3,
};

/* A gap starts none, which would run up the limb. */
static const quarry_wound *source_of(const quarry_layout *layout, const quarry_crack *crack) {
    for (int i = 0; i < layout->wound_count; i++)
        if (!quarry_severs_limb(&layout->wounds[i]) &&
            quarry_wound_near(&layout->wounds[i], crack->points[0].place).inside > -AT_WOUND)
            return &layout->wounds[i];
    return NULL;
}

/* From 0 to 1. */
static float in_view(const quarry_survey *survey, const quarry_spot *spot) {
    vec3s to_eye = quarry_survey_to_eye(survey, spot);
    if (quarry_rays_blocked(survey->rays, quarry_along(spot->place, spot->normal, 0.004f), to_eye,
                            INFINITY))
        return 0.0f;
    float unfaded = survey->has_plinth
                        ? 1.0f
                        : 0.1f + 0.9f * glm_smoothstep(0.5f, 1.2f, spot->place.y / survey->lowest);
    return unfaded * glm_smoothstep(0.15f, 0.85f, glms_vec3_dot(spot->normal, to_eye)) *
           glm_smoothstep(0.3f, 0.8f, spot->sky);
}

/* Whether the surface runs on to both sides. Along a limb, a rift would be a surgeon's cut. */
static bool is_broad(const quarry_survey *survey, vec3s place, vec3s way) {
    vec3s across = glms_vec3_normalize(glms_vec3_cross(way, survey->ahead));
    float reach = BROAD * survey->size;
    for (int side = -1; side <= 1; side += 2) {
        vec3s beside = quarry_along(place, across, (float)side * reach);
        if (!quarry_survey_cast(survey, &beside, glms_vec3_negate(survey->ahead), 0.7f * reach))
            return false;
    }
    return true;
}

static float room_at(const quarry_survey *survey, vec3s place) {
    quarry_spot spot = quarry_survey_snap(survey, place);
    /* Across the brow it would make a lid, and in the cheek a gash in flesh. Only the back of a
     * large head has room. */
    if (quarry_survey_on_head(survey, &spot) > 0.1f &&
        !(survey->is_behind && survey->head_height > 0.33f))
        return 0.0f;
    return glm_min(quarry_crack_clearance(survey, place), quarry_survey_from_neck(survey, place)) +
           NARROWEST;
}

quarry_stretch quarry_rift_stretch(const quarry_layout *layout, const quarry_survey *survey,
                                   const quarry_crack *crack) {
    quarry_stretch found = {0};
    float seen = 0.0f, whole = 1.0f;
    for (int i = 1; i < quarry_min(crack->shown, QUARRY_RIFT_POINTS - 1); i++) {
        quarry_spot spot = quarry_survey_snap(survey, crack->points[i].place);
        if (quarry_rift_near(layout, survey, spot.place).inside > -0.04f * survey->size ||
            i > found.count + HIDDEN_STEPS || room_at(survey, spot.place) < 0.5f * NARROWEST)
            break;
        float shows = in_view(survey, &spot);
        if (shows == 0.0f || spot.thickness * QUARRY_THICKEST < 2.0f * DEPTH * survey->size) {
            /* One that is broken near its wound looks like a stab of its own. */
            whole *= found.count < 12 ? 0.85f : 0.97f;
            continue;
        }
        found.count = i + 1;
        vec3s way = glms_vec3_normalize(glms_vec3_sub(spot.place, crack->points[0].place));
        seen += shows * glms_vec3_distance(spot.place, crack->points[i - 1].place) *
                (is_broad(survey, spot.place, way) ? 1.0f : 0.1f) *
                glm_smoothstep(0.75f, 0.3f, fabsf(quarry_survey_in_frame(survey, spot.place).x));
        /* A level one looks like a belt, and an upright one like a zip. */
        found.merit =
            whole * seen * (0.15f + 1.3f * fabsf(way.y * glms_vec3_dot(way, survey->right)));
    }
    return seen < SHORTEST * survey->size ? (quarry_stretch){0} : found;
}

/* Beyond the rift's tip the crack is wide at first. */
static void widen_crack(quarry_crack *crack, int tip) {
    for (int i = quarry_max(tip - 2, 0); i < crack->shown; i++) {
        float width = WIDE_CRACK * expf((float)(tip - i) / CLOSING_STEPS) *
                      glm_min((float)(crack->shown - 1 - i) / CLOSING_STEPS, 1.0f);
        crack->points[i].half_width = glm_max(crack->points[i].half_width, width);
    }
}

static void open_rift(quarry_layout *layout, const quarry_survey *survey, const quarry_crack *crack,
                      int count, float half_width) {
    quarry_rift *rift = &layout->rifts[layout->rift_count++];
    const quarry_wound *source = source_of(layout, crack);
    float mouth = glm_clamp(MOUTH * source->size, half_width, 2.2f * half_width);
    vec3s start = glms_vec3_lerp(crack->points[0].place, source->centre, 0.4f);
    rift->discs[0] = glms_vec4(quarry_survey_snap(survey, start).place, mouth);
    rift->count = 1 + count;
    for (int i = 0; i < count; i++) {
        vec3s place = crack->points[i].place;
        float left = 1.0f - (float)i / (float)count;
        float uneven = noise_faceted(make3(0.23f * (float)i, 0.3f, 0.7f), layout->seed);
        float radius = glm_lerp(NARROWEST, half_width * (1.0f + 0.5f * uneven), left) +
                       (mouth - half_width) * left * left * left;
        rift->discs[1 + i] = glms_vec4(place, radius);
    }
    for (int i = 0; i < rift->count; i++) {
        vec4s *disc = &rift->discs[i];
        disc->w = glm_max(glm_min(disc->w, room_at(survey, glms_vec3(*disc))), NARROWEST);
        /* It is cut towards the viewer, and takes no notice of folds, so that its floor shows. */
        vec3s sum = glms_vec3_scale(survey->ahead, 2.0f);
        for (int k = i - NEIGHBOURS; k <= i + NEIGHBOURS; k++)
            sum = glms_vec3_add(sum, crack->points[quarry_clamp(k, 0, crack->count - 1)].normal);
        rift->normals[i] = glms_vec3_normalize(sum);
    }
}

void quarry_open_rifts(quarry_layout *layout, const quarry_survey *survey, float wear) {
    quarry_random random = quarry_random_start(layout->seed, 9);
    float half_width = HALF_WIDTH * glm_max(survey->size, 0.7f) * glm_lerp(0.7f, 1.45f, wear);
    half_width *= between(&random, 0.85f, 1.25f);
    int most = (int)(between(&random, 1.0f, 1.8f) + 3.0f * wear * wear);
    for (int opened = 0; opened < (survey->is_behind ? (most + 1) / 2 : most); opened++) {
        quarry_crack *best = NULL;
        quarry_stretch widest = {.merit = opened ? 0.2f * (1.0f - wear) * survey->size : 0.0f};
        for (int i = 0; i < layout->crack_count; i++) {
            quarry_crack *crack = &layout->cracks[i];
            quarry_stretch found = source_of(layout, crack)
                                       ? quarry_rift_stretch(layout, survey, crack)
                                       : (quarry_stretch){0};
            /* The first crack was drawn to be a rift. */
            found.merit *= i == 0 ? 10.0f : 1.0f;
            best = found.merit > widest.merit ? crack : best;
            widest = found.merit > widest.merit ? found : widest;
        }
        if (!best)
            return;
        /* A large wound shows well enough alone, and then some rifts are only a tongue. */
        float size = source_of(layout, best)->size / survey->size;
        float steps = glm_max(
            between(&random, size > LARGE_WOUND && !survey->is_behind ? -4.0f : 20.0f, 38.0f),
            8.0f);
        /* One that climbs from the base has first to leave the fade. */
        bool climbs = source_of(layout, best)->centre.y < survey->lowest;
        steps += climbs ? 10.0f : 0.0f;
        /* A chip gets a rift to match. */
        float share = glm_min(size / SMALL_WOUND, 1.0f);
        /* A wide root splits the figure, if it has room to run. A short one would be a blot. */
        share *= climbs ? glm_max(glm_min(size / 0.04f - 0.2f, (float)widest.count / 24.0f), 1.0f)
                        : 1.0f;
        int count = quarry_min(widest.count * 3 / 4, 1 + (int)(steps * share * (0.6f + wear)));
        open_rift(layout, survey, best, count, half_width * share);
        widen_crack(best, count);
        half_width *= 0.75f;
    }
}

quarry_wounding quarry_rift_near(const quarry_layout *layout, const quarry_survey *survey,
                                 vec3s point) {
    float inside = -1.0f, radius = 0.0f, depth = DEPTH * survey->size;
    vec3s to_floor = GLMS_VEC3_ZERO;
    for (const quarry_rift *rift = layout->rifts; rift < layout->rifts + layout->rift_count;
         rift++) {
        int nearest = 0;
        float least = INFINITY;
        for (int i = 0; i < rift->count; i += 2) {
            float distance = glms_vec3_distance2(glms_vec3(rift->discs[i]), point);
            nearest = distance < least ? i : nearest;
            least = glm_min(least, distance);
        }
        int reach = least < 0.08f * 0.08f ? NEIGHBOURS : 1;
        for (int i = quarry_max(nearest - reach, 0);
             i < quarry_min(nearest + reach, rift->count - 1); i++) {
            const vec4s *ends = &rift->discs[i];
            float share = quarry_share_along(point, glms_vec3(ends[0]), glms_vec3(ends[1]));
            vec4s disc = glms_vec4_lerp(ends[0], ends[1], share);
            float here = disc.w - glms_vec3_distance(glms_vec3(disc), point);
            if (here > inside) {
                inside = here;
                radius = disc.w;
                vec3s away = glms_vec3_sub(point, glms_vec3(disc));
                to_floor = glms_vec3_scale(rift->normals[i],
                                           -depth - glm_clamp(glms_vec3_dot(away, rift->normals[i]),
                                                              -0.25f * depth, depth));
            }
        }
    }
    /* A narrow one has no room for both thick walls and the core. */
    float crust = depth * glm_lerp(0.35f, 0.65f, glm_smoothstep(0.012f, 0.035f, radius));
    return (quarry_wounding){inside, depth, crust, 0.0f, to_floor, .is_rift = true};
}
