#pragma once

#include "base/bytes.h"

/* The orientation in an EXIF block, with or without JPEG's "Exif" prefix: from 1 to 8, or 0 if the
 * block has none or is damaged. */
int quarry_exif_orientation(quarry_span block);
