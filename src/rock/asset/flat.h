/* The low-poly style. */
#pragma once

#include "rock/asset/asset.h"
#include "rock/volume/sculpture.h"

/* Gives each triangle of each LOD vertices of its own, with its normal and one colour. */
bool quarry_paint_facets(quarry_asset *asset, const quarry_sculpture *sculpture,
                         const quarry_rock_def *rock, quarry_job *job);
