/* The shape of a wound. On a form that bulges at the outline it is a break, which takes the bulge
 * off and shows the stone's section. Through a limb it is a gap, and elsewhere a spall: a plate
 * gone from the crust. */
#include "statue/layout/steps.h"

#include "base/noise.h"

enum {
    CAP_SPOTS = 8000,
    NORMAL_SPOTS = 4000,
    BITE_STEPS = 48,
};

/* For a waist-up man. */
#define FINGER 0.021f

/* In a wound's sizes. */
#define REACH 2.3f
#define LEAST_BITE 0.3f
#define MOST_BITE 1.2f
#define RAGGED 0.09f

/* The white stone round a break's core, in fingers and at most in its bite. A thin one looks like a
 * shell. */
#define CRUST 1.15f
#define CRUST_OF_BITE 0.33f

#define FLOOR_SEEN 0.62f /* the least cosine between a break's floor and the view */
#define RIM_SEEN 0.5f

/* A deeper break would leave the limb hanging by a thread. */
#define BITE_OF_LIMB 0.48f

/* How far a point lies above the break's faces. */
static float above_break(const quarry_wound *wound, vec3s point) {
    vec3s away = glms_vec3_sub(point, wound->centre);
    float least = INFINITY;
    for (int i = 0; i < QUARRY_BREAK_FACES; i++)
        least = glm_min(least, glms_vec3_dot(glms_vec3(wound->faces[i]), away) + wound->faces[i].w);
    float3 at = scale3(make3(point.x, point.y, point.z), 1.0f / wound->size);
    return least + wound->bite + RAGGED * wound->size * noise_faceted(at, 7);
}

/* The outline is wrapped round the figure: a point's angle is that seen from above the centre, and
 * its distance the true one. */
static float inside_spall(const quarry_wound *wound, vec3s away, float distance) {
    vec2s place = quarry_vec2(glms_vec3_dot(away, wound->along),
                              glms_vec3_dot(away, glms_vec3_cross(wound->normal, wound->along)));
    place = glms_vec2_scale(place, distance / (glms_vec2_norm(place) + 1e-9f));
    float least = INFINITY;
    bool is_inside = false;
    for (int i = 0; i < QUARRY_WOUND_CORNERS; i++) {
        vec2s a = glms_vec2_sub(wound->corners[i], place);
        vec2s b = glms_vec2_sub(wound->corners[(i + 1) % QUARRY_WOUND_CORNERS], place);
        vec2s side = glms_vec2_sub(b, a);
        float share = glm_clamp_zo(-glms_vec2_dot(a, side) / glms_vec2_norm2(side));
        least = glm_min(least, glms_vec2_norm2(glms_vec2_lerp(a, b, share)));
        is_inside ^= (a.y > 0.0f) != (b.y > 0.0f) && (glms_vec2_cross(a, b) > 0.0f) == (b.y > 0.0f);
    }
    /* It does not reach what lies well behind, such as a wing. */
    float behind = fabsf(glms_vec3_dot(away, wound->normal));
    return glm_min(is_inside ? sqrtf(least) : -sqrtf(least), 0.015f + 0.9f * wound->size - behind);
}

quarry_wounding quarry_wound_near(const quarry_wound *wound, vec3s point) {
    vec3s away = glms_vec3_sub(point, wound->centre);
    float distance = glms_vec3_norm(away);
    quarry_wounding near = {2.5f * wound->size - distance, .depth = wound->depth};
    if (distance > 2.7f * wound->size + 0.03f)
        return near;
    near.is_break = wound->bite > 0.0f;
    if (near.is_break) {
        near.inside = glm_min(quarry_severs_limb(wound) ? quarry_inside_gap(wound, point)
                                                        : above_break(wound, point),
                              REACH * wound->size - distance);
        near.crust = glm_min(CRUST * wound->depth, CRUST_OF_BITE * wound->bite);
        /* A ring of it round a stump would make a pipe. */
        near.crust *= quarry_severs_limb(wound) ? 0.5f : 1.0f;
    } else {
        near.inside = near.spalled = inside_spall(wound, away, distance);
        near.crust = 0.9f * wound->depth;
    }
    return near;
}

vec3s quarry_wound_floor(const quarry_wound *wound, vec3s point, vec3s normal, bool is_break) {
    if (!is_break)
        return glms_vec3_scale(glms_vec3_normalize(quarry_along(normal, wound->normal, 0.3f)),
                               -wound->depth);
    if (quarry_severs_limb(wound))
        return glms_vec3_sub(quarry_stump_under(wound, point), point);
    vec3s floor = point;
    for (int step = 0; step < 3; step++)
        floor = quarry_along(floor, wound->normal, -above_break(wound, floor));
    return glms_vec3_sub(floor, point);
}

/* It varies smoothly with the wound's place, so that a search tries many and a drag shows no jump.
 */
static float varied(const quarry_wound *wound, uint32_t seed, float low, float high) {
    float3 at = scale3(make3(wound->centre.x, wound->centre.y, wound->centre.z), 25.0f);
    return glm_lerp(low, high, glm_clamp_zo(0.5f + 0.8f * noise_smooth(at, seed)));
}

/* Faces rise from the main one on three sides. The fourth, away from the camera, stays open: a wall
 * there would stand behind the core, and make the figure look hollow. */
static void tilt_faces(quarry_wound *wound, vec3s to_eye, quarry_random *random) {
    vec3s near = quarry_tangent(to_eye, wound->normal);
    /* The lower end is the steeper, since it faces up to the light. */
    float down = glms_vec3_cross(wound->normal, near).y < 0.0f ? 1.0f : -1.0f;
    const struct {
        float turn, slope, start;
    } sides[] = {{1.6f * down, 1.3f, 0.3f},
                 {-1.6f * down, 0.7f, 0.3f},
                 {0.0f, wound->is_rim ? 0.15f : 1.6f, 0.15f}};
    wound->faces[0] = glms_vec4(wound->normal, 0.0f);
    for (int i = 0; i + 1 < QUARRY_BREAK_FACES; i++) {
        vec3s way = glms_vec3_rotate(
            near, sides[i].turn + varied(wound, quarry_random_next(random), -0.3f, 0.3f),
            wound->normal);
        float slope = sides[i].slope * varied(wound, quarry_random_next(random), 0.7f, 1.3f);
        float start =
            wound->size * sides[i].start * varied(wound, quarry_random_next(random), 0.2f, 1.4f);
        vec3s normal = glms_vec3_normalize(quarry_along(wound->normal, way, -slope));
        wound->faces[i + 1] = glms_vec4(normal, -start * glms_vec3_dot(normal, way));
    }
}

/* Sinks the faces until their section has the wound's area. Fails where the form is too flat or too
 * slender for that, or runs on past the wound's reach. */
static bool sink_faces(quarry_wound *wound, const quarry_survey *survey, float thickness) {
    size_t spots = survey->spot_count < CAP_SPOTS ? survey->spot_count : CAP_SPOTS;
    float section[BITE_STEPS] = {0}, unclosed[BITE_STEPS] = {0};
    /* A wide wound on the shoulder must not take the jaw along. */
    bool spares_face = quarry_capsule_distance(survey->face, wound->centre) > 1.3f * wound->size;
    float step = (wound->is_rim ? 0.75f : 1.0f) * MOST_BITE * wound->size / BITE_STEPS;
    for (const quarry_spot *spot = survey->spots; spot < survey->spots + spots; spot++) {
        float distance = glms_vec3_distance(spot->place, wound->centre) / wound->size;
        float below = distance < REACH ? -above_break(wound, spot->place) / step : INFINITY;
        if (below >= BITE_STEPS)
            continue;
        /* The two sides of a fold cancel. */
        section[(int)glm_max(below, 0.0f)] += glms_vec3_dot(spot->normal, wound->normal);
        bool must_stay = spares_face && quarry_capsule_distance(survey->face, spot->place) < 0.0f;
        unclosed[(int)glm_max(below, 0.0f)] += must_stay ? CAP_SPOTS : distance > 0.9f * REACH;
    }
    float wanted = 0.85f * GLM_PIf * glm_pow2(wound->size) * (float)spots / survey->area;
    float sum = 0.0f, open = 0.0f;
    for (int i = 0; i < BITE_STEPS && sum < wanted; i++) {
        open += unclosed[i];
        if (wound->bite + step > BITE_OF_LIMB * thickness || open > 0.02f * wanted)
            break;
        sum += section[i];
        wound->bite += step;
    }
    return (wound->is_rim || sum > 0.5f * wanted) && wound->bite > LEAST_BITE * wound->size;
}

/* A plate of a few straight sides, pointed at both ends, with a step in one of them. */
static void draw_outline(quarry_wound *wound, quarry_random *random) {
    float stretch = sqrtf(between(random, 2.0f, 2.8f)), shear = between(random, -0.5f, 0.5f);
    int notch = 1 + (int)quarry_random_below(random, QUARRY_WOUND_CORNERS - 2);
    for (int i = 0; i < QUARRY_WOUND_CORNERS; i++) {
        bool is_tip = i == 0 || i == QUARRY_WOUND_CORNERS / 2;
        float angle = 2.0f * GLM_PIf * ((float)i + (is_tip ? 0.0f : between(random, -0.3f, 0.3f))) /
                      QUARRY_WOUND_CORNERS;
        float reach = is_tip       ? between(random, 1.1f, 1.45f)
                      : i == notch ? between(random, 0.35f, 0.5f)
                                   : between(random, 0.7f, 1.25f);
        vec2s corner = quarry_vec2(reach * cosf(angle) * stretch, reach * sinf(angle) / stretch);
        corner.x += shear * corner.y;
        wound->corners[i] = corner;
    }
    float area = 0.0f;
    for (int i = 0; i < QUARRY_WOUND_CORNERS; i++)
        area += 0.5f *
                glms_vec2_cross(wound->corners[i], wound->corners[(i + 1) % QUARRY_WOUND_CORNERS]);
    for (int i = 0; i < QUARRY_WOUND_CORNERS; i++)
        wound->corners[i] = glms_vec2_scale(wound->corners[i], wound->size * sqrtf(GLM_PIf / area));
}

/* How far a spall's outline would keep from all that it must not spoil. */
static float outline_clearance(const quarry_survey *survey, const quarry_wound *wound) {
    vec3s across = glms_vec3_cross(wound->normal, wound->along);
    float least = 0.01f;
    for (int i = 0; i < QUARRY_WOUND_CORNERS; i++) {
        vec3s corner = quarry_along(quarry_along(wound->centre, wound->along, wound->corners[i].x),
                                    across, wound->corners[i].y);
        least = glm_min(least,
                        quarry_survey_clearance(survey, quarry_survey_snap(survey, corner).place));
    }
    return least;
}

/* Turns it as little from `first` as keeps it clear. */
static void turn_spall(quarry_wound *wound, const quarry_survey *survey, vec3s first) {
    quarry_wound tried = *wound;
    float most = -INFINITY;
    for (int turn = 0; turn < 8; turn++) {
        int steps = turn % 2 ? (turn + 1) / 2 : -turn / 2;
        tried.along = glms_vec3_rotate(first, (float)steps * GLM_PIf / 8.0f, wound->normal);
        float merit = outline_clearance(survey, &tried);
        if (merit > most + 0.001f) {
            most = merit;
            wound->along = tried.along;
        }
    }
}

vec3s quarry_wound_tip(const quarry_wound *wound, const quarry_survey *survey, vec3s way) {
    float farthest = 0.0f;
    vec3s tip = wound->centre;
    for (size_t i = 0; i < survey->spot_count && i < CAP_SPOTS; i++) {
        vec3s place = survey->spots[i].place;
        float along = glms_vec3_dot(glms_vec3_sub(place, wound->centre), way);
        if (along > farthest && quarry_wound_near(wound, place).inside > 0.003f) {
            farthest = along;
            tip = place;
        }
    }
    return tip;
}

/* The mean within a radius, which looks past curls and folds. */
static vec3s normal_round(const quarry_survey *survey, const quarry_spot *middle, float radius) {
    vec3s sum = middle->normal;
    for (size_t i = 0; i < NORMAL_SPOTS && i < survey->spot_count; i++)
        if (glms_vec3_distance2(survey->spots[i].place, middle->place) < radius * radius)
            sum = glms_vec3_add(sum, survey->spots[i].normal);
    return glms_vec3_normalize(sum);
}

static float thickness_under(const quarry_survey *survey, const quarry_wound *wound) {
    vec3s inward = glms_vec3_negate(wound->normal);
    quarry_hit far_side =
        quarry_rays_hit(survey->rays, quarry_along(wound->centre, inward, 0.005f), inward, 1.0f);
    return far_side.triangle == QUARRY_NO_INDEX ? 1.0f : far_side.distance;
}

/* A bust has air just beyond its rim, and is broad enough within it to lose a corner. */
static bool is_on_rim(const quarry_survey *survey, const quarry_wound *wound, vec3s to_eye) {
    vec3s inward = glms_vec3_scale(quarry_tangent(wound->normal, to_eye), -0.45f * wound->size);
    bool is_on = survey->has_plinth && quarry_survey_has_torso(survey) &&
                 !quarry_survey_covers(survey, glms_vec3_sub(wound->centre, inward));
    for (int i = 1; is_on && i < 6; i++)
        is_on = quarry_survey_covers(survey, quarry_along(wound->centre, inward, (float)i));
    return is_on;
}

static bool break_off(quarry_wound *wound, const quarry_survey *survey, vec3s to_eye,
                      quarry_random random) {
    /* A floor seen edge on would show nothing of the core. */
    float seen = wound->is_rim ? RIM_SEEN : FLOOR_SEEN;
    if (wound->is_rim || glms_vec3_dot(wound->normal, to_eye) < seen)
        wound->normal =
            quarry_along(glms_vec3_scale(to_eye, seen), quarry_tangent(wound->normal, to_eye),
                         sqrtf(1.0f - seen * seen));
    tilt_faces(wound, to_eye, &random);
    return sink_faces(wound, survey, wound->is_rim ? INFINITY : thickness_under(survey, wound));
}

quarry_wound quarry_wound_at(const quarry_layout *layout, const quarry_survey *survey, vec3s place,
                             float size, uint32_t seed) {
    quarry_random random = quarry_random_start(seed, 100 + (uint32_t)layout->origin_count);
    quarry_spot spot = quarry_survey_snap(survey, place);
    quarry_wound wound = {spot.place, normal_round(survey, &spot, size), .size = size};
    /* A wound on the back turns its floor to one who stands there. */
    quarry_survey front = quarry_survey_from(survey, false);
    quarry_survey view = quarry_survey_from(survey, quarry_survey_faces_away(&front, wound.normal));
    survey = &view;
    vec3s to_eye = quarry_survey_to_eye(survey, &spot);
    quarry_wound severed = wound, broken = wound, cornered = wound;
    cornered.is_rim = true;
    if (quarry_cut_gap(&severed, &front, thickness_under(survey, &wound), &random))
        wound = severed;
    else if (break_off(&broken, survey, to_eye, random))
        wound = broken;
    else if (spot.head == 0.0f && is_on_rim(survey, &wound, to_eye) &&
             break_off(&cornered, survey, to_eye, random))
        wound = cornered;
    wound.depth = glm_min(survey->size * FINGER, 0.006f + 0.25f * size);

    /* Slants are livelier than the level or the upright. */
    float slant = between(&random, 0.5f, 1.1f), side = between(&random, -1.0f, 1.0f);
    vec3s first = quarry_vec3(copysignf(cosf(slant), side), sinf(slant), 0.0f);
    if (wound.bite > 0.0f)
        first = quarry_along(survey->ahead, GLMS_YUP, 0.75f - slant);
    else if (layout->origin_count > 0) /* it belongs to the same fracture as the first */
        first = glms_vec3_sub(layout->origins[0].centre, wound.centre);
    wound.along = quarry_tangent(first, wound.normal);
    if (wound.bite == 0.0f) {
        draw_outline(&wound, &random);
        turn_spall(&wound, survey, wound.along);
    }
    return wound;
}
