/* Cutting a figure into pieces leaves a vertex wherever a cut crosses an edge, in the skin on both
 * sides and in the wall between. Most of them lie in line, and they are half of the file. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Collapses edges along the seams where open sheets meet, in all those sheets at once, so that
 * nothing closed is opened. The seams move by no more than `tolerance`. Only indices change: a
 * triangle that goes is left with two corners alike. The mesh needs normals. */
bool quarry_thin_seams(quarry_mesh *mesh, float tolerance, quarry_job *job);
