/* The stage of every kind of scene, for the native hosts. */
#pragma once

#include "render/viewer/viewer.h"

/* NULL for a kind that has none. */
const quarry_stage *quarry_stage_for(quarry_scene_kind kind);
