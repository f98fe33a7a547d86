/* Dresses a figure in stone, cracks and inlays, which makes it a statue's scene. */
#pragma once

#include "scene/scene.h"
#include "statue/figure/figure.h"
#include "statue/stone/stone.h"

/* These fill a quarry_statue_def. `trace` shares the last. */
extern const quarry_option quarry_surface_options[];
extern const quarry_option quarry_camera_options[];
extern const quarry_option quarry_inlay_options[];

/* Refuses cracks that lack the picture to take them from. Call it before long work. */
bool quarry_surface_check(const quarry_statue_def *def, quarry_job *job);

/* `scan` and `masks` may be NULL. `scene` is {0} after a failure. */
bool quarry_statue_add_surface(quarry_scene *scene, const quarry_figure *figure,
                               const quarry_statue_def *def, const quarry_stone *scan,
                               const quarry_image *masks, quarry_job *job);
