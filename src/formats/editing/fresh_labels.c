#include "formats/editing/fresh_labels.h"

#include "formats/common/linked_file.h"
#include "formats/document/accessors.h"
#include "formats/gltf/json_walk.h"
#include "formats/gltf/private.h"

#define PROPERTY_MAPS "propertyTextures"

enum {
    NEAREST = 9728
};

static const char *const label_extensions[] = {QUARRY_FEATURES, QUARRY_METADATA};

static bool is_no_map(void *user, json_t *object, const char *key, json_t *value) {
    (void)user, (void)object, (void)value;
    return !strcasestr(key, "texture");
}

static bool has_maps(const json_t *primitive, const char *extension) {
    return !quarry_json_walk(quarry_gltf_extension(primitive, extension), is_no_map, NULL);
}

bool quarry_has_label_maps(const json_t *primitive) {
    return has_maps(primitive, QUARRY_FEATURES) || has_maps(primitive, QUARRY_METADATA);
}

typedef struct {
    quarry_document *document;
    quarry_rebaking *surface;
    quarry_job *job;
} label_baker;

static bool bake_map(void *user, json_t *object, const char *key, json_t *value) {
    const label_baker *self = user;
    quarry_glb *glb = &self->document->glb;
    if (!json_is_integer(json_object_get(value, "index")))
        return true;
    if (!quarry_rebake_labels(object, key, self->surface, self->job))
        return false;
    int sampler = quarry_glb_add_once(
        glb, "samplers", 0, json_pack("{s:i,s:i}", "magFilter", NEAREST, "minFilter", NEAREST),
        self->job);
    json_t *texture = quarry_glb_item(glb, "textures", (int)quarry_gltf_size_at(value, "index", 0));
    return sampler >= 0 && quarry_json_put(texture, "sampler", json_integer(sampler), self->job);
}

/* These lie in a list of the whole file's, where other primitives may share them. */
static bool bake_property_maps(label_baker *self, const json_t *indices) {
    json_t *list = json_object_get(quarry_gltf_extension(self->document->glb.root, QUARRY_METADATA),
                                   PROPERTY_MAPS);
    const json_t *stated = json_object_get(
        quarry_gltf_extension(self->document->source.root, QUARRY_METADATA), PROPERTY_MAPS);
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(indices); i++) {
        json_t *index = json_array_get(indices, i);
        const json_t *old = json_array_get(stated, quarry_gltf_size(index, SIZE_MAX));
        if (!old)
            return quarry_fail_damaged(self->job,
                                       "a primitive names a property texture that is not there");
        json_t *copy = json_deep_copy(old);
        json_integer_set(index, (json_int_t)json_array_size(list));
        ok = quarry_json_walk(copy, bake_map, self) &&
             (json_array_append(list, copy) == 0 || quarry_fail_memory(self->job));
        json_decref(copy);
    }
    return ok;
}

bool quarry_fresh_labels(json_t **labels, quarry_document *document, const json_t *primitive,
                         quarry_rebaking *surface, quarry_job *job) {
    label_baker self = {document, surface, job};
    bool ok = true;
    for (size_t i = 0; ok && i < QUARRY_COUNT(label_extensions); i++) {
        const char *name = label_extensions[i];
        if (!has_maps(primitive, name))
            continue;
        json_t *copy = json_deep_copy(quarry_gltf_extension(primitive, name));
        bool is_baked = (copy || quarry_fail_memory(job)) &&
                        quarry_json_walk(copy, bake_map, &self) &&
                        bake_property_maps(&self, json_object_get(copy, PROPERTY_MAPS));
        ok = (is_baked || quarry_go_on_without(name, job)) &&
             quarry_json_merge(labels, json_pack("{s:O?}", name, is_baked ? copy : NULL), job);
        json_decref(copy);
    }
    return ok;
}
