/* What an MTL and glTF's material extensions can both say. */
#pragma once

#include "formats/annex/remainder.h"

#define QUARRY_TRANSMISSION "KHR_materials_transmission"
#define QUARRY_EMISSIVE_STRENGTH "KHR_materials_emissive_strength"

/* The member of a glTF material's extras that has the MTL's other numbers. */
#define QUARRY_MTL_EXTRAS "mtl"

typedef struct {
    const char *key, *extension, *member;
    int components; /* 0 for a map */
    /* glTF's value is the MTL's times `scale`. It needs no saying if it is `usual`, and with no
     * `most` it depends on other lines. */
    double scale, usual, least, most;
    /* Of a map: the member that scales it, and the one channel that counts, from 1, or 0. */
    const char *factor;
    int channel;
} quarry_mtl_extension;

enum {
    QUARRY_MTL_EXTENSION_COUNT = 13,
    QUARRY_MTL_GLASS = 9, /* an illumination model */
};

extern const quarry_mtl_extension quarry_mtl_extensions[QUARRY_MTL_EXTENSION_COUNT];

/* Add a line of the MTL to a material's remainder, which may be NULL so far. The second takes the
 * reference. */
bool quarry_mtl_keep_numbers(json_t **remainder, quarry_span key, const double *numbers, int count,
                             quarry_job *job);
bool quarry_mtl_keep_map(json_t **remainder, quarry_span key, json_t *reference, quarry_job *job);

/* After a material's last line, for what depends on several. Anisotropy needs a mesh that
 * `has_frames`, which are normals and UVs. */
bool quarry_mtl_settle_numbers(json_t **remainder, bool has_frames, quarry_job *job);
