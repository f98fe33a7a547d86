/* The whole job of `quarry meadow`. */
#pragma once

#include "jobs/rock/sources.h"
#include "jobs/scene/output.h"

#include <quarry/rock.h>

/* Writes a site or a scene file, as quarry_scene_output does. Detail and any-side play no part. */
bool quarry_meadow_write(const quarry_rock_def *def, quarry_rock_sources *sources,
                         const quarry_site_def *site, const char *path, quarry_job *job);
