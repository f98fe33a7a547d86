/* What a file says about a figure besides its triangles. Starts as {0}, which says nothing. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Left and right are the figure's own. */
typedef enum {
    QUARRY_JOINT_HIPS,
    QUARRY_JOINT_NECK,
    QUARRY_JOINT_HEAD,
    QUARRY_JOINT_LEFT_ARM, /* at the shoulder */
    QUARRY_JOINT_RIGHT_ARM,
    QUARRY_JOINT_LEFT_FOREARM,
    QUARRY_JOINT_RIGHT_FOREARM,
    QUARRY_JOINT_LEFT_HAND,
    QUARRY_JOINT_RIGHT_HAND,
    QUARRY_JOINT_LEFT_FOOT,
    QUARRY_JOINT_RIGHT_FOOT,
    QUARRY_JOINT_COUNT,
} quarry_body_joint;

typedef struct {
    bool has[QUARRY_JOINT_COUNT];
    vec3s joints[QUARRY_JOINT_COUNT]; /* in the mesh's frame */

    /* With a head joint: the surface, and how far each of its vertices follows the head. */
    quarry_mesh skin;
    float *head_weights;
} quarry_skeleton;

typedef struct {
    bool is_y_up;           /* the format says so, and that the front is +Z */
    uint32_t without_found; /* a bit for each name to leave out that a node had */
    quarry_skeleton skeleton;
} quarry_figure_hints;

static inline void quarry_skeleton_release(quarry_skeleton *skeleton) {
    quarry_mesh_release(&skeleton->skin);
    quarry_free(skeleton->head_weights);
    *skeleton = (quarry_skeleton){0};
}
