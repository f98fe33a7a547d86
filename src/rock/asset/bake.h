/* The maps of a rock. */
#pragma once

#include "rock/asset/asset.h"
#include "rock/volume/sculpture.h"

/* Gives the finest LOD's material the textures that quarry_asset_map lists. */
bool quarry_bake_maps(quarry_asset *asset, const quarry_mesh *stack,
                      const quarry_sculpture *sculpture, const quarry_rock_def *rock,
                      const quarry_asset_def *def, quarry_job *job);
