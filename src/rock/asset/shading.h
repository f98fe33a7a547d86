/* The LODs' normals. All LODs share one normal map, which is baked for the finest, and is right on
 * the others as far as their normals and UVs agree with its. */
#pragma once

#include "geometry/rays/rays.h"

/* Gives a welded mesh normals that follow only its broad form, which a coarse LOD can follow too.
 * The rest of the relief is left to the map. */
bool quarry_make_broad_normals(quarry_mesh *mesh, int rounds, quarry_job *job);

/* Moves a LOD's normals and UVs until, between its vertices, they are nearest to those of the
 * finest, whose rays are given. */
bool quarry_match_shading(quarry_mesh *lod, const quarry_mesh *finest, const quarry_rays *rays,
                          quarry_job *job);
