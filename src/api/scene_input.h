/* Opens whatever `render` and `view` can show. */
#pragma once

#include "scene/scene.h"

/* `path` is a scene file or a site's folder. `scene` is {0} after a failure. */
bool quarry_scene_open(quarry_scene *scene, const char *path, quarry_job *job);
