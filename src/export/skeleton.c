#include "export/skeleton.h"

#include "base/noise.h"

/* The chest's joint carries the back forward too, so it takes only this share of the swell. */
#define SWELL_SHARE 0.3f

static _Thread_local const quarry_statue_uniforms *bound;
#define UNIFORM(name) (bound->name)
#include "render/surface/breath.glsl"

static quarry_statue_uniforms frame_of(const quarry_skeleton *skeleton,
                                       const quarry_statue_motion *motion) {
    quarry_statue_uniforms frame = {0};
    quarry_statue_frame(&frame, skeleton->statue, motion, skeleton->statue->damage, 1, 1);
    return frame;
}

static vec3s snapped(vec3s place) {
    for (int axis = 0; axis < 3; axis++)
        place.raw[axis] =
            ldexpf(roundf(ldexpf(place.raw[axis], QUARRY_JOINT_BITS)), -QUARRY_JOINT_BITS);
    return place;
}

static void weigh(uint8_t weights[QUARRY_BONES], const quarry_skeleton *skeleton, vec3s place,
                  uint8_t head) {
    bound = &skeleton->rest;
    bool is_rigid = skeleton->rest.body_scale <= 0.0f;
    head = is_rigid ? 0 : head;
    int torso = is_rigid ? UINT8_MAX : quarry_max(quarry_to_byte(torso_share(place.y)), head);
    weights[QUARRY_BONE_ROOT] = (uint8_t)(UINT8_MAX - torso);
    weights[QUARRY_BONE_CHEST] = (uint8_t)(torso - head);
    weights[QUARRY_BONE_HEAD] = head;
}

static void mark_needed_joints(quarry_skeleton *skeleton, const quarry_statue_atlas *atlas) {
    for (size_t i = 0; i < atlas->mesh.vertex_count; i++) {
        const quarry_atlas_vertex *vertex = &atlas->vertices[i];
        uint8_t weights[QUARRY_BONES];
        weigh(weights, skeleton, atlas->mesh.positions[i], vertex->shade.b);
        for (int side = 0; side <= vertex->is_wall; side++)
            for (int bone = 0; bone < QUARRY_BONES; bone++)
                if (weights[bone] > 0 && vertex->pieces[side] < skeleton->statue->pieces.count)
                    skeleton->piece_joints[vertex->pieces[side]][bone] = 1;
    }
}

bool quarry_skeleton_create(quarry_skeleton *skeleton, const quarry_statue_data *statue,
                            const quarry_statue_atlas atlases[QUARRY_ATLASES], quarry_job *job) {
    size_t pieces = statue->pieces.count;
    *skeleton = (quarry_skeleton){.statue = statue};
    skeleton->rest = frame_of(skeleton, &(quarry_statue_motion){0});
    skeleton->joints = quarry_alloc(QUARRY_BONES * (pieces + 1), sizeof *skeleton->joints, job);
    skeleton->piece_joints = quarry_alloc(pieces, sizeof *skeleton->piece_joints, job);
    if (!skeleton->joints || !skeleton->piece_joints)
        return false;

    /* The torso leans from the foot of the neck's axis, and a rigid figure turns on the origin. */
    vec3s neck =
        skeleton->rest.body_scale > 0.0f ? snapped(skeleton->rest.neck_pivot) : GLMS_VEC3_ZERO;
    const vec3s places[] = {GLMS_VEC3_ZERO_INIT, {{neck.x, 0.0f, neck.z}}, neck};
    for (int bone = 0; bone < QUARRY_BONES; bone++)
        skeleton->joints[skeleton->count++] = (quarry_joint){bone, -1, places[bone]};

    for (int side = 0; side < QUARRY_ATLASES; side++)
        mark_needed_joints(skeleton, &atlases[side]);
    for (size_t piece = 0; piece < pieces; piece++) {
        vec3s place = snapped(quarry_piece_on_path(&statue->pieces, piece, 0.0f).pivot);
        for (int bone = 0; bone < QUARRY_BONES; bone++) {
            if (skeleton->piece_joints[piece][bone] == 0)
                continue;
            skeleton->piece_joints[piece][bone] = (uint16_t)skeleton->count;
            skeleton->joints[skeleton->count++] = (quarry_joint){bone, (int)piece, place};
        }
    }
    return true;
}

void quarry_skeleton_release(quarry_skeleton *skeleton) {
    quarry_free(skeleton->joints);
    quarry_free(skeleton->piece_joints);
    *skeleton = (quarry_skeleton){0};
}

quarry_influences quarry_influences_at(const quarry_skeleton *skeleton, vec3s place, uint8_t head,
                                       uint16_t piece) {
    quarry_influences influences = {0};
    weigh(influences.weights, skeleton, place, head);
    for (int bone = 0; bone < QUARRY_BONES; bone++)
        if (influences.weights[bone] > 0)
            influences.joints[bone] =
                piece < skeleton->statue->pieces.count ? skeleton->piece_joints[piece][bone] : bone;
    return influences;
}

static versors about_up(float angle) {
    return glms_quatv(angle, GLMS_YUP);
}

/* As in rig.glsl. */
static versors gaze_turn(const quarry_statue_uniforms *frame, vec3s angles) {
    versors nod = glms_quat_mul(glms_quatv(-angles.y, GLMS_XUP), glms_quatv(angles.z, GLMS_ZUP));
    return glms_quat_mul(about_up(angles.x + frame->face_angle),
                         glms_quat_mul(nod, about_up(-frame->face_angle)));
}

static vec3s breath_at(vec3s place, float head) {
    float3 offset = breath_offset(make3(place.x, place.y, place.z), head);
    return quarry_vec3(offset.x, offset.y, offset.z);
}

quarry_joint_pose quarry_bone_pose(const quarry_skeleton *skeleton, quarry_bone bone,
                                   const quarry_statue_motion *motion) {
    quarry_statue_uniforms frame = frame_of(skeleton, motion);
    quarry_joint_pose pose = {skeleton->joints[bone].place, about_up(frame.rest_turn),
                              GLMS_VEC3_ONE_INIT};
    if (bone == QUARRY_BONE_ROOT)
        return pose;
    if (frame.body_scale <= 0.0f) {
        pose.rotation = about_up(bone == QUARRY_BONE_CHEST ? 2.0f * frame.torso_turn.x : 0.0f);
        return pose;
    }
    bound = &skeleton->rest;
    const quarry_landmarks *landmarks = &skeleton->statue->landmarks;
    vec3s chest = breath_at(glms_vec3_center(landmarks->chest, landmarks->collarbones), 0.0f);
    chest.z = SWELL_SHARE * breath_at(landmarks->chest, 0.0f).z;
    if (bone == QUARRY_BONE_CHEST)
        return (quarry_joint_pose){
            quarry_along(pose.translation, chest, frame.breath),
            gaze_turn(&frame, quarry_vec3(frame.torso_turn.x, frame.torso_turn.y, 0.0f)),
            pose.scale,
        };
    vec3s neck = glms_vec3_sub(pose.translation, skeleton->joints[QUARRY_BONE_CHEST].place);
    vec3s more = glms_vec3_sub(breath_at(pose.translation, 1.0f), chest);
    return (quarry_joint_pose){quarry_along(neck, more, frame.breath),
                               gaze_turn(&frame, frame.head_turn), pose.scale};
}

quarry_joint_pose quarry_piece_joint_pose(const quarry_skeleton *skeleton,
                                          const quarry_joint *joint, float damage) {
    const quarry_statue_pieces *pieces = &skeleton->statue->pieces;
    quarry_piece_pose piece = quarry_piece_on_path(pieces, (size_t)joint->piece, damage);
    vec3s arm = glms_quat_rotatev(piece.turn, glms_vec3_sub(joint->place, piece.pivot));
    float scale = 1.0f - piece.shrink;
    quarry_joint_pose pose = {quarry_along(glms_vec3_add(piece.pivot, piece.offset), arm, scale),
                              piece.turn, glms_vec3_fill(scale)};

    /* A loose piece takes its own share of the head's resting turn, in place of its bone's. */
    float head = joint->bone == QUARRY_BONE_HEAD ? 1.0f : 0.0f;
    float own = pieces->pieces[joint->piece].head * QUARRY_PIECE_UNIT;
    if (piece.loose > 0.0f && skeleton->rest.body_scale > 0.0f) {
        versors turn = about_up(skeleton->rest.head_turn.x * piece.loose * (own - head));
        vec3s neck = skeleton->joints[QUARRY_BONE_HEAD].place;
        pose.translation =
            glms_vec3_add(neck, glms_quat_rotatev(turn, glms_vec3_sub(pose.translation, neck)));
        pose.rotation = glms_quat_mul(turn, pose.rotation);
    }
    pose.translation = glms_vec3_sub(pose.translation, skeleton->joints[joint->bone].place);
    return pose;
}
