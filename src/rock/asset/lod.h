/* From a skin to a mesh that an engine can draw. */
#pragma once

#include "rock/asset/atlas.h"
#include "rock/asset/skin.h"

/* Splits a skin that has normals at its seams, and orders it for a GPU's caches. */
bool quarry_lod_from_skin(quarry_mesh *lod, const quarry_skin *skin, const quarry_atlas *atlas,
                          quarry_job *job);
