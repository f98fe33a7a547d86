/* Gaps: a stretch gone from a limb, so that what lay beyond it hangs in the air. */
#include "statue/layout/steps.h"

#include "base/noise.h"

enum {
    SPOTS = 8000,
    AXIS_ROUNDS = 10,
};

/* In a wound's sizes. */
#define THICKEST_LIMB 1.6f
#define HALF_LENGTH 0.62f
#define RAGGED 0.2f

#define ROOM 0.012f /* round the limb */

static vec3s from_axis(const quarry_gap *gap, vec3s point) {
    vec3s away = glms_vec3_sub(point, gap->middle);
    return quarry_along(away, gap->axis, -glms_vec3_dot(away, gap->axis));
}

static float above_stump(const quarry_wound *wound, int end, vec3s point) {
    vec4s face = wound->faces[end];
    float3 at = scale3(make3(point.x, point.y, point.z), 1.3f / wound->size);
    return glms_vec3_dot(glms_vec3(face), glms_vec3_sub(point, wound->gap.middle)) + face.w +
           RAGGED * wound->size * noise_faceted(at, 7 + (uint32_t)end);
}

static int nearer_stump(const quarry_wound *wound, vec3s point) {
    return above_stump(wound, 1, point) < above_stump(wound, 0, point);
}

float quarry_inside_gap(const quarry_wound *wound, vec3s point) {
    /* Steep at the sides, where it only has to keep off the body. */
    return glm_min(above_stump(wound, nearer_stump(wound, point), point),
                   4.0f * (wound->gap.radius - glms_vec3_norm(from_axis(&wound->gap, point))));
}

vec3s quarry_stump_normal(const quarry_wound *wound, vec3s point) {
    return glms_vec3(wound->faces[nearer_stump(wound, point)]);
}

/* The skin is folded in over the stump, so that its middle is covered as well as its rim. */
vec3s quarry_stump_under(const quarry_wound *wound, vec3s point) {
    int end = nearer_stump(wound, point);
    float folded = above_stump(wound, end, point) / (0.8f * HALF_LENGTH * wound->size);
    point = quarry_along(point, from_axis(&wound->gap, point), -glm_clamp_zo(folded));
    for (int step = 0; step < 3; step++)
        point = quarry_along(point, wound->gap.axis,
                             (end ? 1.0f : -1.0f) * above_stump(wound, end, point));
    return point;
}

/* A limb runs at right angles to all of its normals, through the middle of its skin. */
static void find_axis(quarry_gap *gap, const quarry_survey *survey, float thickness) {
    mat3s spread = GLMS_MAT3_ZERO_INIT;
    vec3s sum = GLMS_VEC3_ZERO;
    float count = 1.0f;
    for (size_t i = 0; i < SPOTS && i < survey->spot_count; i++) {
        const quarry_spot *spot = &survey->spots[i];
        vec3s away = glms_vec3_sub(spot->place, gap->middle);
        if (glms_vec3_norm(away) > 0.9f * thickness || glms_vec3_dot(away, spot->normal) < 0.0f)
            continue;
        count++;
        sum = glms_vec3_add(sum, away);
        for (int k = 0; k < 3; k++)
            spread.col[k] = quarry_along(spread.col[k], spot->normal, spot->normal.raw[k]);
    }
    gap->axis = quarry_vec3(0.3f, 1.0f, 0.2f);
    for (int i = 0; i < AXIS_ROUNDS; i++)
        gap->axis = glms_vec3_normalize(
            quarry_along(gap->axis, glms_mat3_mulv(spread, gap->axis), -1.5f / count));
    sum = quarry_along(sum, gap->axis, -glms_vec3_dot(sum, gap->axis));
    gap->middle = quarry_along(gap->middle, sum, 1.0f / count);
}

/* Draws the gap's sides in round the limb. Fails if that runs on past them, or lies against the
 * body. */
static bool fit_sides(quarry_wound *wound, const quarry_survey *survey, float thickness) {
    float widest = 0.0f, nearest_other = INFINITY;
    wound->gap.radius = thickness;
    for (size_t i = 0; i < SPOTS && i < survey->spot_count; i++) {
        const quarry_spot *spot = &survey->spots[i];
        if (glms_vec3_distance(spot->place, wound->centre) > 2.5f * wound->size ||
            quarry_inside_gap(wound, spot->place) < 0.0f)
            continue;
        vec3s aside = from_axis(&wound->gap, spot->place);
        float distance = glms_vec3_norm(aside);
        if (glms_vec3_dot(aside, spot->normal) > 0.3f * distance)
            widest = glm_max(widest, distance);
        else if (distance > 0.55f * thickness)
            nearest_other = glm_min(nearest_other, distance);
    }
    wound->gap.radius = widest + ROOM;
    return widest < 0.9f * thickness && nearest_other > widest;
}

bool quarry_cut_gap(quarry_wound *wound, const quarry_survey *survey, float thickness,
                    quarry_random *random) {
    if (thickness > THICKEST_LIMB * wound->size)
        return false;
    quarry_gap *gap = &wound->gap;
    gap->middle = quarry_along(wound->centre, wound->normal, -0.5f * thickness);
    find_axis(gap, survey, thickness);
    /* Both stumps turn to the viewer, to show the core, and slant unequally, or they would look
     * sawn. */
    vec3s near = quarry_tangent(survey->ahead, gap->axis), side = glms_vec3_cross(near, gap->axis);
    float slant = between(random, -0.5f, 0.5f);
    for (int end = 0; end < 2; end++) {
        float sign = end ? -1.0f : 1.0f;
        vec3s normal = quarry_along(glms_vec3_scale(gap->axis, sign), near, 0.6f);
        normal = quarry_along(normal, side, sign * slant + between(random, -0.25f, 0.25f));
        wound->faces[end] =
            glms_vec4_divs(glms_vec4(normal, HALF_LENGTH * wound->size), glms_vec3_norm(normal));
    }
    wound->bite = 0.5f * thickness;
    return fit_sides(wound, survey, thickness);
}
