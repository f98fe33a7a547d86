/* A rock, with pebbles around it, as a scene: scene/meadow.h says what it holds. */
#pragma once

#include "scene/meadow.h"

#include <quarry/rock.h>

/* The definition must be in range. The scene is {0} after a failure. */
bool quarry_make_meadow(quarry_scene *scene, const quarry_rock_def *def, quarry_job *job);
