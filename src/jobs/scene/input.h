/* Opens whatever `render` and `view` can show. */
#pragma once

#include "scene/scene.h"

/* `path` is a scene file, a site's folder or a mesh. `scene` is {0} after a failure. */
bool quarry_scene_open(quarry_scene *scene, const char *path, quarry_job *job);
