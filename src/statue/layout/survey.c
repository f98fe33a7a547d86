#include "statue/layout/survey.h"

#include "geometry/mesh/measure.h"

enum {
    SPOTS = 40000,
    SLICES = 40,
};

/* Of a waist-up man. */
#define USUAL_GIRTH 0.052f /* volume over area */

/* From chin to crown, in distances between the pupils. */
#define HEAD_IN_SPANS 4.0f

static quarry_spot spot_on(const quarry_figure *figure, uint32_t triangle, float u, float v) {
    const float weights[3] = {1.0f - u - v, u, v};
    quarry_spot spot = {0};
    for (int k = 0; k < 3; k++) {
        uint32_t vertex = figure->mesh.indices[3 * (size_t)triangle + k];
        spot.place = quarry_along(spot.place, figure->mesh.positions[vertex], weights[k]);
        spot.normal = quarry_along(spot.normal, figure->mesh.normals[vertex], weights[k]);
        spot.sky += weights[k] * figure->shade[vertex].r / 255.0f;
        spot.thickness += weights[k] * figure->shade[vertex].g / 255.0f;
        spot.head += weights[k] * figure->shade[vertex].b / 255.0f;
    }
    spot.normal = glms_vec3_normalize(spot.normal);
    return spot;
}

quarry_spot quarry_survey_snap(const quarry_survey *survey, vec3s point) {
    quarry_nearest nearest = quarry_rays_nearest(survey->rays, point, INFINITY);
    return spot_on(survey->figure, nearest.triangle, nearest.u, nearest.v);
}

static void scatter_spots(quarry_survey *survey, double area) {
    const quarry_mesh *mesh = &survey->figure->mesh;
    quarry_random random = quarry_random_start(0, 0);
    double owed = 0.5;
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        owed += 0.5 * glms_vec3_norm(quarry_mesh_area_normal(mesh, t)) * SPOTS / area;
        for (; owed >= 1.0 && survey->spot_count < SPOTS; owed--) {
            float reach = sqrtf(quarry_random_between(&random, 0.0f, 1.0f));
            float share = quarry_random_between(&random, 0.0f, 1.0f);
            uint32_t place = quarry_random_below(&random, (uint32_t)++survey->spot_count);
            survey->spots[survey->spot_count - 1] = survey->spots[place];
            survey->spots[place] = spot_on(survey->figure, t, reach * share, reach * (1 - share));
        }
    }
}

/* A socle is a narrow waist in the lowest third. Without one the lowest tenth counts, but not of a
 * bust, which stands on its own rim. */
static float plinth_height(const quarry_survey *survey) {
    float widths[SLICES] = {0};
    for (size_t i = 0; i < survey->spot_count; i++) {
        vec3s place = survey->spots[i].place;
        float *width = &widths[quarry_clamp((int)(place.y * SLICES), 0, SLICES - 1)];
        *width = glm_max(*width, fabsf(place.x));
    }
    bool is_bare = quarry_survey_has_torso(survey) && survey->head_height > 0.33f &&
                   survey->face.ends[0].y > 0.5f;
    float height = is_bare ? 0.0f : 0.1f, foot = glm_max(widths[0], widths[1]);
    for (int i = 2; i < SLICES / 3; i++)
        if (widths[i] < 0.8f * foot && widths[i + 3] > 1.35f * widths[i])
            height = glm_max(height, (i + 1.0f) / SLICES);
    return height;
}

/* Where the front's upper half is most finely carved, which on a figure is its face. It lies at
 * least three radii from `other`. */
static vec3s busiest_place(const quarry_survey *survey, float radius, vec3s other) {
    vec3s best = quarry_vec3(0.0f, 2.0f, 0.0f);
    float most = 0.0f;
    for (size_t i = 0; i < survey->spot_count / 40; i++) {
        const quarry_spot *spot = &survey->spots[i];
        if (glms_vec3_dot(spot->normal, survey->ahead) < 0.3f || spot->place.y < 0.45f ||
            glms_vec3_distance(spot->place, other) < 3.0f * radius)
            continue;
        float folds = 0.0f;
        for (size_t k = 0; k < survey->spot_count / 8; k++)
            if (glms_vec3_distance2(survey->spots[k].place, spot->place) < radius * radius)
                folds += 1.0f - glm_max(glms_vec3_dot(survey->spots[k].normal, spot->normal), 0.0f);
        folds *= spot->sky * spot->place.y * spot->place.y / (1.0f + 6.0f * fabsf(spot->place.x));
        if (folds > most) {
            most = folds;
            best = spot->place;
        }
    }
    return best;
}

/* From above the chin to the brow, just under the skin. */
static void find_face(quarry_survey *survey) {
    const quarry_figure *figure = survey->figure;
    if (figure->span <= 0.0f) {
        float radius = 0.09f * survey->size;
        vec3s place = busiest_place(survey, radius, glms_vec3_fill(-1.0f));
        survey->face = (quarry_capsule){{place, place}, radius};
        /* That may have been a crest or some lettering, so the next is kept clear too. */
        place = busiest_place(survey, radius, place);
        survey->eyes = (quarry_capsule){{place, place}, radius};
        return;
    }
    float height = glm_clamp(HEAD_IN_SPANS * figure->span, 0.05f, 1.0f);
    vec3s inward = quarry_turned_about_y(quarry_vec3(0, 0, -1), figure->face_angle);
    survey->head_height = height;
    survey->face.radius = 0.23f * height;
    for (int end = 0; end < 2; end++) {
        vec3s place = figure->eyes;
        place.y -= height * (end ? 0.02f : 0.28f);
        vec3s before = quarry_along(place, inward, -0.4f * height);
        quarry_hit hit = quarry_rays_hit(survey->rays, before, inward, height);
        if (hit.triangle != QUARRY_NO_INDEX && !hit.back)
            place = quarry_along(before, inward, hit.distance);
        survey->face.ends[end] = quarry_along(place, inward, 0.1f * height);
    }
    vec3s across = glms_vec3_scale(glms_vec3_cross(inward, GLMS_YUP), 0.14f * height);
    vec3s middle = quarry_along(survey->face.ends[1], inward, 0.03f * height);
    survey->eyes = (quarry_capsule){{glms_vec3_sub(middle, across), glms_vec3_add(middle, across)},
                                    0.15f * height};
}

quarry_survey quarry_survey_from(const quarry_survey *survey, bool is_behind) {
    quarry_survey view = *survey;
    float turn = (is_behind ? GLM_PIf : 0.0f) - survey->figure->stance.turn;
    view.eye = quarry_turned_about_y(survey->figure->stance.eye, turn);
    view.right = quarry_turned_about_y(GLMS_XUP, turn);
    view.ahead = quarry_turned_about_y(GLMS_ZUP, turn);
    view.is_behind = is_behind;
    return view;
}

bool quarry_survey_make(quarry_survey *survey, const quarry_figure *figure, quarry_job *job) {
    *survey = (quarry_survey){.figure = figure, .bounds = quarry_mesh_bounds(&figure->mesh)};
    if (!(survey->spots = quarry_alloc(SPOTS, sizeof *survey->spots, job)) ||
        !(survey->rays = quarry_rays_create(&figure->mesh, job)))
        return false;
    *survey = quarry_survey_from(survey, false);
    double area = quarry_mesh_area(&figure->mesh);
    scatter_spots(survey, area);
    float girth = (float)(fabs(quarry_mesh_volume(&figure->mesh)) / area);
    survey->area = (float)area;
    survey->size = glm_clamp(powf(girth / USUAL_GIRTH, 0.7f), 0.5f, 1.35f);
    find_face(survey);
    survey->has_plinth = figure->fade_height <= 0.0f;
    survey->lowest = survey->has_plinth ? plinth_height(survey) : 0.8f * figure->fade_height;
    return true;
}

void quarry_survey_release(quarry_survey *survey) {
    quarry_rays_free(survey->rays);
    quarry_free(survey->spots);
    *survey = (quarry_survey){0};
}

float quarry_survey_on_head(const quarry_survey *survey, const quarry_spot *spot) {
    if (survey->head_height <= 0.0f || survey->figure->landmarks.neck_radius > 0.0f)
        return spot->head;
    float away = glms_vec3_distance(spot->place, survey->face.ends[1]) / survey->head_height;
    return 1.0f - glm_smoothstep(0.7f, 0.9f, away);
}

bool quarry_survey_cast(const quarry_survey *survey, vec3s *place, vec3s way, float reach) {
    vec3s before = quarry_along(*place, way, -reach);
    quarry_hit hit = quarry_rays_hit(survey->rays, before, way, 2.0f * reach);
    if (hit.triangle == QUARRY_NO_INDEX || hit.back)
        return false;
    *place = quarry_along(before, way, hit.distance);
    return true;
}

vec2s quarry_survey_in_frame(const quarry_survey *survey, vec3s place) {
    const quarry_stance *stance = &survey->figure->stance;
    float nearer = glm_max(glms_vec3_dot(place, survey->ahead) - stance->target.z, 0.0f);
    float half_height =
        QUARRY_TAN_HALF_VIEW * (glms_vec3_distance(stance->eye, stance->target) - nearer);
    return quarry_vec2((glms_vec3_dot(place, survey->right) - stance->target.x) /
                           (half_height * survey->figure->aspect),
                       (place.y - stance->target.y) / half_height);
}

float quarry_survey_clearance(const quarry_survey *survey, vec3s point) {
    float least = glm_min(quarry_capsule_distance(survey->face, point), point.y - survey->lowest);
    least = glm_min(least, quarry_capsule_distance(survey->eyes, point));
    const quarry_landmarks *marks = &survey->figure->landmarks;
    vec3s off =
        quarry_turned_about_y(glms_vec3_sub(point, marks->chest), -survey->figure->chest_angle);
    if (marks->neck_radius <= 0.0f || off.z < -2.0f * marks->neck_radius)
        return least;
    /* By the classical canon, in lengths from the chin to the chest. Seen from the front. */
    float unit = glm_max(marks->chin.y - marks->chest.y, 0.05f);
    vec2s from_chest = quarry_vec2(fabsf(off.x), off.y);
    /* The chest stands out most at the nipples, or a little below them. */
    vec2s likeliest = quarry_vec2(glm_clamp(from_chest.x, 0.4f * unit, 0.52f * unit),
                                  glm_clamp(off.y, -0.02f * unit, 0.17f * unit));
    float nipple = glms_vec2_distance(from_chest, likeliest);
    float groin = glms_vec2_distance(from_chest, quarry_vec2(0.0f, -1.7f * unit));
    return glm_min(least, glm_min(nipple - 0.08f * unit, groin - 0.5f * unit));
}
