/* Long fractures, which run on through whatever they meet and give a body a few broad faces. */
#pragma once

#include "rock/volume/body.h"

/* Cuts one along the beds at the top, and three across the upper side. The first of these, at
 * an end, is `boldness` times as deep as the others. */
void quarry_shear_body(quarry_body *body, quarry_random *random, float boldness);

/* Breaks wedges out from under the foot, so that a standing rock doesn't end in a level line. They
 * are a share of `girth` deep. */
void quarry_undercut_body(quarry_body *body, quarry_random *random, float girth);
