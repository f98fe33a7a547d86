/* Renders a scene to one picture file, or to a numbered sequence of them. */
#pragma once

#include "base/options.h"
#include "scene/scene.h"

#include <quarry/render.h>

typedef struct {
    int frames; /* -1 for one picture under the name as given */
    float frame_rate;
    float zoom;
    quarry_numbers centre;
} quarry_pictures_def;

extern const quarry_option quarry_pictures_options[];

/* The file of a frame, counted from 0: shot.png gives shot-0001.png first. For quarry_free. */
char *quarry_frame_path(const char *path, const quarry_pictures_def *def, int frame,
                        quarry_job *job);

/* The pictures appear together or not at all. The zoom and the centre are left in the scene. */
bool quarry_pictures_write(quarry_scene *scene, const quarry_render_def *render,
                           const quarry_pictures_def *def, const char *path, quarry_job *job);
