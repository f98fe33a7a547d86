#include "formats/document/document.h"

#include "formats/document/accessors.h"
#include "formats/document/images.h"
#include "formats/gltf/json_walk.h"
#include "formats/gltf/read/read.h"

static bool tag_items(json_t *root, const char *list, quarry_job *job) {
    const json_t *items = json_object_get(root, list);
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        if (!json_is_object(item))
            return quarry_fail_damaged(job, "%s[%zu] is not an object", list, i);
        if (!quarry_json_put(item, QUARRY_SOURCE_TAG, json_integer((json_int_t)i), job))
            return false;
    }
    return true;
}

/* glTF allows no empty list, and the builder appends to whatever has a list's name. */
static void drop_false_lists(json_t *root) {
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(root, next, key, value) {
        bool is_list = strcmp(key, "asset") != 0 && strcmp(key, "scene") != 0 &&
                       strcmp(key, "extensions") != 0 && strcmp(key, "extras") != 0;
        if (is_list && json_array_size(value) == 0)
            json_object_del(root, key);
    }
}

/* A file with no nodes is a library of meshes, which no viewer would show. */
static bool give_nodes(json_t *root, quarry_job *job) {
    size_t mesh_count = json_array_size(json_object_get(root, "meshes"));
    if (json_array_size(json_object_get(root, "nodes")) > 0)
        return true;
    json_object_del(root, "scene");
    json_object_del(root, "scenes");
    json_t *nodes = json_array();
    bool ok = quarry_json_put(root, "nodes", nodes, job);
    for (size_t i = 0; ok && i < mesh_count; i++)
        ok = json_array_append_new(nodes, json_pack("{s:I}", "mesh", (json_int_t)i)) == 0;
    return ok || quarry_fail_memory(job);
}

bool quarry_document_open(quarry_document *document, quarry_span file, const char *folder,
                          quarry_job *job) {
    *document = (quarry_document){0};
    if (!quarry_gltf_parse(&document->source, file, folder, job) ||
        !give_nodes(document->source.root, job) ||
        !quarry_gltf_place_nodes(&document->nodes, &document->source, job) ||
        !quarry_gltf_count_scene(&document->triangle_count, &document->vertex_count,
                                 &document->source, &document->nodes, job) ||
        !quarry_glb_start(&document->glb, false, job))
        return false;
    document->glb.keeps_doubles = true;
    json_t *root = document->glb.root, *copy = json_deep_copy(document->source.root);
    json_object_del(json_object_get(copy, "asset"), "version");
    json_object_del(json_object_get(copy, "asset"), "generator");
    static const char *const made_anew[] = {"accessors", "bufferViews", "buffers",
                                            "extensionsUsed"};
    for (size_t i = 0; i < QUARRY_COUNT(made_anew); i++)
        json_object_del(copy, made_anew[i]);
    json_object_del(json_object_get(copy, "asset"), "minVersion");
    drop_false_lists(copy);
    bool ok = json_object_update_recursive(root, copy) == 0 || quarry_fail_memory(job);
    json_decref(copy);
    size_t accessor_count = json_array_size(json_object_get(document->source.root, "accessors"));
    return ok && tag_items(root, "meshes", job) && tag_items(root, "images", job) &&
           (document->copies = quarry_alloc(accessor_count, sizeof(int), job)) &&
           quarry_pin_accessors(document, job);
}

static bool copy_meshes(quarry_document *document, quarry_job *job) {
    const json_t *meshes = json_object_get(document->glb.root, "meshes");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(meshes); i++) {
        json_t *mesh = json_array_get(meshes, i);
        const json_t *primitives = json_object_get(mesh, "primitives");
        if (json_object_del(mesh, QUARRY_SOURCE_TAG) != 0)
            continue;
        for (size_t j = 0; ok && j < json_array_size(primitives); j++)
            ok = quarry_progress(job, NULL, 0) &&
                 quarry_copy_primitive(document, json_array_get(primitives, j), job);
    }
    return ok;
}

static bool copy_members(quarry_document *document, const json_t *list, const char *key,
                         quarry_job *job) {
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(list); i++)
        ok = quarry_copy_accessor_at(document, json_array_get(list, i), key, job);
    return ok;
}

static bool copy_motion(quarry_document *document, quarry_job *job) {
    const json_t *root = document->glb.root, *animations = json_object_get(root, "animations");
    bool ok = copy_members(document, json_object_get(root, "skins"), "inverseBindMatrices", job);
    for (size_t i = 0; ok && i < json_array_size(animations); i++) {
        const json_t *samplers = json_object_get(json_array_get(animations, i), "samplers");
        ok = copy_members(document, samplers, "input", job) &&
             copy_members(document, samplers, "output", job);
    }
    const json_t *nodes = json_object_get(root, "nodes");
    for (size_t i = 0; ok && i < json_array_size(nodes); i++) {
        json_t *attributes = json_object_get(
            quarry_gltf_extension(json_array_get(nodes, i), "EXT_mesh_gpu_instancing"),
            "attributes");
        for (void *entry = json_object_iter(attributes); ok && entry;
             entry = json_object_iter_next(attributes, entry))
            ok = quarry_copy_accessor_at(document, attributes, json_object_iter_key(entry), job);
    }
    return ok;
}

typedef struct {
    quarry_document *document;
    bool is_table;
    quarry_job *job;
} view_copy;

/* Extensions keep sounds, light profiles and tables in views. A table's begin at multiples of 8. */
static bool copy_view(void *user, json_t *object, const char *key, json_t *value) {
    (void)object;
    view_copy *copy = user;
    quarry_span bytes;
    bool is_column =
        json_is_integer(value) && (strcmp(key, "values") == 0 || strcmp(key, "arrayOffsets") == 0 ||
                                   strcmp(key, "stringOffsets") == 0);
    if (copy->is_table ? !is_column : strcmp(key, "bufferView") != 0)
        return true;
    if (!quarry_gltf_view(&copy->document->source, value, &bytes, copy->job) ||
        !quarry_gltf_spend(&copy->document->source, bytes.size, copy->job) ||
        !quarry_bytes_extend(&copy->document->glb.binary, copy->document->glb.binary.size % 8,
                             copy->job))
        return false;
    int view = quarry_glb_add_view(&copy->document->glb, bytes.data, bytes.size, copy->job);
    return view >= 0 && json_integer_set(value, view) == 0;
}

bool quarry_document_finish(quarry_document *document, quarry_bytes *file, quarry_job *job) {
    *file = (quarry_bytes){0};
    json_t *root = document->glb.root, *extensions = json_object_get(root, "extensions");
    json_t *tables =
        json_object_get(json_object_get(extensions, QUARRY_METADATA), "propertyTables");
    return copy_meshes(document, job) && copy_motion(document, job) &&
           quarry_copy_images(document, job) &&
           quarry_json_walk(extensions, copy_view, &(view_copy){document, false, job}) &&
           quarry_json_walk(json_object_get(root, "meshes"), copy_view,
                            &(view_copy){document, false, job}) &&
           quarry_json_walk(tables, copy_view, &(view_copy){document, true, job}) &&
           quarry_prune_extension_lists(root, job) && quarry_glb_finish(&document->glb, file, job);
}

void quarry_document_release(quarry_document *document) {
    quarry_gltf_release(&document->source);
    quarry_gltf_nodes_release(&document->nodes);
    quarry_glb_release(&document->glb);
    quarry_free(document->copies);
    *document = (quarry_document){0};
}
