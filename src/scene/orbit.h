/* A camera that circles a point, as the hand drags it. Starts as {0}, with limits filled in. */
#pragma once

#include "scene/input.h"

typedef struct {
    float azimuth;   /* radians from +Z towards +X */
    float elevation; /* radians above the level */
    float zoom;      /* doublings of the size on screen */
} quarry_orbit_pose;

typedef struct {
    quarry_orbit_pose home, least, most; /* the azimuth has no limits */
    quarry_orbit_pose wanted, shown;     /* the camera eases from one towards the other */
    float turn;                          /* the input's own addition to the azimuth */
} quarry_orbit;

/* Advances by QUARRY_STEP, or goes home if `first`. Returns whether the camera moved. */
bool quarry_orbit_step(quarry_orbit *orbit, const quarry_input *input, bool first);

/* From the point that it circles to the camera, which is `distance` away at a zoom of 0. */
vec3s quarry_orbit_offset(const quarry_orbit *orbit, float distance);
