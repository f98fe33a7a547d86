/* What a glTF has that one plain mesh has not. */
#include "formats/document/document.h"

#include "formats/gltf/json_walk.h"
#include "formats/gltf/private.h"

enum {
    REPEAT = 10497,
    NEAREST = 9728,
    TRIANGLES = 4,
};

typedef struct {
    quarry_bytes list;
    quarry_job *job;
} losses;

static bool add(losses *found, const char *what) {
    if (found->list.data && strstr((const char *)found->list.data, what))
        return true;
    return quarry_bytes_print(&found->list, found->job, "%s%.60s", found->list.size ? ", " : "",
                              what);
}

static bool find_loss(void *user, json_t *object, const char *key, json_t *value) {
    static const struct {
        const char *key, *what;
    } members[] = {
        {"skin", "skin"},
        {"animations", "animations"},
        {"targets", "morph targets"},
        {"camera", "cameras"},
        {"light", "lights"},
        {"KHR_node_visibility", "node visibility"},
        {"TEXCOORD_1", "second set of UVs"},
    };
    for (size_t i = 0; i < QUARRY_COUNT(members); i++) {
        if (strcmp(key, members[i].key) == 0 && !(json_is_array(value) && !json_array_size(value)))
            return add(user, members[i].what);
    }
    double number = json_number_value(value);
    if (strncmp(key, "KHR_materials_", strlen("KHR_materials_")) == 0)
        return add(user, key);
    if ((strncmp(key, "wrap", strlen("wrap")) == 0 && number != REPEAT) ||
        (strcmp(key, "magFilter") == 0 && number == NEAREST))
        return add(user, "texture samplers");
    if (strcmp(key, "scenes") == 0 && json_array_size(value) > 1)
        return add(user, "other scenes");
    if (strcmp(key, "mode") == 0 && json_is_number(value) && number < TRIANGLES)
        return add(user, "points and lines");
    if (json_object_get(object, "index") && json_is_number(value) && number != 1 &&
        (strcmp(key, "scale") == 0 || strcmp(key, "strength") == 0))
        return add(user, "map strengths");
    return true;
}

static size_t count_named_meshes(const json_t *nodes) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        count += json_object_get(node, "mesh") && json_object_get(node, "name");
    }
    return count;
}

bool quarry_warn_of_flattening(quarry_span file, const char *output, quarry_job *job) {
    quarry_gltf gltf;
    losses found = {.job = job};
    bool ok =
        quarry_gltf_parse(&gltf, file, NULL, job) &&
        quarry_json_walk(gltf.root, find_loss, &found) &&
        (count_named_meshes(json_object_get(gltf.root, "nodes")) < 2 || add(&found, "named nodes"));
    if (ok && found.list.size > 0)
        quarry_warn(job, "%s goes without the input's %s", output, (const char *)found.list.data);
    quarry_bytes_free(&found.list);
    quarry_gltf_release(&gltf);
    return ok;
}
