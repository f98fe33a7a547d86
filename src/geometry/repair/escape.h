#pragma once

#include "geometry/rays/rays.h"
#include "geometry/repair/repair.h"

/* Whether any of the classic rule's 48 rays escapes from the front of the triangle. */
bool quarry_any_ray_escapes(const quarry_repair *repair, const quarry_rays *rays,
                            uint32_t triangle);
