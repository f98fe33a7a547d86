#include "formats/editing/fresh_material.h"

#include "formats/document/images.h"
#include "formats/gltf/json_walk.h"
#include "formats/gltf/private.h"

#define PBR "pbrMetallicRoughness"

int quarry_add_baked_material(quarry_document *document, const quarry_mesh *mesh, size_t material,
                              quarry_job *job) {
    quarry_mesh one = *mesh;
    one.materials += material;
    one.material_count = 1;
    return quarry_glb_add_materials(&document->glb, &one, job);
}

static json_t *material_at(const quarry_document *document, const json_t *index) {
    return json_array_get(json_object_get(document->glb.root, "materials"),
                          quarry_gltf_size(index, SIZE_MAX));
}

static bool needs_no_uvs(void *has_variants, json_t *object, const char *key, json_t *value) {
    (void)object;
    return strcmp(key, QUARRY_ANISOTROPY) != 0 &&
           (!quarry_is_texture_info(key, value) || (quarry_is_color_map(key) && !has_variants));
}

bool quarry_needs_own_uvs(const quarry_document *document, const json_t *primitive) {
    json_t *mappings =
        json_object_get(quarry_gltf_extension(primitive, QUARRY_VARIANTS), "mappings");
    for (size_t i = 0; i <= json_array_size(mappings); i++) {
        const json_t *user = i == 0 ? primitive : json_array_get(mappings, i - 1);
        if (!quarry_json_walk(material_at(document, json_object_get(user, "material")),
                              needs_no_uvs, mappings))
            return true;
    }
    return false;
}

bool quarry_load_document_map(quarry_bytes *picture, const json_t **sampler, const void *user,
                              const json_t *reference, quarry_job *job) {
    quarry_gltf *source = &(*(quarry_document *const *)user)->source;
    const json_t *texture =
        quarry_gltf_item(source, "textures", json_object_get(reference, "index"), job);
    const json_t *webp = quarry_gltf_extension(texture, "EXT_texture_webp");
    *sampler = json_array_get(json_object_get(source->root, "samplers"),
                              quarry_gltf_size_at(texture, "sampler", SIZE_MAX));
    const json_t *index = json_object_get(webp ? webp : texture, "source");
    return texture && quarry_gltf_image(source, index, picture, job) &&
           quarry_check_image_format(quarry_gltf_item(source, "images", index, job), picture, job);
}

bool quarry_store_document_map(json_t *reference, quarry_bytes *picture, const void *user,
                               quarry_job *job) {
    quarry_glb *glb = &(*(quarry_document *const *)user)->glb;
    int image = quarry_glb_add_image(glb, picture, NULL, job);
    int texture =
        image < 0 ? -1 : quarry_glb_add(glb, "textures", json_pack("{s:i}", "source", image), job);
    return texture >= 0 && quarry_json_put(reference, "index", json_integer(texture), job);
}

typedef struct {
    json_t *changes; /* what is taken from the baked material, or NULL */
    const quarry_uv_choice *baked_uvs;
    bool has_colors;
    quarry_job *job;
} repainting;

/* A map that was baked keeps its strength, but not its transform or its set of UVs. Any other is
 * marked for baking, and keeps its factors. */
static bool sort_map(void *user, json_t *object, const char *key, json_t *value) {
    const repainting *work = user;
    if (!quarry_is_texture_info(key, value))
        return true;
    json_t *pbr = json_object_get(work->changes, PBR);
    quarry_uv_choice uvs = quarry_read_uv_choice(value);
    if ((json_object_get(work->changes, key) || json_object_get(pbr, key)) &&
        quarry_same_uv_choice(&uvs, work->baked_uvs))
        return quarry_put_uv_choice(value, &QUARRY_FIRST_UVS, work->job);
    if (quarry_is_color_map(key) && (work->changes || work->has_colors))
        return json_object_del(object, key) == 0;
    json_object_del(work->changes, key);
    if (strcmp(key, "emissiveTexture") == 0)
        json_object_del(work->changes, "emissiveFactor");
    if (strcmp(key, "metallicRoughnessTexture") == 0) {
        json_object_del(pbr, key);
        json_object_del(pbr, "metallicFactor");
        json_object_del(pbr, "roughnessFactor");
    }
    return quarry_json_put(value, QUARRY_TEXTURE_TAG, json_true(), work->job);
}

static bool take_baked(json_t *material, json_t *changes, quarry_job *job) {
    static const char *const kept[] = {"name", "alphaMode", "alphaCutoff", "doubleSided"};
    for (size_t i = 0; i < QUARRY_COUNT(kept); i++)
        json_object_del(changes, kept[i]);
    json_object_del(json_object_get(material, "extensions"), "KHR_materials_pbrSpecularGlossiness");
    return json_object_update_recursive(material, changes) == 0 || quarry_fail_memory(job);
}

/* Vertex colours have taken in a factor's colour, but not its alpha. */
static void whiten(json_t *holder, const char *key) {
    json_t *factor = json_object_get(holder, key);
    if (json_array_size(factor) != 4 || json_number_value(json_array_get(factor, 3)) == 1) {
        json_object_del(holder, key);
        return;
    }
    for (size_t i = 0; i < 3; i++) {
        /* Whichever kind of number it is. */
        json_real_set(json_array_get(factor, i), 1);
        json_integer_set(json_array_get(factor, i), 1);
    }
}

bool quarry_fresh_material(int *index, quarry_document *document, const json_t *old, int baked,
                           const quarry_uv_choice *baked_uvs, quarry_rebaking *surface,
                           quarry_job *job) {
    const json_t *original = material_at(document, old);
    *index = baked;
    if (!original)
        return true;
    json_t *material = json_deep_copy(original);
    repainting work = {json_deep_copy(quarry_glb_item(&document->glb, "materials", baked)),
                       baked_uvs, surface->mesh->colors != NULL, job};
    bool ok = ((material && (work.changes || baked < 0)) || quarry_fail_memory(job)) &&
              quarry_json_walk(material, sort_map, &work);
    if (work.has_colors) {
        whiten(json_object_get(material, PBR), "baseColorFactor");
        whiten(quarry_gltf_extension(material, "KHR_materials_pbrSpecularGlossiness"),
               "diffuseFactor");
    }
    ok = ok && (baked < 0 || take_baked(material, work.changes, job)) &&
         quarry_rebake_maps(material, baked >= 0, surface, job);
    *index = (int)quarry_gltf_size(old, 0);
    if (ok && !json_equal(material, original))
        ok = (*index = quarry_glb_add_once(&document->glb, "materials", (size_t)*index,
                                           json_incref(material), job)) >= 0;
    json_decref(material);
    json_decref(work.changes);
    return ok;
}
