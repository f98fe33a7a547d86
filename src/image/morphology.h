/* Grey morphology with a disc, which serves for sets too. What lies beyond the edges has no
 * effect. `out` has the size of `in`, and may be `in`. */
#pragma once

#include "image/byte_image.h"

bool quarry_dilate(quarry_byte_image *out, const quarry_byte_image *in, int radius,
                   quarry_job *job);
bool quarry_erode(quarry_byte_image *out, const quarry_byte_image *in, int radius, quarry_job *job);

/* Closing fills the dark gaps that the disc does not fit into; opening removes such bright parts.
 */
bool quarry_close(quarry_byte_image *out, const quarry_byte_image *in, int radius, quarry_job *job);
bool quarry_open(quarry_byte_image *out, const quarry_byte_image *in, int radius, quarry_job *job);

/* How much closing brightens each pixel: the depth of thin dark lines. `out` is not `in`. */
bool quarry_black_top_hat(quarry_byte_image *out, const quarry_byte_image *in, int radius,
                          quarry_job *job);
