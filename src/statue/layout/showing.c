/* Foresees how a wound would look, by casting a coarse picture of it. */
#include "statue/layout/steps.h"

enum {
    PIXELS = 20, /* across */
    MARCHES = 12,
    SPOTS = 3000,
};

#define HALF_VIEW 1.8f /* in the wound's sizes */
#define NECK 1.3f      /* in its radii */
#define FAR 2.0f

/* Below zero in the air. */
static float depth_at(const quarry_survey *survey, vec3s place) {
    quarry_spot skin = quarry_survey_snap(survey, place);
    return glms_vec3_dot(glms_vec3_sub(skin.place, place), skin.normal);
}

/* A wound in the neck is gory, and would twist with it. */
static bool must_stay(const quarry_survey *survey, vec3s place) {
    const quarry_landmarks *marks = &survey->figure->landmarks;
    return quarry_survey_clearance(survey, place) < 0.0f ||
           glms_vec3_distance(place, marks->neck_pivot) < NECK * marks->neck_radius;
}

/* Across the picture, from the wound to the other side of the body or limb. */
static float girth_at(const quarry_survey *survey, const quarry_wound *wound, vec3s to_eye) {
    vec3s start = quarry_along(wound->centre, wound->normal, -glm_max(wound->bite, wound->depth));
    vec3s across = quarry_tangent(wound->normal, to_eye);
    float girth = 0.0f;
    for (int side = 0; side < 2; side++) {
        quarry_hit hit =
            quarry_rays_hit(survey->rays, start, glms_vec3_scale(across, side ? 1.0f : -1.0f), FAR);
        girth += hit.triangle != QUARRY_NO_INDEX && hit.back ? hit.distance : 0.0f;
    }
    return girth;
}

static float soundness_of(const quarry_survey *survey, const quarry_wound *wound) {
    float inside = 1e-6f, severed = 0.0f, calm = 0.0f, thin = 0.0f;
    for (size_t i = 0; i < 3 * SPOTS && i < survey->spot_count; i++) {
        const quarry_spot *spot = &survey->spots[i];
        if (glms_vec3_distance2(spot->place, wound->centre) > glm_pow2(2.7f * wound->size + 0.01f))
            continue;
        bool stays = must_stay(survey, spot->place);
        if (!stays && i >= SPOTS)
            continue;
        quarry_wounding near = quarry_wound_near(wound, spot->place);
        if (stays && near.inside > -0.008f)
            return 0.0f;
        if (near.inside < 0.0f)
            continue;
        vec3s down = quarry_wound_floor(wound, spot->place, spot->normal, near.is_break);
        inside++;
        severed += near.is_break ? depth_at(survey, glms_vec3_add(spot->place, down)) < -0.002f
                                 : spot->thickness * QUARRY_THICKEST < 3.5f * wound->depth;
        thin += spot->thickness < 0.45f * survey->size;
        calm += glm_smoothstep(0.5f, 0.95f, spot->sky);
    }
    /* Among curls and folds a wound is lost, and takes the best of the carving. */
    return powf(1.001f - severed / inside, 5.0f) * glm_pow2(1.001f - thin / inside) *
           (0.05f + glm_pow2(calm / inside));
}

static void look_along(quarry_showing *shows, const quarry_survey *survey,
                       const quarry_wound *wound, vec3s origin, vec3s way) {
    quarry_hit hit = quarry_rays_hit(survey->rays, origin, way, 2.0f * FAR);
    if (hit.triangle == QUARRY_NO_INDEX)
        return;
    vec3s place = quarry_along(origin, way, hit.distance);
    quarry_wounding near = quarry_wound_near(wound, place);
    if (near.inside < 0.0f)
        return;
    if (!near.is_break) {
        float depth = depth_at(survey, quarry_along(place, way, 1.3f * wound->depth));
        shows->core += near.inside > 0.4f * wound->depth && depth > 0.6f * wound->depth;
        shows->white += 0.5f;
        return;
    }
    float crust = near.crust;
    for (int i = 0; i < MARCHES && near.is_break && near.inside > 0.001f; i++) {
        place = quarry_along(place, way, 1.3f * near.inside);
        near = quarry_wound_near(wound, place);
    }
    float depth = depth_at(survey, place);
    if (depth < 0.0f)
        shows->bitten += !quarry_rays_blocked(survey->rays, place, way, FAR);
    else if (depth > crust)
        shows->core++;
    else
        shows->white++;
}

quarry_showing quarry_wound_showing(const quarry_survey *survey, const quarry_wound *wound,
                                    vec3s to_eye) {
    quarry_showing shows = {.soundness = soundness_of(survey, wound)};
    /* A slender form must not look nearly severed. */
    shows.soundness *= glm_lerp(
        0.02f, 1.0f, glm_smoothstep(1.4f, 2.7f, girth_at(survey, wound, to_eye) / wound->size));
    float pixel = 2.0f * HALF_VIEW * wound->size / PIXELS, middle = 0.5f * (PIXELS - 1);
    vec3s up = quarry_tangent(GLMS_YUP, to_eye), right = glms_vec3_cross(up, to_eye);
    for (int y = 0; y < PIXELS && shows.soundness > 0.0f; y++)
        for (int x = 0; x < PIXELS; x++) {
            vec3s origin = quarry_along(wound->centre, to_eye, FAR);
            origin = quarry_along(origin, right, ((float)x - middle) * pixel);
            origin = quarry_along(origin, up, ((float)y - middle) * pixel);
            look_along(&shows, survey, wound, origin, glms_vec3_negate(to_eye));
        }
    shows.core *= pixel * pixel;
    shows.white *= pixel * pixel;
    shows.bitten *= pixel * pixel;
    return shows;
}
