/* Generalised winding numbers: 1 inside a closed surface that faces out, 0 outside, 2 where two
 * overlap, and in between near holes. They are good to about 0.03. */
#pragma once

#include "geometry/rays/rays.h"

typedef struct quarry_winding quarry_winding;

/* The rays must outlive it. Returns NULL on failure. */
quarry_winding *quarry_winding_create(const quarry_rays *rays, quarry_job *job);
void quarry_winding_free(quarry_winding *winding);

/* Any number of threads may ask at once. */
float quarry_winding_number(const quarry_winding *winding, vec3s point);
