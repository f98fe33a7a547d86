/* Which way is up, and which way a figure's chest faces. */
#pragma once

#include "geometry/mesh/axis.h"
#include "geometry/mesh/hints.h"

typedef struct {
    quarry_axis up, front;
    const char *evidence; /* what decided it, to follow "by"; NULL if the shape gave no hint */
    bool is_close;        /* if so, the next best is: */
    quarry_axis other_up, other_front;
} quarry_orientation;

/* Fills in whichever of the two axes is QUARRY_AXIS_AUTO. Works on any triangles. The joints in
 * `hints` need only have the mesh's axes. */
bool quarry_orient(quarry_orientation *orientation, const quarry_mesh *mesh,
                   const quarry_figure_hints *hints, quarry_job *job);

/* Turns the file's frame so that up is +Y and front is +Z. */
mat4s quarry_orientation_matrix(const quarry_orientation *orientation);

/* The way that a skeleton's chest faces, of any length, or zero if it has no arms or feet. */
vec3s quarry_skeleton_front(const quarry_skeleton *skeleton, vec3s up);
