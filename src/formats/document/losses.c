/* What a glTF has that a mesh and its annex have not. */
#include "formats/document/document.h"

#include "base/text.h"
#include "formats/gltf/json_walk.h"
#include "formats/gltf/private.h"

typedef struct {
    quarry_bytes list;
    bool keeps_fixtures;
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
        bool is_fixture;
    } members[] = {
        {"skin", .what = "skin"},
        {"animations", .what = "animations"},
        {"targets", .what = "morph targets"},
        {"camera", "cameras", true},
        {"light", "lights", true},
        {"KHR_node_visibility", .what = "node visibility"},
    };
    for (size_t i = 0; i < QUARRY_COUNT(members); i++) {
        if (strcmp(key, members[i].key) == 0 && !(json_is_array(value) && !json_array_size(value)))
            return (members[i].is_fixture && ((losses *)user)->keeps_fixtures) ||
                   add(user, members[i].what);
    }
    (void)object;
    for (size_t i = 0;
         (strcmp(key, "nodes") == 0 || strcmp(key, "meshes") == 0) && i < json_array_size(value);
         i++) {
        const json_t *extras = json_object_get(json_array_get(value, i), "extras");
        /* Quarry's own describe the file that they are in. */
        if (json_object_size(extras) > (json_object_get(extras, "quarry") != NULL) &&
            !json_object_get(extras, "targetNames"))
            return ((losses *)user)->keeps_fixtures || add(user, "extras of nodes and meshes");
    }
    if (strcmp(key, "scenes") == 0 && json_array_size(value) > 1)
        return add(user, "other scenes");
    return true;
}

bool quarry_warn_of_flattening(quarry_span file, const char *output, quarry_job *job) {
    quarry_gltf gltf;
    losses found = {.keeps_fixtures = quarry_ends_with(output, ".glb"), .job = job};
    bool ok =
        quarry_gltf_parse(&gltf, file, NULL, job) && quarry_json_walk(gltf.root, find_loss, &found);
    if (ok && found.list.size > 0)
        quarry_warn(job, "%s goes without the input's %s", output, (const char *)found.list.data);
    quarry_bytes_free(&found.list);
    quarry_gltf_release(&gltf);
    return ok;
}
