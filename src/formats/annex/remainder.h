/* What a file says of a material beyond a quarry_material. An annex has a JSON array of these.
 *
 * A remainder is part of a glTF material: extensions, extras and references to textures. Such a
 * reference has its sampler in place. It names a texture of the annex, unless it stands for one of
 * the material's own maps. What only an MTL can say is in a member of its own, by the MTL's keys.
 */
#pragma once

#include "formats/annex/uv_choice.h"
#include "formats/common/json.h"
#include "geometry/mesh/annex.h"

#define QUARRY_TEXTURE_TAG "quarry texture"
#define QUARRY_SAMPLER_TAG "quarry sampler"
#define QUARRY_MTL_TAG "quarry mtl"
/* Marks an MTL's height map from which the material's normal map was made. */
#define QUARRY_HEIGHT_TAG "quarry height"
#define QUARRY_SECOND_UVS "TEXCOORD_1"

enum {
    QUARRY_CLAMP_TO_EDGE = 33071,
    QUARRY_REPEAT = 10497,
};

/* Where a material keeps a map: in its pbrMetallicRoughness, or in itself. */
typedef struct {
    const char *key;
    bool in_pbr;
} quarry_gltf_map_slot;

extern const quarry_gltf_map_slot quarry_gltf_map_slots[QUARRY_MAP_COUNT];

/* A material's reference for one of the core maps, or NULL. */
json_t *quarry_map_reference(const json_t *material, quarry_map map);

/* Takes the reference, and merges it into what `*material` has or will have. */
bool quarry_merge_map_reference(json_t **material, quarry_map map, json_t *reference,
                                quarry_job *job);

/* States in a reference the set and the transform, where they are not glTF's defaults. */
bool quarry_put_uv_choice(json_t *reference, const quarry_uv_choice *choice, quarry_job *job);

/* Restates a remainder's references for a mesh that has `baked`, and drops what says nothing. */
bool quarry_rebase_remainder(json_t *remainder, const quarry_uv_choice *baked, quarry_job *job);

/* The mesh's remainders, which may be none, for json_decref. NULL on failure. */
json_t *quarry_parse_remainders(const quarry_mesh *mesh, quarry_job *job);

static inline json_t *quarry_remainder_of(const json_t *all, const quarry_material *material) {
    return json_array_get(all, (size_t)material->remainder - 1);
}

/* The mesh's textures and then its annex's are numbered as one list. This gives the number of the
 * one that a reference names, or QUARRY_NO_INDEX. */
uint32_t quarry_referenced_texture(const quarry_mesh *mesh, const json_t *reference);
const quarry_texture *quarry_numbered_texture(const quarry_mesh *mesh, uint32_t number);

/* quarry_texture_portable_copy of it. */
bool quarry_copy_numbered_texture(quarry_bytes *encoded, const quarry_mesh *mesh, uint32_t number,
                                  quarry_job *job);

/* NULL if there are none. */
const quarry_property *quarry_second_uvs(const quarry_annex *annex);

/* Whether the mesh has the UVs that a map is read at. */
bool quarry_has_uvs_for(const quarry_mesh *mesh, const json_t *reference);
