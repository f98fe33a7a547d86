/* Pictures say where, when, by whom and with what they were taken. None of that may leave. */
#pragma once

#include "base/bytes.h"

/* Leaves in a PNG, JPEG or WebP only what shows: the pixels as they are coded, the colour profile
 * and the rotation. Bytes of another format stay as they are. */
bool quarry_strip_metadata(quarry_bytes *picture, quarry_job *job);
