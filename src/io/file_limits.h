/* What a file may ask of Quarry. Each limit is checked before the memory is taken. */
#pragma once

#include <stddef.h>

#define QUARRY_MOST_FILE_BYTES ((size_t)4000 << 20)
#define QUARRY_MOST_JSON_BYTES ((size_t)1000 << 20)

enum {
    /* Both count every instance of a glTF mesh. */
    QUARRY_MOST_TRIANGLES = 50000000,
    QUARRY_MOST_VERTICES = 3 * QUARRY_MOST_TRIANGLES,
    QUARRY_MOST_PRIMITIVES = 1000000,
    QUARRY_MOST_NODE_DEPTH = 1000,
    QUARRY_MOST_MATERIALS = 65536,
    QUARRY_MOST_POLYGON_CORNERS = 10000,
};
