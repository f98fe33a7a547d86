/* Makes room in one solid for another that reaches into it. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Takes from `solid` the parts of `other` that cross its surface, and a hair more, so that the two
 * do not touch. Parts that lie wholly within it are left there. Both must be closed. The new faces
 * look as the solid does beside them. */
bool quarry_carve(quarry_mesh *solid, const quarry_mesh *other, quarry_job *job);
