/* Spends a budget of triangles so that no facet shows. Each step needs a welded mesh, and leaves
 * one that is fit only for releasing if it fails. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Subdivides a mesh that has far fewer triangles than the budget. */
bool quarry_smooth_if_coarse(quarry_mesh *mesh, size_t budget, float crease, quarry_job *job);

/* For a mesh in the statue's frame. Simplifies it, sparing the face most, then splits edges that
 * are too long to bend or to carry baked light. Makes the normals. */
bool quarry_fit_budget(quarry_mesh *mesh, size_t budget, quarry_job *job);
