/* A rock's pieces, with its own stone on their broken faces. */
#pragma once

#include "rock/asset/asset.h"
#include "rock/paint/paint.h"

/* Breaks the finest LOD, which must have its maps. The pieces' first material stands for the LOD's,
 * and their textures are those of the second: QUARRY_ASSET_COLOR and QUARRY_ASSET_NORMAL. */
bool quarry_break_asset(quarry_asset *asset, const quarry_rock_def *rock,
                        const quarry_sculpture *sculpture, const quarry_asset_def *def,
                        quarry_job *job);
