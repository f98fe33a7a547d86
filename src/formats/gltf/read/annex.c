#include "formats/gltf/read/annex.h"

#include "formats/annex/comments.h"
#include "geometry/mesh/measure.h"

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

/* A camera or a light takes only its place and direction from its node. */
static json_t *rigid_matrix(const quarry_affine *world) {
    const double(*m)[4] = world->rows;
    vec3s z = quarry_unit(quarry_vec3(m[0][2], m[1][2], m[2][2]));
    vec3s x = quarry_unit(glms_vec3_cross(quarry_vec3(m[0][1], m[1][1], m[2][1]), z));
    vec3s y = glms_vec3_cross(z, x);
    if (!(glms_vec3_norm2(y) > 0.5f))
        x = quarry_vec3(1, 0, 0), y = quarry_vec3(0, 1, 0), z = quarry_vec3(0, 0, 1);
    return json_pack("[fffifffifffifffi]", x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0,
                     m[0][3], m[1][3], m[2][3], 1);
}

static bool add_fixture(json_t *list, quarry_gltf *gltf, size_t index, const quarry_affine *world,
                        quarry_job *job) {
    const json_t *root = gltf->root, *node = json_array_get(json_object_get(root, "nodes"), index);
    json_t *camera = json_array_get(json_object_get(root, "cameras"),
                                    quarry_gltf_size_at(node, "camera", SIZE_MAX));
    json_t *light = json_array_get(
        json_object_get(quarry_gltf_extension(root, QUARRY_LIGHTS), "lights"),
        quarry_gltf_size_at(quarry_gltf_extension(node, QUARRY_LIGHTS), "light", SIZE_MAX));
    if (!isfinite(world->rows[0][3] + world->rows[1][3] + world->rows[2][3]))
        return quarry_fail_damaged(job, "node %zu has a malformed transform", index);
    json_t *fixture = json_pack("{s:O*,s:o,s:O*,s:O*}", "name", json_object_get(node, "name"),
                                "matrix", rigid_matrix(world), "camera", camera, "light", light);
    return (json_array_append_new(list, fixture) == 0 || quarry_fail_memory(job)) &&
           quarry_gltf_spend(gltf, json_dumpb(fixture, NULL, 0, 0), job);
}

bool quarry_gltf_add_fixtures(quarry_builder *builder, quarry_gltf *gltf,
                              const quarry_gltf_nodes *nodes, quarry_job *job) {
    if (nodes->fixture_count == 0)
        return true;
    quarry_annex *annex = quarry_builder_annex(builder, job);
    json_t *list = json_array();
    bool ok = annex != NULL;
    for (size_t i = 0; ok && i < nodes->fixture_count; i++)
        ok = add_fixture(list, gltf, nodes->fixtures[i], &nodes->worlds[nodes->fixtures[i]], job);
    ok = ok && (annex->fixtures = quarry_json_dump(list, job));
    json_decref(list);
    return ok;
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
