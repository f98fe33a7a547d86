/* What a mesh file may ask of Quarry. Each limit is checked before the memory is taken. */
#pragma once

#include "system/file.h"

/* A fuzzer should spend its time on many small files rather than one that is large but legal. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define QUARRY_LIMIT_DIVISOR 1000
#else
#define QUARRY_LIMIT_DIVISOR 1
#endif

/* Of a file, and of all that one glTF links and unpacks. */
#define QUARRY_MOST_FILE_BYTES (((size_t)4000 << 20) / QUARRY_LIMIT_DIVISOR)
#define QUARRY_MOST_JSON_BYTES ((size_t)1000 << 20)
#define QUARRY_MESH_LIMIT ((quarry_size_limit){QUARRY_MOST_FILE_BYTES, "a mesh file"})
#define QUARRY_JSON_LIMIT ((quarry_size_limit){QUARRY_MOST_JSON_BYTES, "a glTF's JSON"})
#define QUARRY_PICTURE_LIMIT ((quarry_size_limit){1 << 30, "a picture"})
#define QUARRY_MTL_LIMIT ((quarry_size_limit){64 << 20, "an MTL"})
#define QUARRY_MOST_COORDINATE 1e15

enum {
    /* These three count every instance of a glTF mesh. */
    QUARRY_MOST_TRIANGLES = 50000000 / QUARRY_LIMIT_DIVISOR,
    QUARRY_MOST_VERTICES = 3 * QUARRY_MOST_TRIANGLES,
    QUARRY_MOST_PRIMITIVES = 1000000 / QUARRY_LIMIT_DIVISOR,
    /* Elements of a glTF accessor that has no data of its own, and so costs its file nothing. */
    QUARRY_MOST_IMPLIED_ELEMENTS = QUARRY_MOST_TRIANGLES / 10,
    QUARRY_MOST_NODE_DEPTH = 1000,
    QUARRY_MOST_MATERIALS = 10000,
    QUARRY_MOST_POLYGON_CORNERS = 10000,
};
