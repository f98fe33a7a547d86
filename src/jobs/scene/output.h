/* Saves what `statue` and `meadow` make. */
#pragma once

#include "base/options.h"
#include "scene/scene.h"

#include <quarry/site.h>

extern const quarry_option quarry_site_options[];

/* Whether `path` names a site's folder rather than a scene file. */
bool quarry_is_site_path(const char *path);

/* Writes a scene file if `path` ends in .glb, and otherwise a whole site into that folder.
 * `site` may be NULL. */
bool quarry_scene_output(const quarry_scene *scene, const char *path, const quarry_site_def *site,
                         quarry_job *job);
