/* UVs of even density for a skin. */
#pragma once

#include "rock/asset/atlas.h"
#include "rock/asset/skin.h"

/* Gives a skin that has not been decimated its first UVs, and finds room for its charts. */
quarry_atlas quarry_unwrap_skin(quarry_skin *skin, int texture_size);

/* Moves UVs until texels are of nearly one size and shape all over the rock. */
bool quarry_relax_uvs(quarry_skin *skin, const quarry_atlas *atlas, quarry_job *job);
