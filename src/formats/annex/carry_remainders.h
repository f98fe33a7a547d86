/* The materials' part of quarry_carry_annex. */
#pragma once

#include "formats/annex/carry.h"

/* Whether an edit has made a material that lacks something of those of `before`. */
bool quarry_needs_heirs(const quarry_mesh *mesh, const quarry_mesh *before);

/* `mesh` has an annex already. `rays` are those of `before`, or NULL if it needs no heirs. */
bool quarry_carry_remainders(quarry_mesh *mesh, const quarry_mesh *before, const quarry_rays *rays,
                             bool bakes, quarry_job *job);
