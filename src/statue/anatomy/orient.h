/* Which way is up, and which way a figure faces. */
#pragma once

#include "geometry/mesh/axis.h"
#include "statue/anatomy/face.h"

/* A face's match or a neck's likeness below these counts for nothing. */
#define QUARRY_POSSIBLE_FACE 0.55f
#define QUARRY_POSSIBLE_NECK 0.15f

/* Knuckles and hooves can look much like a face, and a muzzle above horns like a head on shoulders,
 * so the less else there is of a figure, the more these ask. */
static inline float quarry_sure_face(bool has_legs) {
    return has_legs ? 0.65f : 0.7f;
}

static inline float quarry_sure_neck(float face_match, bool has_legs) {
    if (face_match >= QUARRY_POSSIBLE_FACE)
        return QUARRY_POSSIBLE_NECK;
    return has_legs ? 0.25f : 0.4f;
}

typedef struct {
    quarry_axis up, front;
    const char *evidence; /* what decided it, to follow "by"; NULL if the shape gave no hint */
} quarry_orientation;

/* Fills in whichever of the two axes is QUARRY_AXIS_AUTO. Works on any triangles. */
bool quarry_orient(quarry_orientation *orientation, const quarry_mesh *mesh, quarry_job *job);

/* Turns the file's frame so that up is +Y and front is +Z. */
mat4s quarry_orientation_matrix(const quarry_orientation *orientation);

/* The best face in the view of `front`, or on a head that is turned up to 60 degrees from it. */
bool quarry_find_turned_face(quarry_face *face, const quarry_depth_map *front,
                             const quarry_mesh *mesh, quarry_job *job);
