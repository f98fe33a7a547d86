/* What hung together in the input must not fall apart. A manifold can't hold parts that meet at a
 * point or along a fin of no thickness, so making one sets them loose. */
#pragma once

#include "geometry/clean/check.h"

/* Adds a thin strut wherever two parts lie close and were one in the input, for a union to join
 * them. `rays` holds the mesh. Sets `any` if it added one. */
bool quarry_add_struts(quarry_mesh *mesh, const quarry_rays *rays,
                       const quarry_reference *reference, bool *any, quarry_job *job);
