/* The landmarks of an upright figure whose chest faces about +Z, and what else the rig, the cut and
 * the camera need. */
#pragma once

#include "geometry/mesh/hints.h"
#include "scene/statue/landmarks.h"

#include <quarry/statue.h>

typedef enum {
    QUARRY_BODY_BUST,     /* ends in a socle or a finished edge */
    QUARRY_BODY_NONE,     /* a head alone, which turns as a whole */
    QUARRY_BODY_HALF,     /* was cut off about the waist */
    QUARRY_BODY_STANDING, /* reaches well below the hips */
    QUARRY_BODY_SEATED,
    QUARRY_BODY_ANIMAL,
} quarry_body;

typedef struct {
    quarry_landmarks landmarks;
    bool has_head;       /* if not, nothing else here is set */
    bool has_face;       /* or else the head was found by its outline or its bone */
    bool is_neck_hidden; /* by hair, a hood or armour */
    quarry_body body;
    float hips;         /* the height to cut a standing figure at */
    float span;         /* between the pupils, which is the measure of all else on the head */
    vec3s head;         /* its centre, level with the jaw: above the chin if there is a beard */
    vec3s eyes;         /* between them, or where they would be */
    vec3s neck;         /* the middle of its narrowest slice */
    vec3s neck_axis;    /* of unit length, towards the head */
    vec3s facing;       /* of the head: level and of unit length */
    vec3s chest_facing; /* likewise */
    float lift;         /* of the face: radians above level */
} quarry_anatomy;

/* Reads only the joints of the skeleton, which may be {0}. */
bool quarry_find_anatomy(quarry_anatomy *anatomy, const quarry_mesh *mesh,
                         const quarry_skeleton *skeleton, quarry_job *job);

/* Follows a mesh whose points became (point - origin) * scale. */
void quarry_anatomy_reframe(quarry_anatomy *anatomy, vec3s origin, float scale);

/* For a mesh in the statue's frame: applies the landmarks that `def` gives, and seats those on the
 * front on its surface. A figure with no head gets landmarks at customary heights. Fails if what is
 * given contradicts what was found. */
bool quarry_anatomy_settle(quarry_anatomy *anatomy, const quarry_mesh *mesh,
                           const quarry_statue_def *def, quarry_job *job);

/* Fails if the landmarks that `def` gives contradict each other. */
bool quarry_check_landmark_order(const quarry_statue_def *def, quarry_job *job);

/* From +Z towards +X, in radians. */
static inline float quarry_heading(vec3s direction) {
    return atan2f(direction.x, direction.z);
}
