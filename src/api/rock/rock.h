/* What stands behind the public quarry_rock. */
#pragma once

#include "rock/asset/asset.h"

struct quarry_rock {
    quarry_rock_def rock_def;
    quarry_asset_def asset_def;
    quarry_asset asset;
    quarry_picture maps[QUARRY_ASSET_MAP_COUNT];
};

/* The caller's definition over the defaults, checked. */
bool quarry_take_rock_def(quarry_rock_def *def, const quarry_rock_def *given, quarry_job *job);
