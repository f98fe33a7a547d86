/* Gaussian blurs. `sigma` is in pixels, and a wide blur costs no more than a narrow one. */
#pragma once

#include "image/sample.h"

/* `out` has the size of `in`, and may be `in`. */
bool quarry_float_image_blur(quarry_float_image *out, const quarry_float_image *in, float sigma,
                             quarry_edges edges, quarry_job *job);

/* Normalised convolution (Knutsson and Westin, 1993): the local mean of the pixels that `trust`
 * weights, which carries them into the gaps. Where none is in reach, it gives their overall mean.
 * `out` may be `in`. */
bool quarry_float_image_blur_trusted(quarry_float_image *out, const quarry_float_image *in,
                                     const quarry_float_image *trust, float sigma,
                                     quarry_edges edges, quarry_job *job);
