/* Between pictures of different kinds, and the spread of their values. */
#pragma once

#include "image/byte_image.h"

/* In all of these, `out` has the size of the input already. */
void quarry_float_image_from_luma(quarry_float_image *out, const quarry_image *image);
void quarry_float_image_from_plane(quarry_float_image *out, const quarry_byte_image *image);
void quarry_byte_image_from_field(quarry_byte_image *out, const quarry_float_image *image);
void quarry_byte_image_above(quarry_byte_image *out, const quarry_float_image *image,
                             float threshold);

/* Channels are numbered 0 to 3, and run from 0 to 1 in the image. */
void quarry_float_image_from_channel(quarry_float_image *out, const quarry_image *image,
                                     int channel);
void quarry_channel_from_field(quarry_image *out, int channel, const quarry_float_image *image);

/* Creates an opaque grey picture of values from 0 to 1. */
bool quarry_image_from_floats(quarry_image *image, const quarry_float_image *levels,
                              quarry_job *job);

/* The value that `share` of the pixels lie below, among those in `where` (NULL: all). It is
 * estimated from an even sample, and is 0 if there are none. */
float quarry_float_image_quantile(const quarry_float_image *image, const quarry_byte_image *where,
                                  float share);

/* The same of a list, exactly. It reorders the values. */
float quarry_quantile(float *values, size_t count, float share);
