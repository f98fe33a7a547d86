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
/* Marks an MTL's map that would be one of the material's own, if Quarry could decode it. */
#define QUARRY_FOREIGN_TAG "quarry foreign"
/* The file's list of "variants", and the "mappings" of the material's primitives. A mapping has its
 * whole glTF material in place, with references as here, or none for the material itself. */
#define QUARRY_VARIANTS_TAG "quarry variants"
#define QUARRY_VARIANTS "KHR_materials_variants"
#define QUARRY_ANISOTROPY "KHR_materials_anisotropy"
#define QUARRY_LIGHTS "KHR_lights_punctual"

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

static inline bool quarry_is_color_map(const char *key) {
    return strcmp(key, "baseColorTexture") == 0 || strcmp(key, "diffuseTexture") == 0;
}

/* A material's reference for one of the core maps, or NULL. */
json_t *quarry_map_reference(const json_t *material, quarry_map map);

/* Takes the reference, and merges it into what `*material` has or will have. */
bool quarry_merge_map_reference(json_t **material, quarry_map map, json_t *reference,
                                quarry_job *job);

/* States in a reference the set and the transform, where they are not glTF's defaults. */
bool quarry_put_uv_choice(json_t *reference, const quarry_uv_choice *choice, quarry_job *job);

/* Restates a remainder's references for a mesh that has `baked`, and drops what says nothing.
 * `baked` takes `free_set`, unless that is 0, as its spare set if it needs one. */
bool quarry_rebase_remainder(json_t *remainder, quarry_uv_choice *baked, size_t free_set,
                             quarry_job *job);

bool quarry_has_variants(const quarry_mesh *mesh);

/* The mesh's remainders, which may be none, for json_decref. NULL on failure. */
json_t *quarry_parse_remainders(const quarry_mesh *mesh, quarry_job *job);

static inline json_t *quarry_remainder_of(const json_t *all, const quarry_material *material) {
    return json_array_get(all, (size_t)material->remainder - 1);
}

/* The mesh's textures and then its annex's are numbered as one list. This gives the number of the
 * one that a reference names, or QUARRY_NO_INDEX. */
uint32_t quarry_referenced_texture(const quarry_mesh *mesh, const json_t *reference);
const quarry_texture *quarry_numbered_texture(const quarry_mesh *mesh, uint32_t number);

/* quarry_texture_portable_copy of it, or quarry_texture_file_copy if it `is_file`. */
bool quarry_copy_numbered_texture(quarry_bytes *encoded, const quarry_mesh *mesh, uint32_t number,
                                  bool is_file, quarry_job *job);

/* The number in the name of a further set of UVs or, `of_colors`, of colours. 0 for any other. */
size_t quarry_set_of(const quarry_property *property, bool of_colors);

/* NULL if there is no such set. */
const quarry_property *quarry_find_set(const quarry_annex *annex, size_t set, bool of_colors);

/* Whether the mesh has this set and all before it, as glTF wants. */
bool quarry_has_set(const quarry_mesh *mesh, size_t set, bool of_colors);

/* Whether the mesh has the UVs that a map is read at. */
bool quarry_has_uvs_for(const quarry_mesh *mesh, const json_t *reference);
