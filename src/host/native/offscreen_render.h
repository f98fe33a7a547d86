/* Takes pictures of a scene with no display. */
#pragma once

#include "base/options.h"
#include "host/native/offscreen_context.h"
#include "render/viewer/viewer.h"
#include "scene/statue/look_options.h"

#include <quarry/render.h>

extern const quarry_option quarry_render_options[];
extern const quarry_option quarry_tint_options[];
/* For a program's pointer, orbit and damage. The command's flags take an end as well. */
extern const quarry_option quarry_pose_limits[];

/* Every other table of a quarry_render_def, as the items of a list of quarry_option_group. */
#define QUARRY_RENDER_GROUPS(def)                                                                  \
    {quarry_render_options, def}, {quarry_look_options, &(def)->look}, {                           \
        quarry_tint_options, def                                                                   \
    }

quarry_render_def quarry_render_defaults(void);

typedef struct {
    quarry_offscreen *offscreen;
    quarry_viewer *viewer;
    quarry_scene shown; /* owns only its numbers */
    quarry_render_def def;
    quarry_input input;
} quarry_camera;

/* Brings the scene to the definition's time. Close the camera whether or not this succeeds. */
bool quarry_camera_open(quarry_camera *camera, const quarry_scene *scene,
                        const quarry_render_def *def, quarry_job *job);
/* Takes up the pointer, orbit and damage of the camera's definition, from the next step on. */
void quarry_camera_pose(quarry_camera *camera);
void quarry_camera_wait(quarry_camera *camera, double seconds);
/* Makes `image`, with straight alpha. */
bool quarry_camera_shoot(quarry_camera *camera, quarry_image *image, quarry_job *job);
void quarry_camera_close(quarry_camera *camera);

/* All of the above, for one picture. */
bool quarry_render_offscreen(quarry_image *image, const quarry_scene *scene,
                             const quarry_render_def *def, quarry_job *job);
