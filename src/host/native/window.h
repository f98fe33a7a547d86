/* Shows a scene in a window on the desktop. */
#pragma once

#include "scene/scene.h"

typedef struct {
    const char *title;
    int width, height;
} quarry_window_def;

/* Returns when the window is closed, or fails when the job is cancelled. The pointer leads the
 * gaze; a drag or an arrow key orbits; the wheel, a pinch, + and - zoom; the space bar pauses; and
 * Escape or Q closes. */
bool quarry_window_show(const quarry_scene *scene, const quarry_window_def *def, quarry_job *job);
