/* Cubic scaling, which averages when it shrinks. Beside a step, a float image overshoots a little.
 */
#pragma once

#include "image/sample.h"

/* Fills `out`, which has the wanted size already. */
bool quarry_float_image_resample(quarry_float_image *out, const quarry_float_image *in,
                                 quarry_edges edges, quarry_job *job);
/* Weights colour by alpha, so that what lies under transparent pixels leaves no fringe. */
bool quarry_image_resample(quarry_image *out, const quarry_image *in, quarry_edges edges,
                           quarry_job *job);

/* These replace the picture. After a failure it is as it was. */
bool quarry_float_image_resize(quarry_float_image *image, int width, int height, quarry_edges edges,
                               quarry_job *job);
bool quarry_image_resize(quarry_image *image, int width, int height, quarry_edges edges,
                         quarry_job *job);
