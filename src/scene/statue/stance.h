/* How a statue stands before the visitor: its resting turn, how far its head moves, and the camera.
 * Angles are in radians about +Y, so that positive ones are towards the viewer's right. */
#pragma once

#include "scene/scene.h"
#include "scene/statue/landmarks.h"

/* Of half the camera's angle, which is 30 degrees from the frame's bottom to its top. */
#define QUARRY_TAN_HALF_VIEW 0.267949f

/* How far a free head follows the pointer, from looking ahead. */
#define QUARRY_GAZE_YAW 0.4f
#define QUARRY_GAZE_PITCH 0.16f

typedef struct {
    float turn;       /* of the whole statue, about its frame's origin */
    float face_angle; /* of the face as it was carved, from +Z in the statue's frame */
    /* The head's turn on its neck with the pointer farthest left, on the face, and farthest right.
     */
    vec3s yaw;
    float nod;   /* upwards, with the pointer on the face: it levels one that is bowed or lifted */
    float pitch; /* from there, with the pointer farthest up; as far the other way */

    /* These three are places after the turn. */
    vec3s face;
    vec3s eye, target;
    float fades_edges; /* 1 if parts leave the frame, and fade as they near its sides and top */
} quarry_stance;

/* What a scene lacks is as for a figure that faces +Z and fills its unit of height. */
quarry_stance quarry_stance_read(const quarry_scene *scene, const quarry_landmarks *landmarks,
                                 bool fades_below, quarry_box bounds);
bool quarry_stance_write(quarry_scene *scene, const quarry_stance *stance, quarry_job *job);

/* The head's yaw, pitch and roll for a gaze from -1 to 1. */
vec3s quarry_stance_head_turn(const quarry_stance *stance, vec2s gaze);

/* As the statue becomes a cloud, the camera draws back and looks higher. */
quarry_stance quarry_stance_at_damage(quarry_stance stance, vec3s wind, float damage);

/* The eye, carried round the target by `orbit`. */
vec3s quarry_stance_eye(const quarry_stance *stance, float orbit);

static inline vec3s quarry_turned_about_y(vec3s point, float angle) {
    float sine = sinf(angle), cosine = sinf(angle + GLM_PI_2f);
    return quarry_vec3(cosine * point.x + sine * point.z, point.y,
                       cosine * point.z - sine * point.x);
}
