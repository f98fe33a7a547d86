#include "formats/gltf/read/annex.h"

#include "formats/annex/comments.h"

#include <stdio.h>
#include <stdlib.h>

typedef char uv_name[32];

/* NULL for an attribute that the mesh holds itself, or that only moves it. */
static const char *property_name(uv_name room, const char *name, const quarry_uv_choice *uvs) {
    if (strncmp(name, "TEXCOORD_", strlen("TEXCOORD_")) == 0) {
        size_t set = quarry_rebased_set(strtoul(name + strlen("TEXCOORD_"), NULL, 10), uvs);
        set = set == 0 ? uvs->spare_set : set;
        snprintf(room, sizeof(uv_name), "TEXCOORD_%zu", set);
        return set == 0 ? NULL : room;
    }
    bool is_further = name[0] == '_' || strncmp(name, "COLOR_", strlen("COLOR_")) == 0;
    return is_further && strcmp(name, "COLOR_0") != 0 && strcmp(name, "_CAVITY") != 0 ? name : NULL;
}

bool quarry_gltf_add_properties(quarry_builder *builder, const quarry_gltf_primitive *primitive,
                                const quarry_uv_choice *uvs, size_t instance_count,
                                quarry_job *job) {
    const char *key;
    json_t *index;
    json_object_foreach(json_object_get(primitive->json, "attributes"), key, index) {
        uv_name room;
        const char *name = property_name(room, key, uvs);
        if (!name)
            continue;
        const json_t *accessor = quarry_gltf_item(primitive->gltf, "accessors", index, job);
        if (!accessor)
            return false;
        quarry_property like = {
            .components = quarry_gltf_component_count(quarry_gltf_text_at(accessor, "type")),
            .is_matrix = name[0] == '_' && quarry_gltf_is_matrix(accessor),
            .is_whole = name[0] == '_' && quarry_gltf_type_of(accessor) != QUARRY_GLTF_FLOAT &&
                        !json_is_true(json_object_get(accessor, "normalized")),
        };
        if (like.components == 0)
            return quarry_fail_damaged(job, "the attribute %.60s has no valid type", name);
        /* Primitives may differ in whether their colours have alpha. */
        like.components = name[0] == 'C' ? 4 : like.components;
        like.is_of_lines_alone = primitive->triangle_count == 0;
        size_t size = primitive->vertex_count * like.components;
        int place = quarry_builder_property(builder, quarry_span_of_text(name), like, job);
        double *values =
            place < 0 ? NULL
                      : quarry_builder_last_values(builder, place,
                                                   instance_count * primitive->vertex_count, job);
        float *stated =
            values ? quarry_gltf_read_attribute(primitive, key, index, like.components, job) : NULL;
        if (!stated)
            return false;
        builder->appearance.annex->properties[place].is_of_lines_alone &= like.is_of_lines_alone;
        for (size_t i = 0; i < instance_count * size; i++)
            values[i] = stated[i % size];
        quarry_free(stated);
    }
    return true;
}

/* Those that Quarry wrote are comments again. */
static bool take_comments(quarry_builder *builder, json_t *extras, quarry_job *job) {
    const json_t *list = json_object_get(extras, "comments");
    bool is_text = json_is_array(list), ok = true;
    for (size_t i = 0; i < json_array_size(list); i++)
        is_text &= json_is_string(json_array_get(list, i));
    if (!is_text)
        return true;
    quarry_bytes comments = {0};
    for (size_t i = 0; ok && i < json_array_size(list); i++)
        ok = quarry_note_comment(&comments, NULL, "",
                                 quarry_span_of_text(json_string_value(json_array_get(list, i))),
                                 job);
    ok = ok && quarry_builder_take_comments(builder, &comments, job);
    quarry_bytes_free(&comments);
    json_object_del(extras, "comments");
    return ok;
}

bool quarry_gltf_add_extras(quarry_builder *builder, const quarry_gltf *gltf, quarry_job *job) {
    const json_t *root = gltf->root;
    const json_t *scene =
        json_array_get(json_object_get(root, "scenes"), quarry_gltf_size_at(root, "scene", 0));
    json_t *stated = json_pack(
        "{s:O*,s:O*,s:O*}", "asset", json_object_get(json_object_get(root, "asset"), "extras"),
        "scene", json_object_get(scene, "extras"), "root", json_object_get(root, "extras"));
    json_t *all = json_deep_copy(stated), *extras = json_object_get(all, "asset");
    json_decref(stated);
    quarry_take_credit_from_extras(extras);
    bool ok = (all || quarry_fail_memory(job)) && take_comments(builder, extras, job);
    quarry_drop_private_extras(all);
    const char *key;
    void *next;
    json_object_foreach_safe(all, next, key, extras) {
        /* Quarry's own describe the file that they are in. */
        json_object_del(extras, "quarry");
        if (json_is_null(extras) || (json_is_object(extras) && json_object_size(extras) == 0))
            json_object_del(all, key);
    }
    if (ok && json_object_size(all) > 0) {
        quarry_annex *annex = quarry_builder_annex(builder, job);
        ok = annex && (annex->extras = quarry_json_dump(all, job));
    }
    json_decref(all);
    return ok;
}
