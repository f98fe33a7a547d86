/* What an MTL and glTF's material extensions can both say. */
#pragma once

#include "formats/annex/remainder.h"

typedef struct {
    const char *key, *extension, *member;
    int components; /* 0 for a map */
    /* glTF's value is the MTL's times `scale`. It needs no saying if it is `usual`. */
    double scale, usual, least, most;
} quarry_mtl_extension;

enum {
    QUARRY_MTL_EXTENSION_COUNT = 5
};

extern const quarry_mtl_extension quarry_mtl_extensions[QUARRY_MTL_EXTENSION_COUNT];

/* Add a line of the MTL to a material's remainder, which may be NULL so far. The second takes the
 * reference. */
bool quarry_mtl_keep_numbers(json_t **remainder, quarry_span key, const double *numbers, int count,
                             quarry_job *job);
bool quarry_mtl_keep_map(json_t **remainder, quarry_span key, json_t *reference, quarry_job *job);
