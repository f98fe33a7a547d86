/* The materials' part of quarry_carry_annex. */
#pragma once

#include "geometry/mesh/annex.h"
#include "geometry/rays/rays.h"

/* Whether an edit has replaced a material, which makes the rays of `before` worth having. */
bool quarry_has_baked_material(const quarry_mesh *mesh, const quarry_mesh *before);

/* `mesh` has an annex already. `rays` may be NULL. */
bool quarry_carry_remainders(quarry_mesh *mesh, const quarry_mesh *before, const quarry_rays *rays,
                             quarry_job *job);
