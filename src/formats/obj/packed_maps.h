/* An MTL has a grey picture for each of roughness, metal and opacity, where glTF packs them into
 * channels. Each call fills `encoded` with a PNG, or a JPEG if its sources were lossy. */
#pragma once

#include "geometry/mesh/mesh.h"

typedef enum {
    QUARRY_PACK_METAL_ROUGH, /* of roughness, then metal */
    QUARRY_PACK_CUT_OUT,     /* of colour, then opacity */
} quarry_packing;

/* The two sources may differ in size, and one may be empty, which counts as white. */
bool quarry_pack_maps(quarry_bytes *encoded, quarry_packing packing, const quarry_bytes sources[2],
                      quarry_job *job);

/* A normal map whose slopes are `strength` times as steep, as by glTF's normalTexture.scale. */
bool quarry_scale_normal_map(quarry_bytes *encoded, const quarry_bytes *source, float strength,
                             quarry_job *job);

/* The normal map of a height map. From black to white is `strength` hundredths of its width. */
bool quarry_normals_of_height(quarry_bytes *encoded, const quarry_bytes *source, float strength,
                              quarry_job *job);

/* Whether a picture is mostly the blue of normals that point out of the surface. */
bool quarry_is_normal_map(bool *is_normal_map, const quarry_bytes *source, quarry_job *job);

/* One channel (0 to 2: red, green, blue), times `factor` plus `offset`, as a grey picture. */
bool quarry_unpack_map(quarry_bytes *encoded, const quarry_texture *packed, int channel,
                       float factor, float offset, quarry_job *job);
