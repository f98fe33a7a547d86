/* The landmarks of an upright figure that faces +Z, and what else the rig and the cut need. */
#pragma once

#include "geometry/mesh/mesh.h"
#include "scene/landmarks.h"

#include <quarry/statue.h>

typedef struct {
    quarry_landmarks landmarks;
    bool has_head;       /* if not, nothing else here is set */
    bool has_face;       /* or else the head was found by its outline */
    bool is_neck_hidden; /* by hair, a hood or armour */
    bool is_whole;       /* reaches well below the hips */
    float hips;          /* the height to cut a whole figure at */
    float span;          /* between the pupils, which is the measure of all else on the head */
    vec3s head;          /* its centre, level with the jaw: above the chin if there is a beard */
    vec3s eyes;          /* between them, if it has a face */
    vec3s facing;        /* of the head: level and of unit length */
} quarry_anatomy;

bool quarry_find_anatomy(quarry_anatomy *anatomy, const quarry_mesh *mesh, quarry_job *job);

/* Follows a mesh whose points became (point - origin) * scale. */
void quarry_anatomy_reframe(quarry_anatomy *anatomy, vec3s origin, float scale);

/* For a mesh in the statue's frame: applies the landmarks that `def` gives, and seats those on the
 * front on its surface. A figure with no head gets landmarks at customary heights. */
bool quarry_anatomy_settle(quarry_anatomy *anatomy, const quarry_mesh *mesh,
                           const quarry_statue_def *def, quarry_job *job);
