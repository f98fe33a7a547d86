/* What a file in a scan is, going by the names that ambientCG, Poly Haven and their like give. */
#pragma once

#include <quarry/statue.h>

typedef enum {
    QUARRY_SET_COLOR,
    QUARRY_SET_NORMAL,
    QUARRY_SET_HEIGHT,
    QUARRY_SET_ROUGHNESS,
    QUARRY_SET_CRACKS,
    QUARRY_SET_OTHER, /* a preview, a map that Quarry has no use for, or no picture at all */
} quarry_texture_set_map;

typedef struct {
    quarry_texture_set_map map;
    int rank;         /* of several files for one map, the highest is the best */
    int channel;      /* that holds a one-channel map */
    bool is_inverted; /* gloss, for roughness */
    bool is_readable; /* as opposed to OpenEXR or TIFF */
    quarry_normal_style normals;
    char material[128]; /* the words before the map's, without those for size and format */
} quarry_map_name;

quarry_map_name quarry_map_name_parse(const char *path);
