#include "formats/editing/fresh_material.h"

#include "formats/common/linked_file.h"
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

typedef struct {
    const json_t *baked;
    quarry_document *document;
    const quarry_rebaking *surface;
    quarry_job *job;
} repainting;

static bool is_color_map(const char *key) {
    return strcmp(key, "baseColorTexture") == 0 || strcmp(key, "diffuseTexture") == 0;
}

static bool rebake(const repainting *work, json_t *reference) {
    quarry_gltf *source = &work->document->source;
    quarry_glb *glb = &work->document->glb;
    json_t *index = json_object_get(reference, "index");
    const json_t *texture = quarry_gltf_item(source, "textures", index, work->job);
    const json_t *webp = quarry_gltf_extension(texture, "EXT_texture_webp");
    const json_t *sampler = json_array_get(json_object_get(source->root, "samplers"),
                                           quarry_gltf_size_at(texture, "sampler", SIZE_MAX));
    quarry_bytes picture = {0}, encoded = {0};
    int image, added;
    bool ok = texture &&
              quarry_gltf_image(source, json_object_get(webp ? webp : texture, "source"), &picture,
                                work->job) &&
              quarry_rebake_map(&encoded, reference, sampler, &picture, work->surface, work->job) &&
              (image = quarry_glb_add_image(glb, &encoded, NULL, work->job)) >= 0 &&
              (added = quarry_glb_add(glb, "textures", json_pack("{s:i}", "source", image),
                                      work->job)) >= 0 &&
              json_integer_set(index, added) == 0;
    quarry_bytes_free(&picture);
    quarry_bytes_free(&encoded);
    return ok;
}

/* A map that was baked keeps its strength, but not its transform or its set of UVs. */
static bool replace_map(void *user, json_t *object, const char *key, json_t *value) {
    const repainting *work = user;
    if (!quarry_is_texture_info(key, value))
        return true;
    const json_t *baked = json_object_get(work->baked, key);
    if (baked) {
        json_object_del(value, "texCoord");
        json_object_del(value, "extensions");
        return true;
    }
    bool is_replaced = is_color_map(key) || json_object_get(json_object_get(work->baked, PBR), key);
    bool fits = !is_replaced && quarry_can_rebake(work->surface, key);
    if (fits && rebake(work, value))
        return true;
    if (!is_replaced && !fits)
        quarry_warn(work->job, "a new surface goes without its material's %.60s", key);
    json_object_del(object, key);
    return !fits || quarry_go_on_without("a texture", work->job);
}

static bool take_baked(json_t *material, const json_t *baked, quarry_job *job) {
    json_t *changes = json_deep_copy(baked);
    static const char *const kept[] = {"name", "alphaMode", "alphaCutoff", "doubleSided"};
    for (size_t i = 0; i < QUARRY_COUNT(kept); i++)
        json_object_del(changes, kept[i]);
    json_object_del(json_object_get(material, "extensions"), "KHR_materials_pbrSpecularGlossiness");
    bool ok = json_object_update_recursive(material, changes) == 0 || quarry_fail_memory(job);
    json_decref(changes);
    return ok;
}

bool quarry_fresh_material(int *index, quarry_document *document, const json_t *old, int baked,
                           const quarry_rebaking *surface, quarry_job *job) {
    const json_t *materials = json_object_get(document->glb.root, "materials");
    const json_t *original = json_array_get(materials, quarry_gltf_size(old, SIZE_MAX));
    *index = baked;
    if (!original)
        return true;
    json_t *material = json_deep_copy(original);
    if (!material)
        return quarry_fail_memory(job);
    repainting work = {json_array_get(materials, (size_t)baked), document, surface, job};
    bool ok = quarry_json_walk(material, replace_map, &work);
    if (surface->mesh->colors) {
        json_object_del(json_object_get(material, PBR), "baseColorFactor");
        json_object_del(quarry_gltf_extension(material, "KHR_materials_pbrSpecularGlossiness"),
                        "diffuseFactor");
    }
    ok = ok && (!work.baked || take_baked(material, work.baked, job));
    *index = (int)quarry_gltf_size(old, 0);
    if (ok && !json_equal(material, original))
        ok =
            (*index = quarry_glb_add(&document->glb, "materials", json_incref(material), job)) >= 0;
    json_decref(material);
    return ok;
}
