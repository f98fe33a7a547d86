#pragma once

#include "base/bytes.h"

/* The orientation in an EXIF block, with or without JPEG's "Exif" prefix: from 1 to 8, or 0 if the
 * block has none or is damaged. */
int quarry_exif_orientation(quarry_span block);

enum {
    QUARRY_TIFF_ENTRY_SIZE = 12
};

/* A number of `size` bytes, in the file's byte order. 0 beyond the end. */
uint32_t quarry_tiff_number(quarry_span tiff, uint64_t offset, int size);
