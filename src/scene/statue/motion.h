/* How a statue moves: its gaze, its breath, and what else follows the pointer and the page. */
#pragma once

#include "scene/input.h"

#define QUARRY_BREATH_SECONDS 5.5

/* Every motion in a shader repeats after this many seconds, so that its clock can start again long
 * before a float runs out of digits. A whole number of breaths. */
#define QUARRY_CYCLE_SECONDS 1320.0

/* Starts as {0}. Directions run from -1 to 1, x to the right and y up. */
typedef struct {
    float wounded_side; /* the statue's, which its owner sets */
    double seconds;
    float attention; /* seconds left until the gaze wanders off */
    float wandering; /* from 0 to 1 */
    vec2s gaze, gaze_speed;
    vec2s torso, light;
    vec2s stir_centre; /* in clip units */
    float stir_strength;
    float lightness; /* 0 on a dark page, 1 on a light one */
    float orbit;
    bool has_damage;
    float damage;
    bool at_rest; /* under reduced motion */
    double loop_seconds;
    bool is_lap_before;
} quarry_statue_motion;

/* One step of QUARRY_STEP; the first takes no time. Returns whether anything changed. */
bool quarry_statue_step(quarry_statue_motion *motion, const quarry_input *input, bool first);

/* From 0, breathed out, to 1. */
float quarry_statue_breath(const quarry_statue_motion *motion);

/* The time for shaders, within QUARRY_CYCLE_SECONDS. */
float quarry_statue_clock(const quarry_statue_motion *motion);

/* The time for the drift of loose pieces. In a loop it swings forth and back. */
float quarry_statue_drift_clock(const quarry_statue_motion *motion);
