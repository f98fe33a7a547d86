/* The points that a statue's particles leave from. */
#pragma once

#include "scene/statue/statue.h"
#include "statue/layout/layout.h"

/* Adds QUARRY_EMITTERS and their head weights: in the wounds, or where the ruin starts. */
bool quarry_add_emitters(quarry_scene *scene, const quarry_survey *survey,
                         const quarry_layout *layout, quarry_job *job);
