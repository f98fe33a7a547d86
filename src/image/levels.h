/* Between pictures of different kinds, and the spread of their values. */
#pragma once

#include "image/byte_image.h"

/* In all of these, `out` has the size of the input already. */
void quarry_field_from_luma(quarry_field *out, const quarry_image *image);
void quarry_field_from_plane(quarry_field *out, const quarry_plane *plane);
void quarry_plane_from_field(quarry_plane *out, const quarry_field *field);
void quarry_plane_above(quarry_plane *out, const quarry_field *field, float threshold);

/* Channels are numbered 0 to 3, and run from 0 to 1 in the field. */
void quarry_field_from_channel(quarry_field *out, const quarry_image *image, int channel);
void quarry_channel_from_field(quarry_image *out, int channel, const quarry_field *field);

/* Creates an opaque grey picture of values from 0 to 1. */
bool quarry_image_from_field(quarry_image *image, const quarry_field *field, quarry_job *job);

/* The value that `share` of the pixels lie below, among those in `where` (NULL: all). It is
 * estimated from an even sample, and is 0 if there are none. */
float quarry_field_quantile(const quarry_field *field, const quarry_plane *where, float share);

/* The same of a list, exactly. It reorders the values. */
float quarry_quantile(float *values, size_t count, float share);
