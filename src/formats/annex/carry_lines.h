/* Points and lines pass an edit unchanged. */
#pragma once

#include "geometry/mesh/annex.h"

/* Copies them to the mesh's annex, and gives the mesh those of their materials that it has lost. */
bool quarry_carry_lines(quarry_mesh *mesh, const quarry_mesh *before, quarry_job *job);
