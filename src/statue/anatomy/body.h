/* The body below a head, from its slices as seen from before the chest. */
#pragma once

#include "statue/anatomy/anatomy.h"

/* Needs the head, the chin, the neck with its radius, and both directions. Places the other
 * landmarks and the hips, and tells what kind of body it is. */
bool quarry_measure_body(quarry_anatomy *anatomy, const quarry_mesh *mesh, quarry_job *job);
