/* Gaussian blurs. `sigma` is in pixels, and a wide blur costs no more than a narrow one. */
#pragma once

#include "image/sample.h"

/* `out` has the size of `in`, and may be `in`. */
bool quarry_field_blur(quarry_field *out, const quarry_field *in, float sigma, quarry_edges edges,
                       quarry_job *job);

/* Normalised convolution (Knutsson and Westin, 1993): the local mean of the pixels that `trust`
 * weights, which carries them into the gaps. Where none is in reach, it gives their overall mean.
 * `out` may be `in`. */
bool quarry_field_blur_trusted(quarry_field *out, const quarry_field *in, const quarry_field *trust,
                               float sigma, quarry_edges edges, quarry_job *job);
