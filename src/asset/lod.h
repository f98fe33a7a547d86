/* From a skin to a mesh that an engine can draw. */
#pragma once

#include "asset/atlas.h"
#include "asset/skin.h"

/* Gives the skin normals that follow only the rock's broad form. All LODs share one normal map,
 * which is exact only where their normals agree; these leave the rest of the relief to the map. */
bool quarry_fit_shared_normals(quarry_skin *skin, quarry_job *job);

/* Splits the skin at its seams, adds tangents, and orders it for a GPU's caches. */
bool quarry_lod_from_skin(quarry_mesh *lod, const quarry_skin *skin, const quarry_atlas *atlas,
                          quarry_job *job);
