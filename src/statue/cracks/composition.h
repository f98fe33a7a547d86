/* The default front masks: a few big inlays on chest, shoulder and brow, with calm stone between.
 */
#pragma once

#include "statue/figure/figure.h"

/* Makes `masks`. Their lines are fracture fields. */
bool quarry_compose_masks(quarry_image *masks, const quarry_figure *figure, uint32_t seed,
                          quarry_job *job);
