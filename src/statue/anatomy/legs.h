/* Whether a solid stands on legs, as an animal or a table does. */
#pragma once

#include "geometry/mesh/axis.h"
#include "statue/views/volume.h"

/* On three or more, with its weight between them and daylight below. */
bool quarry_stands_on_legs(const quarry_volume *volume, quarry_axis up);
