/* Foresees how a wound would look, by casting a coarse picture of it. */
#include "statue/layout/steps.h"

enum {
    PIXELS = 16, /* across */
    MARCHES = 12,
    SPOTS = 3000,
    TRAIL_POINTS = 6,
};

#define HALF_VIEW 1.8f /* in the wound's sizes */
#define FAR 2.0f

/* Below zero in the air. */
static float depth_at(const quarry_survey *survey, vec3s place) {
    quarry_spot skin = quarry_survey_snap(survey, place);
    return glms_vec3_dot(glms_vec3_sub(skin.place, place), skin.normal);
}

static bool must_stay(const quarry_survey *survey, const quarry_wound *wound,
                      const quarry_spot *spot) {
    vec3s place = spot->place;
    /* A cartoon's eyes may lie far outside the face that was measured. */
    if (spot->head > QUARRY_HEAD_PROPER && !quarry_survey_has_torso(survey) &&
        place.y < survey->face.ends[1].y + 0.1f * survey->head_height &&
        quarry_turned_about_y(spot->normal, -survey->figure->face_angle).z > 0.85f)
        return true;
    /* A rim takes a whole corner away, and so marks nothing on it. */
    float clear = wound->is_rim ? glm_min(quarry_capsule_distance(survey->face, place),
                                          place.y - survey->lowest + 0.001f)
                                : quarry_crack_clearance(survey, place);
    return glm_min(clear, quarry_survey_from_neck(survey, place)) < 0.0f;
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

static float soundness_of(const quarry_survey *survey, const quarry_wound *wound, vec3s to_eye,
                          float *wrapped) {
    float inside = 1e-6f, severed = 0.0f, calm = 0.0f, thin = 0.0f;
    vec3s facing = GLMS_VEC3_ZERO;
    for (size_t i = 0; i < 3 * SPOTS && i < survey->spot_count; i++) {
        const quarry_spot *spot = &survey->spots[i];
        if (glms_vec3_distance2(spot->place, wound->centre) > glm_pow2(2.7f * wound->size + 0.01f))
            continue;
        bool stays = must_stay(survey, wound, spot);
        if (!stays && i >= SPOTS)
            continue;
        quarry_wounding near = quarry_wound_near(wound, spot->place);
        if (stays && near.inside > -0.008f)
            return 0.0f;
        if (near.inside < 0.0f)
            continue;
        vec3s down = quarry_wound_floor(wound, spot->place, spot->normal, near.is_break);
        inside++;
        *wrapped += glms_vec3_dot(spot->normal, to_eye) < 0.1f && spot->sky > 0.8f;
        facing = glms_vec3_add(facing, spot->normal);
        severed += near.is_break ? !wound->is_rim &&
                                       depth_at(survey, glms_vec3_add(spot->place, down)) < -0.002f
                                 : spot->thickness * QUARRY_THICKEST < 3.5f * wound->depth;
        thin += spot->thickness < 0.45f * survey->size;
        calm += glm_smoothstep(0.5f, 0.95f, spot->sky);
    }
    *wrapped /= inside;
    /* The skin of one bulge faces one way. That of a fist or a bunch of leaves faces every way. */
    float is_bulge = quarry_severs_limb(wound)
                         ? 1.0f
                         : glm_smoothstep(0.3f, 0.5f, glms_vec3_norm(facing) / inside);
    /* Among curls and folds a wound is lost, and takes the best of the carving. */
    return glm_lerp(0.05f, 1.0f, is_bulge) * powf(1.001f - severed / inside, 5.0f) *
           glm_pow2(1.001f - thin / inside) * (0.05f + glm_pow2(calm / inside));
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
    quarry_showing shows = {0};
    shows.soundness = soundness_of(survey, wound, to_eye, &shows.wrapped);
    /* A slender form must not look nearly severed. */
    if (!quarry_severs_limb(wound))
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

float quarry_open_air(const quarry_survey *survey, const quarry_wound *wound, float rise) {
    float side = copysignf(1.0f, quarry_survey_aside(survey, wound->centre)), open = 0.0f;
    for (int i = 0; i < TRAIL_POINTS; i++) {
        float reach = 0.7f * wound->size + 0.27f * survey->size * (float)i / TRAIL_POINTS;
        vec3s place = quarry_along(wound->centre, survey->right, side * reach * cosf(rise));
        place.y += reach * sinf(rise);
        vec2s framed = quarry_survey_in_frame(survey, place);
        open += !quarry_survey_covers(survey, place) && glm_max(fabsf(framed.x), framed.y) < 0.9f;
    }
    return open / TRAIL_POINTS;
}
