/* The maps of a rock. Each texel samples the sculpt itself, straight out from the centre. */
#pragma once

#include "geometry/mesh/mesh.h"
#include "rock/asset/atlas.h"
#include "rock/sculpt/shape.h"

/* Gives the finest LOD a material, with the textures that quarry_asset_map lists. */
bool quarry_bake_maps(quarry_mesh *lod, const quarry_atlas *atlas, const quarry_rock_def *rock,
                      const quarry_rock_shape *shape, quarry_job *job);
