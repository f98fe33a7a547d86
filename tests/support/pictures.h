/* Picture files of kinds that Quarry reads but never writes. Free each with quarry_bytes_free. */
#pragma once

#include "formats/codecs/image_file.h"

/* `rows` are packed as PNG stores them, so 16-bit samples are big-endian. A palette holds red, then
 * a half-transparent blue. */
quarry_bytes png_of_kind(int width, int height, int color_type, int bit_depth, bool interlaced,
                         const void *rows);

/* A progressive JPEG of one colour, with 1 (grey), 3 (RGB) or 4 (Adobe's CMYK) channels. */
quarry_bytes progressive_jpeg(int side, const uint8_t *color, int channels);

quarry_bytes encoded_picture(const quarry_image *image, quarry_image_format format, int quality);

/* Puts an EXIF block with this orientation into a JPEG, after an XMP block. */
void add_exif_orientation(quarry_bytes *jpeg, int orientation, bool big_endian);
