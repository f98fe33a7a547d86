/* What a whole solid says of its up and its front, with no head to go by. */
#pragma once

#include "geometry/mesh/axis.h"
#include "statue/views/volume.h"

/* From 0 to 1: how flat and wide it is where it would touch the ground. */
float quarry_flat_base(const quarry_volume *volume, quarry_axis up);

/* The share of the solid that its mirror image holds. */
float quarry_symmetry(const quarry_volume *volume, quarry_axis across);

/* Both run from -1 to 1, and are positive if this side is the front. A front has the finer relief,
 * here within `reach` of `centre`, and feet reach further before the shins than behind. */
float quarry_relief_forward(const quarry_volume *volume, quarry_axis front, vec3s centre,
                            float reach);
float quarry_toes_forward(const quarry_volume *volume, quarry_axis up, quarry_axis front);
