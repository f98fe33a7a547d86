/* The cracks that carry the picture: across the front, across the back, and down the cheek. Each is
 * drawn as the viewer sees it, and then cast on to the figure, so that folds do not turn it aside.
 */
#include "statue/layout/steps.h"

/* In units, for a waist-up man. */
#define STRIDE 0.055f
#define ZIGZAG 0.016f
#define NOTCH 0.055f
#define LEAST_SOUNDNESS 0.03f /* of a notch; a hand has less */
#define CLIMBS 0.2f           /* the share of seeds */
#define GOOD_FAULT 0.05f      /* the merit of its rift */
#define MOST_LEAP 0.11f       /* in depth, from one corner to the next */

enum {
    HEADINGS = 20, /* tried from each wound */
    MOST_CORNERS = 11,
    ROOTS = 6,
    NOTCHES = 14,
    NOTCHES_GLANCED_AT = 80, /* for each that is tried */
};

vec3s quarry_rim_towards(const quarry_layout *layout, const quarry_survey *survey,
                         const quarry_wound *wound, vec3s target) {
    vec3s place = wound->centre;
    for (int i = 0;
         i < 40 && layout->wound_count > 0 && quarry_wound_near(wound, place).inside > 0.004f;
         i++) {
        vec3s way = glms_vec3_normalize(glms_vec3_sub(target, place));
        place = quarry_survey_snap(survey, quarry_along(place, way, 0.008f)).place;
    }
    return place;
}

static bool is_clear(const quarry_layout *layout, const quarry_survey *survey, vec3s from,
                     vec3s to) {
    for (int i = 1; i <= 3; i++) {
        vec3s place = glms_vec3_lerp(from, to, (float)i / 3.0f);
        if (quarry_crack_clearance(survey, place) < 0.0f ||
            quarry_layout_spared(layout, place) < 0.0f)
            return false;
    }
    return true;
}

/* Moves a corner aside as little as keeps the crack clear. */
static bool step_clear(const quarry_layout *layout, const quarry_survey *survey, vec3s from,
                       vec3s *corner, vec3s aside) {
    static const float steps[] = {0.0f, 1.5f, -1.5f, 3.0f, -3.0f};
    for (size_t i = 0; i < QUARRY_COUNT(steps); i++) {
        vec3s moved = quarry_survey_snap(
                          survey, quarry_along(*corner, aside, steps[i] * ZIGZAG * survey->size))
                          .place;
        if (is_clear(layout, survey, from, moved)) {
            *corner = moved;
            return true;
        }
    }
    return false;
}

/* Returns the number of corners, the first of which is on the wound's rim. */
static int draw_fault(vec3s corners[MOST_CORNERS], const quarry_layout *layout,
                      const quarry_survey *survey, const quarry_wound *wound, float angle,
                      quarry_random *random) {
    float size = glm_max(survey->size, 0.7f), bend = between(random, -0.07f, 0.07f);
    vec3s line = wound->centre;
    int count = 1;
    for (int i = 0; i < MOST_CORNERS + 3 && count < MOST_CORNERS; i++, angle += bend) {
        vec3s way = quarry_along(quarry_vec3(0.0f, sinf(angle), 0.0f), survey->right, cosf(angle));
        line = quarry_along(line, way, STRIDE * size * between(random, 0.6f, 1.4f));
        vec3s corner = quarry_along(line, glms_vec3_cross(way, survey->ahead),
                                    ZIGZAG * size *
                                        between(random, i % 2 ? 0.0f : -1.0f, i % 2 ? 1.0f : 0.0f));
        /* A wound that faces the front lies far from the back. */
        float leap = MOST_LEAP * size * (count == 1 && survey->is_behind ? 2.0f : 1.0f);
        if (!quarry_survey_cast(survey, &corner, glms_vec3_negate(survey->ahead), leap))
            break;
        line = quarry_along(line, survey->ahead,
                            glms_vec3_dot(glms_vec3_sub(corner, line), survey->ahead));
        if (layout->wound_count > 0 &&
            glm_max(quarry_wound_near(wound, corner).inside,
                    quarry_layout_wounding(layout, survey, corner, survey->ahead).inside) >
                -0.01f) {
            if (count > 1)
                break;
            continue;
        }
        if (count == 1)
            corners[0] = quarry_rim_towards(layout, survey, wound, corner);
        if (!step_clear(layout, survey, corners[count - 1], &corner,
                        glms_vec3_cross(way, survey->ahead)))
            break;
        corners[count++] = corner;
    }
    return count;
}

/* Of the cracks that could leave a wound, the one that makes the best rift, if that beats `most`.
 */
static float best_fault(quarry_crack *best, float most, quarry_layout *layout,
                        const quarry_survey *survey, const quarry_wound *wound,
                        quarry_random *random) {
    /* Each seed favours its own slope. */
    float slope = glm_lerp(0.35f, 1.3f, quarry_hash_unit(quarry_hash(layout->seed)));
    for (int i = 0; i < HEADINGS; i++) {
        float angle = 2.0f * GLM_PIf * ((float)i + between(random, 0.0f, 1.0f)) / HEADINGS;
        vec3s corners[MOST_CORNERS];
        int count = draw_fault(corners, layout, survey, wound, angle, random);
        if (count < 3)
            continue;
        quarry_add_crack_through(layout, survey, corners, count);
        const quarry_crack *tried = &layout->cracks[--layout->crack_count];
        float merit =
            quarry_rift_stretch(layout, survey, tried).merit *
            glm_lerp(1.0f, 0.25f,
                     glm_smoothstep(0.1f, 0.45f, fabsf(asinf(fabsf(sinf(angle))) - slope))) *
            between(random, 0.45f, 1.3f) * wound->size / (0.1f * survey->size);
        if (survey->is_behind) {
            /* Without a rift, a small wound there would look like a hole. */
            merit *= glms_vec3_dot(wound->normal, survey->ahead) > 0.3f ? 20.0f : 1.0f;
            /* Where no rift can open, the longest crack will do. */
            merit += 1e-5f * (float)count;
        }
        if (merit > most) {
            most = merit;
            *best = *tried;
        }
    }
    return most;
}

/* A place on the outline of the body, from which a crack has room to cross it. */
static bool find_notch(vec3s *notch, const quarry_layout *layout, const quarry_survey *survey,
                       float size, quarry_random *random) {
    float most = 0.0f;
    for (int i = 0; i < NOTCHES_GLANCED_AT; i++) {
        const quarry_spot *spot =
            &survey->spots[quarry_random_below(random, (uint32_t)survey->spot_count)];
        vec3s to_eye = quarry_survey_to_eye(survey, spot);
        float seen = glms_vec3_dot(spot->normal, to_eye);
        float score =
            spot->thickness * spot->sky * (1.0f - fabsf(seen - 0.15f) / 0.2f) *
            glm_smoothstep(0.8f, 0.5f, fabsf(quarry_survey_in_frame(survey, spot->place).x));
        /* At the first wound's height, it would make a pair of epaulettes. */
        score *= glm_smoothstep(0.03f, 0.15f, fabsf(spot->place.y - layout->origins[0].centre.y));
        if (score <= most || spot->normal.y < -0.5f ||
            quarry_survey_on_head(survey, spot) > 0.02f ||
            glm_min(quarry_survey_clearance(survey, spot->place),
                    quarry_survey_from_neck(survey, spot->place)) < 1.3f * size ||
            quarry_layout_wounding(layout, survey, spot->place, spot->normal).inside >
                -3.0f * size ||
            quarry_rays_blocked(survey->rays, quarry_along(spot->place, spot->normal, 0.004f),
                                to_eye, INFINITY))
            continue;
        most = score;
        *notch = spot->place;
    }
    return most > 0.0f;
}

/* On the front of a figure that fades out below, where nothing shows any more. */
static bool find_root(vec3s *root, const quarry_survey *survey, uint32_t seed,
                      quarry_random *random) {
    float favoured = glm_lerp(-0.12f, 0.12f, quarry_hash_unit(quarry_hash(seed + 1)));
    *root = quarry_along(survey->figure->landmarks.chest, survey->right,
                         survey->size * (favoured + between(random, -0.04f, 0.04f)));
    root->y = 0.35f * survey->lowest;
    return quarry_survey_cast(survey, root, glms_vec3_negate(survey->ahead), 2.0f * MOST_LEAP);
}

/* The merit that a rift from this wound must have. One that starts within the outline looks like a
 * stab, unless it is long. */
static float demand_of(const quarry_survey *survey, const quarry_wound *notch) {
    quarry_spot spot = quarry_survey_snap(survey, notch->centre);
    quarry_showing shows = quarry_wound_showing(survey, notch, quarry_survey_to_eye(survey, &spot));
    return shows.soundness < LEAST_SOUNDNESS
               ? INFINITY
               : (shows.bitten > 0.0f ? 0.4f : 1.4f) * GOOD_FAULT * survey->size;
}

/* Adds a small wound, if one gives a better rift than `most`. Returns the merit of the best. */
static float add_notch(quarry_crack *best, float most, quarry_layout *layout,
                       const quarry_survey *survey, bool is_root, quarry_random *random) {
    float size = NOTCH * glm_max(survey->size, 0.7f) * (is_root && layout->is_split ? 1.6f : 1.0f);
    quarry_wound notch = {0};
    for (int i = 0; i < (is_root ? ROOTS : NOTCHES); i++) {
        vec3s place;
        if (is_root ? !find_root(&place, survey, layout->seed, random)
                    : !find_notch(&place, layout, survey, size, random))
            continue;
        quarry_wound tried = quarry_wound_at(layout, survey, place, size, layout->seed);
        if (quarry_severs_limb(&tried))
            continue;
        float least = glm_max(most, is_root ? 0.0f : demand_of(survey, &tried));
        float merit =
            least < INFINITY ? best_fault(best, least, layout, survey, &tried, random) : 0.0f;
        if (merit > least) {
            notch = tried;
            most = merit;
        }
    }
    if (notch.size > 0.0f)
        layout->wounds[layout->wound_count++] = layout->origins[layout->origin_count++] = notch;
    return most;
}

static void cross_body(quarry_layout *layout, const quarry_survey *survey, float half_width,
                       bool may_add_wound, quarry_random *random) {
    quarry_crack best;
    float most = 0.0f, good = GOOD_FAULT * survey->size;
    /* Under some seeds it climbs from the base, or every layout would be one sash. */
    bool may_climb = may_add_wound && !survey->has_plinth && !survey->is_behind;
    if (may_climb && (layout->is_split || between(random, 0.0f, 1.0f) < CLIMBS))
        most = add_notch(&best, 0.5f * good, layout, survey, true, random);
    if (most <= 0.5f * good) {
        most = 0.0f;
        for (int i = 0; i < layout->origin_count; i++) {
            const quarry_wound *origin = &layout->origins[i];
            if (!quarry_severs_limb(origin) &&
                (survey->is_behind || !quarry_survey_faces_away(survey, origin->normal)))
                most = best_fault(&best, most, layout, survey, origin, random);
        }
        bool needs_little = survey->is_behind && layout->wound_count > 1;
        if (may_add_wound && most < (needs_little ? 0.2f : 1.0f) * good)
            most = add_notch(&best, most, layout, survey, false, random);
        if (may_climb && most < 0.1f * good && layout->origin_count < 4)
            most = add_notch(&best, most, layout, survey, true, random);
    }
    if (most > 0.0f) {
        quarry_taper_crack(&best, half_width, 0.3f * (float)best.count, true);
        layout->cracks[layout->crack_count++] = best;
    }
}

enum {
    COURSE_CORNERS = 5
};

/* In heights of the head, from between the eyes, with x towards the wound. */
static const vec2s PAST_EYE[COURSE_CORNERS] = {
    {{0.24f, 0.03f}}, {{0.215f, -0.1f}}, {{0.15f, -0.22f}}, {{0.15f, -0.38f}}, {{0.08f, -0.56f}}};

/* From a wound in the skull. */
static void cross_face(quarry_layout *layout, const quarry_survey *survey,
                       const quarry_wound *wound, const vec2s course[COURSE_CORNERS],
                       float half_width, quarry_random *random) {
    const quarry_figure *figure = survey->figure;
    float height = survey->head_height;
    vec3s across = quarry_turned_about_y(GLMS_XUP, figure->face_angle);
    vec3s inward = glms_vec3_cross(GLMS_YUP, across), corners[1 + COURSE_CORNERS];
    float side =
        copysignf(height, glms_vec3_dot(glms_vec3_sub(wound->centre, figure->eyes), across));
    int count = 4 + (int)quarry_random_below(random, 3);
    for (int i = 1; i < count; i++) {
        float aside = course[i - 1].x + between(random, 0.0f, 0.03f);
        corners[i] = quarry_along(figure->eyes, across, side * aside);
        corners[i].y += height * course[i - 1].y;
        if (!quarry_survey_cast(survey, &corners[i], inward, 0.3f * height))
            corners[i] = quarry_along(corners[i], inward, 0.22f * height);
    }
    corners[0] = quarry_rim_towards(layout, survey, wound, corners[1]);
    quarry_add_crack_through(layout, survey, corners, count);
    quarry_crack *crack = &layout->cracks[layout->crack_count - 1];
    quarry_taper_crack(crack, half_width * glm_lerp(1.0f, 2.8f, height), 0.8f * (float)crack->count,
                       true);
}

/* From a wound in the skull to the other temple, at a height and slope of its own. */
static void cross_brow(quarry_layout *layout, const quarry_survey *survey,
                       const quarry_wound *wound, float half_width, quarry_random *random) {
    float top = between(random, 0.22f, 0.36f), fall = between(random, 0.1f, 0.36f);
    vec2s course[COURSE_CORNERS];
    for (int i = 0; i < COURSE_CORNERS; i++) {
        float share = (float)i / (COURSE_CORNERS - 1);
        float zigzag = between(random, 0.0f, i % 2 ? -0.035f : 0.035f);
        course[i] = quarry_vec2(-0.03f - 0.3f * share, top - fall * share * share + zigzag);
    }
    cross_face(layout, survey, wound, course, half_width, random);
}

void quarry_lay_faults(quarry_layout *layout, const quarry_survey *survey, float half_width,
                       bool may_add_wound) {
    quarry_random random = quarry_random_start(layout->seed, 10);
    cross_body(layout, survey, half_width, may_add_wound, &random);
    quarry_survey behind = quarry_survey_from(survey, true);
    cross_body(layout, &behind, half_width, may_add_wound, &random);
    const quarry_wound *in_skull = quarry_origin_in_skull(layout, survey);
    /* On every cheek, it would be a signature. */
    if (in_skull && (!may_add_wound || between(&random, 0.0f, 1.0f) < 0.6f))
        cross_face(layout, survey, in_skull, PAST_EYE, half_width, &random);
    /* A head alone would look whole as soon as it turned its wound away. */
    if (in_skull && survey->head_height > 0.5f)
        cross_brow(layout, survey, in_skull, half_width, &random);
}
