#include "scene/statue/stance.h"

/* A head tilts a little against its turn. */
#define ROLL_SHARE (-0.12f)

#define CLOUD_DISTANCE 0.22f /* more, as a share */
#define CLOUD_LIFT 0.07f
#define CLOUD_PAN 0.08f /* downwind */

#define FIELD(group, name, count)                                                                  \
    { group "." #name, offsetof(quarry_stance, name), count }

static const quarry_scene_binding bindings[] = {
    FIELD("stance", turn, 1),   FIELD("stance", face_angle, 1),
    FIELD("stance", yaw, 3),    FIELD("stance", pitch, 1),
    FIELD("stance", face, 3),   FIELD("camera", eye, 3),
    FIELD("camera", target, 3), FIELD("camera", fades_edges, 1),
    FIELD("stance", nod, 1),    {0},
};

quarry_stance quarry_stance_read(const quarry_scene *scene, const quarry_landmarks *landmarks,
                                 bool fades_below, quarry_box bounds) {
    bool has_head = landmarks->neck_radius > 0.0f;
    quarry_stance stance = {
        .yaw = quarry_vec3(-QUARRY_GAZE_YAW, 0.0f, QUARRY_GAZE_YAW),
        .pitch = QUARRY_GAZE_PITCH,
        .face = quarry_vec3(0.0f, has_head ? 0.5f * (landmarks->chin.y + 1.0f) : 0.5f, 0.0f),
        .eye = fades_below ? quarry_vec3(0.0f, 0.32f, 2.0f)
                           : quarry_vec3(0.0f, 0.5f, 2.15f + glm_max(bounds.max.z, 0.0f)),
        .target = quarry_vec3(0.0f, fades_below ? 0.565f : 0.52f, 0.0f),
    };
    quarry_scene_get(scene, bindings, &stance);
    return stance;
}

bool quarry_stance_write(quarry_scene *scene, const quarry_stance *stance, quarry_job *job) {
    return quarry_scene_put(scene, bindings, stance, job);
}

vec3s quarry_stance_head_turn(const quarry_stance *stance, vec2s gaze) {
    float reach = (gaze.x < 0.0f ? stance->yaw.x : stance->yaw.z) - stance->yaw.y;
    float aside = reach * fabsf(gaze.x);
    return quarry_vec3(stance->yaw.y + aside, stance->nod + stance->pitch * gaze.y,
                       ROLL_SHARE * aside);
}

quarry_stance quarry_stance_at_damage(quarry_stance stance, vec3s wind, float damage) {
    float room = glm_smoothstep(0.0f, 0.9f, damage);
    stance.eye =
        quarry_along(stance.eye, glms_vec3_sub(stance.eye, stance.target), CLOUD_DISTANCE * room);
    stance.target.y += CLOUD_LIFT * room;
    float pan = CLOUD_PAN * room * quarry_turned_about_y(wind, stance.turn).x;
    stance.eye.x += pan;
    stance.target.x += pan;
    return stance;
}

vec3s quarry_stance_eye(const quarry_stance *stance, float orbit) {
    vec3s offset = glms_vec3_sub(stance->eye, stance->target);
    return glms_vec3_add(stance->target, quarry_turned_about_y(offset, orbit));
}
