#include "formats/annex/remainder.h"

#include "formats/codecs/portable_texture.h"

#include <stdlib.h>

#define PBR "pbrMetallicRoughness"

const quarry_gltf_map_slot quarry_gltf_map_slots[QUARRY_MAP_COUNT] = {
    [QUARRY_MAP_COLOR] = {"baseColorTexture", true},
    [QUARRY_MAP_METAL_ROUGH] = {"metallicRoughnessTexture", true},
    [QUARRY_MAP_NORMAL] = {"normalTexture", false},
    [QUARRY_MAP_OCCLUSION] = {"occlusionTexture", false},
    [QUARRY_MAP_EMISSIVE] = {"emissiveTexture", false},
};

json_t *quarry_map_reference(const json_t *material, quarry_map map) {
    quarry_gltf_map_slot slot = quarry_gltf_map_slots[map];
    return json_object_get(slot.in_pbr ? json_object_get(material, PBR) : material, slot.key);
}

bool quarry_merge_map_reference(json_t **material, quarry_map map, json_t *reference,
                                quarry_job *job) {
    quarry_gltf_map_slot slot = quarry_gltf_map_slots[map];
    json_t *member = json_pack("{s:o}", slot.key, reference);
    return quarry_json_merge(material, slot.in_pbr ? json_pack("{s:o}", PBR, member) : member, job);
}

bool quarry_put_uv_choice(json_t *reference, const quarry_uv_choice *choice, quarry_job *job) {
    json_object_del(reference, "texCoord");
    json_object_del(reference, "extensions");
    quarry_uv_choice unmoved = QUARRY_FIRST_UVS;
    unmoved.set = choice->set;
    return (choice->set == 0 ||
            quarry_json_put(reference, "texCoord", json_integer((json_int_t)choice->set), job)) &&
           (quarry_same_uv_choice(choice, &unmoved) ||
            quarry_json_put(reference, "extensions",
                            json_pack("{s:{s:[ff],s:[ff],s:f}}", "KHR_texture_transform", "offset",
                                      choice->offset[0], choice->offset[1], "scale",
                                      choice->scale[0], choice->scale[1], "rotation",
                                      choice->rotation),
                            job));
}

typedef struct {
    quarry_uv_choice *baked;
    size_t free_set;
    quarry_job *job;
} rebasing;

static bool rebase(void *user, json_t *object, const char *key, json_t *value) {
    const rebasing *work = user;
    if (!json_object_get(value, QUARRY_TEXTURE_TAG)) {
        bool is_holder =
            strstr(key, "Texture") || strcmp(key, PBR) == 0 || strcmp(key, "extensions") == 0;
        if (is_holder && json_object_size(value) == 0)
            json_object_del(object, key);
        return true;
    }
    quarry_uv_choice choice = quarry_read_uv_choice(value);
    bool fits = quarry_rebase_uv_choice(&choice, work->baked);
    if (!fits)
        choice.set = work->baked->spare_set = work->free_set;
    if (fits || work->free_set > 0)
        return quarry_put_uv_choice(value, &choice, work->job);
    quarry_warn(work->job, "going on without a material's %.60s, whose UVs are scaled to nothing",
                key);
    return json_object_del(object, key) == 0;
}

bool quarry_rebase_remainder(json_t *remainder, quarry_uv_choice *baked, size_t free_set,
                             quarry_job *job) {
    return quarry_json_walk(remainder, rebase, &(rebasing){baked, free_set, job});
}

bool quarry_has_variants(const quarry_mesh *mesh) {
    const char *text = quarry_annex_of(mesh)->remainders;
    return text && strstr(text, QUARRY_VARIANTS_TAG);
}

json_t *quarry_parse_remainders(const quarry_mesh *mesh, quarry_job *job) {
    const char *text = quarry_annex_of(mesh)->remainders;
    json_t *all = text ? json_loads(text, JSON_ALLOW_NUL, NULL) : json_array();
    if (!all)
        quarry_fail_memory(job);
    return all;
}

uint32_t quarry_referenced_texture(const quarry_mesh *mesh, const json_t *reference) {
    const quarry_annex *annex = quarry_annex_of(mesh);
    const json_t *tag = json_object_get(reference, QUARRY_TEXTURE_TAG);
    size_t index = (size_t)json_integer_value(tag);
    if (!tag || index >= annex->texture_count)
        return QUARRY_NO_INDEX;
    const quarry_bytes *file = &annex->textures[index].encoded;
    for (uint32_t i = 0; i < mesh->texture_count; i++) {
        const quarry_bytes *own = &mesh->textures[i].encoded;
        if (own->size == file->size && memcmp(own->data, file->data, file->size) == 0)
            return i;
    }
    return (uint32_t)(mesh->texture_count + index);
}

const quarry_texture *quarry_numbered_texture(const quarry_mesh *mesh, uint32_t number) {
    return number < mesh->texture_count ? &mesh->textures[number]
                                        : &mesh->annex->textures[number - mesh->texture_count];
}

/* Extensions keep values such as specular strength in alpha. */
bool quarry_copy_numbered_texture(quarry_bytes *encoded, const quarry_mesh *mesh, uint32_t number,
                                  bool is_file, quarry_job *job) {
    bool shows_alpha = number >= mesh->texture_count || quarry_shows_alpha(mesh, number);
    return (is_file ? quarry_texture_file_copy : quarry_texture_portable_copy)(
        encoded, quarry_numbered_texture(mesh, number), shows_alpha, job);
}

size_t quarry_set_of(const quarry_property *property, bool of_colors) {
    const char *start = of_colors ? "COLOR_" : "TEXCOORD_";
    return property->components == (of_colors ? 4 : 2) &&
                   strncmp(property->name, start, strlen(start)) == 0
               ? strtoul(property->name + strlen(start), NULL, 10)
               : 0;
}

const quarry_property *quarry_find_set(const quarry_annex *annex, size_t set, bool of_colors) {
    for (size_t i = 0; set > 0 && i < annex->property_count; i++) {
        if (quarry_set_of(&annex->properties[i], of_colors) == set)
            return &annex->properties[i];
    }
    return NULL;
}

bool quarry_has_set(const quarry_mesh *mesh, size_t set, bool of_colors) {
    while (quarry_find_set(quarry_annex_of(mesh), set, of_colors))
        set--;
    return set == 0 && (of_colors ? mesh->colors != NULL : mesh->uvs != NULL);
}

bool quarry_has_uvs_for(const quarry_mesh *mesh, const json_t *reference) {
    return quarry_has_set(mesh, quarry_read_uv_choice(reference).set, false);
}
