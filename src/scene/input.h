/* What a host tells a scene each time it advances it. */
#pragma once

#include "base/maths.h"

#include <stdbool.h>

/* Motion advances in steps of this many seconds, whatever the frame rate. */
#define QUARRY_STEP (1.0 / 120.0)

typedef struct {
    /* Whether the pointer moved since the last advance, or is being held where it is. */
    bool pointer_active;
    vec2s pointer; /* on the canvas, from -1 to 1 with y up; it may lie outside */
    vec2s gaze;    /* where a statue should look, from -1 to 1 */

    /* Since the last advance. */
    vec2s drag; /* in canvas heights, with y up */
    float zoom; /* doublings of the size on screen */

    float orbit;     /* radians added to the camera's azimuth */
    bool has_damage; /* if not, a statue is as broken as its scene rests */
    float damage;
    bool light_theme;
    bool reduced_motion; /* nothing moves by itself, and the scene is shown at rest */
    bool paused;         /* time stands still, though a theme still eases and a drag still orbits */

    /* For a film that loops. All that is solid repeats after this many seconds, unless it is 0. */
    double loop_seconds;
    bool is_lap_before; /* what doesn't repeat is shown as it was one loop ago */
} quarry_input;
