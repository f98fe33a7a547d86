/* The shaders' rig as joints. The body has three bones, and a piece has a joint under each bone
 * that any of its vertices follows, so that pieces in their places bend as one. */
#pragma once

#include "export/atlas.h"

typedef enum {
    QUARRY_BONE_ROOT,
    QUARRY_BONE_CHEST,
    QUARRY_BONE_HEAD,
    QUARRY_BONES,
} quarry_bone;

/* Joints are bound at multiples of 2 to the minus this, which compressed clips hold exactly. */
enum {
    QUARRY_JOINT_BITS = 12
};

typedef struct {
    vec3s translation;
    versors rotation;
    vec3s scale;
} quarry_joint_pose;

typedef struct {
    quarry_bone bone; /* that it is, or hangs on */
    int piece;        /* or -1 for the bones, which come first */
    vec3s place;      /* where it is bound */
} quarry_joint;

/* Starts as {0}. */
typedef struct {
    const quarry_statue_data *statue;
    quarry_statue_uniforms rest;
    quarry_joint *joints;
    size_t count;
    uint16_t (*piece_joints)[QUARRY_BONES]; /* 0 where a piece has none */
} quarry_skeleton;

/* The statue must outlive it. Release it either way. */
bool quarry_skeleton_create(quarry_skeleton *skeleton, const quarry_statue_data *statue,
                            const quarry_statue_atlas atlases[QUARRY_ATLASES], quarry_job *job);
void quarry_skeleton_release(quarry_skeleton *skeleton);

/* For each bone, and then a zero. The weights add up to 255. */
typedef struct {
    uint16_t joints[4];
    uint8_t weights[4];
} quarry_influences;

quarry_influences quarry_influences_at(const quarry_skeleton *skeleton, vec3s place, uint8_t head,
                                       uint16_t piece);

/* Both give a joint's pose within its parent. */
quarry_joint_pose quarry_bone_pose(const quarry_skeleton *skeleton, quarry_bone bone,
                                   const quarry_statue_motion *motion);
quarry_joint_pose quarry_piece_joint_pose(const quarry_skeleton *skeleton,
                                          const quarry_joint *joint, float damage);
