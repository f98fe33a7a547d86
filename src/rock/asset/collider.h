/* Small convex colliders, which hold every LOD. */
#pragma once

#include "rock/asset/asset.h"

/* Fills in the asset's collider and its parts. `stack` is all its LODs as one mesh. */
bool quarry_make_colliders(quarry_asset *asset, const quarry_mesh *stack,
                           const quarry_rock_def *rock, quarry_job *job);
