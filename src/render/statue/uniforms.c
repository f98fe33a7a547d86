#include "render/statue/uniforms.h"

#include "render/statue/look.h"

#include <string.h>

#define NEAR 0.5f
#define FAR 20.0f

/* Of the head's turn. */
#define TORSO_YAW_SHARE 0.22f
#define TORSO_PITCH_SHARE 0.1f

/* Radians that the key light follows the pointer by. */
#define KEY_SWING 0.22f
#define KEY_LIFT 0.1f

/* How far a pose may carry the figure beyond where it rests. */
#define POSE_ROOM 0.04f

/* The room that the shadow map makes for the cloud of pieces. */
#define CLOUD_ROOM 0.25f

/* The neck of a waist-up figure, against which others' breath is scaled. */
#define USUAL_NECK_RADIUS 0.07f

typedef struct {
    vec3s eye;
    mat4s to_clip;
    vec2s clip_scale;
} camera;

static camera camera_for(const quarry_statue_data *statue, float orbit, float damage,
                         float aspect) {
    quarry_stance stance = quarry_stance_at_damage(statue->stance, statue->wind, damage);
    camera self = {.eye = quarry_stance_eye(&stance, orbit + glm_rad(statue->light.orbit))};

    float scale = glm_min(aspect / statue->framing.aspect, 1.0f) / QUARRY_TAN_HALF_VIEW;
    mat4s projection = {0};
    projection.m00 = scale / aspect;
    projection.m11 = scale;
    projection.m22 = (NEAR + FAR) / (NEAR - FAR);
    projection.m23 = -1.0f;
    projection.m32 = 2.0f * NEAR * FAR / (NEAR - FAR);
    projection = quarry_framing_apply(&statue->framing, projection);
    self.clip_scale = quarry_vec2(projection.m00, projection.m11);
    self.to_clip = glms_mat4_mul(projection, glms_lookat(self.eye, stance.target, GLMS_YUP));
    return self;
}

/* Inverts what to_clip does to a direction's x, y and w. */
static void set_rays(quarry_statue_uniforms *frame) {
    mat4s rows = glms_mat4_transpose(frame->to_clip);
    vec3s w = glms_vec3(rows.col[3]);
    vec3s x = glms_vec3_divs(glms_vec3_add(glms_vec3(rows.col[0]), w), frame->pixel.x);
    vec3s y = glms_vec3_divs(glms_vec3_add(glms_vec3(rows.col[1]), w), frame->pixel.y);
    vec3s columns[3] = {glms_vec3_cross(y, w), glms_vec3_cross(w, x), glms_vec3_cross(x, y)};
    for (int i = 0; i < 3; i++)
        frame->to_ray[i] =
            glms_vec4(glms_vec3_divs(columns[i], glms_vec3_dot(columns[2], w)), 0.0f);
}

static void aim_key_light(quarry_statue_uniforms *frame, const quarry_statue_data *statue,
                          vec2s drift) {
    float azimuth = glm_rad(statue->light.key_azimuth) + KEY_SWING * drift.x;
    float elevation =
        glm_clamp(glm_rad(statue->light.key_elevation) + KEY_LIFT * drift.y, -1.5f, 1.5f);
    float level = sinf(elevation + GLM_PI_2f);
    frame->to_key =
        quarry_vec3(level * sinf(azimuth), sinf(elevation), level * sinf(azimuth + GLM_PI_2f));

    vec3s centre = quarry_box_centre(statue->bounds);
    float radius = statue->radius + POSE_ROOM +
                   (statue->pieces.count ? glm_lerp(0.04f, CLOUD_ROOM, frame->damage) : 0.0f);
    mat4s view = glms_lookat(glms_vec3_add(centre, frame->to_key), centre, GLMS_YUP);
    mat4s box = glms_ortho(-radius, radius, -radius, radius, 1.0f - radius, 1.0f + radius);
    frame->to_shadow = glms_mat4_mul(box, view);
    frame->shadow_scale = 0.5f / radius;
}

static void set_pose(quarry_statue_uniforms *frame, const quarry_statue_data *statue,
                     const quarry_statue_motion *motion) {
    const quarry_landmarks *landmarks = &statue->landmarks;
    frame->rest_turn = statue->stance.turn;
    frame->face_angle = statue->stance.face_angle;
    frame->face_depth = statue->stance.face.z;
    frame->head_turn = quarry_stance_head_turn(&statue->stance, motion->gaze);
    frame->torso_turn = quarry_vec2(TORSO_YAW_SHARE * QUARRY_GAZE_YAW * motion->torso.x,
                                    TORSO_PITCH_SHARE * QUARRY_GAZE_PITCH * motion->torso.y);
    frame->breath = quarry_statue_breath(motion);
    frame->neck_pivot = landmarks->neck_pivot;
    frame->chest_height = landmarks->chest.y;
    frame->collar_height = landmarks->collarbones.y;
    frame->body_scale = glm_min(landmarks->neck_radius / USUAL_NECK_RADIUS, 1.4f);
}

void quarry_statue_frame(quarry_statue_uniforms *frame, const quarry_statue_data *statue,
                         const quarry_statue_motion *motion, float damage, int width, int height) {
    frame->damage = damage;
    frame->wind = quarry_turned_about_y(statue->wind, statue->stance.turn);
    frame->piece_count = (int)statue->pieces.count;
    frame->aspect = (float)width / (float)height;
    frame->pixel = quarry_vec2(2.0f / (float)width, 2.0f / (float)height);
    camera view = camera_for(statue, motion->orbit, damage, frame->aspect);
    frame->eye = view.eye;
    frame->to_clip = view.to_clip;
    frame->clip_scale = view.clip_scale;
    set_rays(frame);
    if (statue->stance.fades_edges > 0.0f)
        frame->frame_scale = glms_vec2_div(quarry_vec2(1.0f / statue->framing.aspect, 1.0f),
                                           glms_vec2_scale(view.clip_scale, QUARRY_TAN_HALF_VIEW));
    else
        frame->frame_scale = glms_vec2_zero();
    frame->frame_centre = statue->framing.offset;

    frame->clock = quarry_statue_clock(motion);
    frame->stir_centre = motion->stir_centre;
    frame->stir_strength = glm_smooth(motion->stir_strength);
    frame->emitter_count = statue->emitter_count;
    memcpy(frame->emitters, statue->emitters, sizeof frame->emitters);
    aim_key_light(frame, statue, motion->light);
    set_pose(frame, statue, motion);
    quarry_statue_set_look(frame, statue, motion->lightness);
}

vec2s quarry_statue_focus(const quarry_statue_data *statue, const quarry_statue_motion *motion,
                          float damage, float aspect) {
    mat4s to_clip = camera_for(statue, motion->orbit, damage, aspect).to_clip;
    vec4s clip = glms_mat4_mulv(to_clip, glms_vec4(statue->stance.face, 1.0f));
    return quarry_vec2(clip.x / clip.w, clip.y / clip.w);
}
