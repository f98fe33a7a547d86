/* A sculpture's levels of detail. Each is a simplified copy of the one before, so all share the
 * first one's UVs. */
#pragma once

#include "rock/asset/asset.h"
#include "rock/volume/sculpture.h"

/* Fills in the asset's LODs and errors, and `stack` with all the LODs as one mesh, finest first.
 * The definition leaves nothing open. In the flat style the LODs are welded, and have positions
 * alone. */
bool quarry_make_lods(quarry_asset *asset, quarry_mesh *stack, const quarry_sculpture *sculpture,
                      const quarry_rock_def *rock, const quarry_asset_def *def, quarry_job *job);
