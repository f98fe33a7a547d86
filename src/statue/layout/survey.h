/* What the layout knows of a figure's shape. */
#pragma once

#include "base/random.h"
#include "geometry/rays/rays.h"
#include "statue/figure/figure.h"

/* What has a head weight above this turns with the head as one. */
#define QUARRY_HEAD_PROPER 0.9f

typedef struct {
    vec3s place, normal;
    float sky, thickness, head; /* from 0 to 1, as in the figure's shade */
} quarry_spot;

/* All within `radius` of the segment between the ends. */
typedef struct {
    vec3s ends[2];
    float radius;
} quarry_capsule;

typedef struct {
    const quarry_figure *figure;
    quarry_rays *rays;
    quarry_spot *spots; /* spread evenly, in an order such that any first few are too */
    size_t spot_count;
    quarry_box bounds;
    vec3s eye, right, ahead; /* the camera, and the ways to its right and towards it */
    float size;              /* of the figure's forms: 1 for a waist-up man */
    float area;
    float lowest; /* below this the figure fades out, or is its plinth */
    bool has_plinth, is_behind;
    float head_height; /* 0 if it has no head */
    quarry_capsule face, eyes;
} quarry_survey;

/* Release it whether or not this succeeds. */
bool quarry_survey_make(quarry_survey *survey, const quarry_figure *figure, quarry_job *job);
void quarry_survey_release(quarry_survey *survey);

/* The same survey with the camera in front, or where one who walks round the figure would stand.
 * It owns nothing. */
quarry_survey quarry_survey_from(const quarry_survey *survey, bool is_behind);

/* The nearest point of the surface. */
quarry_spot quarry_survey_snap(const quarry_survey *survey, vec3s point);

/* From 0 to 1. Unlike the head weight, it also knows a head that does not turn. */
float quarry_survey_on_head(const quarry_survey *survey, const quarry_spot *spot);

/* Moves a place along `way` to the figure's near side, if that is within `reach`. */
bool quarry_survey_cast(const quarry_survey *survey, vec3s *place, vec3s way, float reach);

/* Where a place is in the picture, whose sides and top are at 1. */
vec2s quarry_survey_in_frame(const quarry_survey *survey, vec3s place);

/* The distance to the nearest place that a mark would spoil: the face, nipples, groin or plinth. */
float quarry_survey_clearance(const quarry_survey *survey, vec3s point);

/* Whether it is built as a person is, with shoulders wider than the head. A cartoon's are not. */
static inline bool quarry_survey_has_torso(const quarry_survey *survey) {
    return survey->figure->landmarks.neck_radius > 0.0f &&
           quarry_box_size(survey->bounds).x > 1.3f * survey->head_height;
}

/* Below zero in the neck, where a wound is gory and would twist. */
static inline float quarry_survey_from_neck(const quarry_survey *survey, vec3s place) {
    const quarry_landmarks *marks = &survey->figure->landmarks;
    return glms_vec3_distance(place, marks->neck_pivot) - 1.3f * marks->neck_radius;
}

static inline float quarry_share_along(vec3s point, vec3s from, vec3s to) {
    vec3s way = glms_vec3_sub(to, from);
    return glm_clamp_zo(glms_vec3_dot(glms_vec3_sub(point, from), way) /
                        (glms_vec3_norm2(way) + 1e-14f));
}

/* How far to the viewer's right of the face a point lies. */
static inline float quarry_survey_aside(const quarry_survey *survey, vec3s point) {
    return glms_vec3_dot(glms_vec3_sub(point, survey->face.ends[0]), survey->right);
}

/* Whether a surface that faces this way is on the back. */
static inline bool quarry_survey_faces_away(const quarry_survey *survey, vec3s normal) {
    return glms_vec3_dot(normal, survey->ahead) < -0.3f;
}

/* The way to the camera from a spot, in the figure at rest: the head is shown turned. */
static inline vec3s quarry_survey_to_eye(const quarry_survey *survey, const quarry_spot *spot) {
    return quarry_turned_about_y(glms_vec3_normalize(glms_vec3_sub(survey->eye, spot->place)),
                                 -spot->head * survey->figure->stance.yaw.y);
}

/* Whether a place has the figure before or behind it in the picture. */
static inline bool quarry_survey_covers(const quarry_survey *survey, vec3s place) {
    vec3s way = glms_vec3_normalize(glms_vec3_sub(place, survey->eye));
    return quarry_rays_blocked(survey->rays, survey->eye, way, INFINITY);
}

/* Below zero inside. */
static inline float quarry_capsule_distance(quarry_capsule capsule, vec3s point) {
    float share = quarry_share_along(point, capsule.ends[0], capsule.ends[1]);
    return glms_vec3_distance(point, glms_vec3_lerp(capsule.ends[0], capsule.ends[1], share)) -
           capsule.radius;
}

/* The unit direction nearest to `way` that is at right angles to the unit normal. */
static inline vec3s quarry_tangent(vec3s way, vec3s normal) {
    vec3s flat = quarry_along(way, normal, -glms_vec3_dot(way, normal));
    if (glms_vec3_norm2(flat) < 1e-12f)
        flat = glms_vec3_cross(normal, fabsf(normal.x) < 0.7f ? GLMS_XUP : GLMS_YUP);
    return glms_vec3_normalize(flat);
}

static inline vec3s quarry_random_direction(quarry_random *random) {
    float y = quarry_random_between(random, -1.0f, 1.0f), across = sqrtf(1.0f - y * y);
    float angle = quarry_random_between(random, 0.0f, 2.0f * GLM_PIf);
    return quarry_vec3(across * cosf(angle), y, across * sinf(angle));
}
