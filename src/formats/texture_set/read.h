/* A scanned material, as a folder or a zip of maps. A single picture is taken as its colour. */
#pragma once

#include "image/texture_set.h"

/* Of one map, unpacked. An 8K map with 16 bits a channel is under 400 MiB. */
#define QUARRY_MOST_MAP_BYTES ((size_t)512 << 20)

/* `maps` is empty after a failure. */
bool quarry_texture_set_read(quarry_texture_set *maps, const char *path, quarry_job *job);
