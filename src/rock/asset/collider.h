/* A small convex collider. Picking some of the rock's vertices would give a hull that cuts into
 * it, so this starts from a box and cuts corners off, never past the rock. */
#pragma once

#include "rock/asset/skin.h"

/* Holds every point of the skin's grids, and so every LOD. `guide` is a mesh of the same rock,
 * whose hull's faces are the cuts to choose from. */
bool quarry_make_collider(quarry_mesh *collider, const quarry_mesh *guide, const quarry_skin *skin,
                          float radius, quarry_job *job);
