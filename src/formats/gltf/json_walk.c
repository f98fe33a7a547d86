#include "formats/gltf/json_walk.h"

#include "formats/gltf/private.h"

bool quarry_is_texture_info(const char *key, const json_t *value) {
    return strstr(key, "Texture") && json_is_integer(json_object_get(value, "index"));
}

bool quarry_has_whole_number(const char *key, json_t *value) {
    bool found = json_is_integer(value);
    for (size_t i = 0; i < json_array_size(value); i++)
        found |= quarry_has_whole_number("", json_array_get(value, i));
    json_t *members = quarry_is_texture_info(key, value) ? NULL : value, *member;
    json_object_foreach(members, key, member) found |= quarry_has_whole_number(key, member);
    return found;
}

typedef struct {
    const char *key;
    size_t count;
    size_t *places; /* first how often each item is used, then its new index */
    bool renumbers;
} pruning;

static bool visit_reference(void *user, json_t *object, const char *key, json_t *value) {
    (void)object;
    pruning *list = user;
    size_t index = quarry_gltf_size(value, SIZE_MAX);
    if (strcmp(key, list->key) != 0 || index >= list->count)
        return true;
    if (list->renumbers)
        json_integer_set(value, (json_int_t)list->places[index]);
    else
        list->places[index]++;
    return true;
}

size_t *quarry_count_references(json_t *root, const char *list, const char *users, const char *key,
                                quarry_job *job) {
    pruning state = {.key = key, .count = json_array_size(json_object_get(root, list))};
    state.places = quarry_alloc(state.count, sizeof *state.places, job);
    if (state.places)
        quarry_json_walk(json_object_get(root, users), visit_reference, &state);
    return state.places;
}

bool quarry_prune_list(json_t *root, const char *list, const char *users, const char *key,
                       const bool *spared, quarry_job *job) {
    json_t *items = json_object_get(root, list);
    pruning state = {.key = key, .count = json_array_size(items)};
    state.places = quarry_count_references(root, list, users, key, job);
    if (!state.places)
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < state.count; i++) {
        bool keeps = state.places[i] || (spared && spared[i]);
        if (keeps)
            json_array_set(items, kept, json_array_get(items, i));
        state.places[i] = kept;
        kept += keeps;
    }
    while (json_array_size(items) > kept)
        json_array_remove(items, json_array_size(items) - 1);
    state.renumbers = true;
    quarry_json_walk(json_object_get(root, users), visit_reference, &state);
    if (kept == 0)
        json_object_del(root, list);
    quarry_free(state.places);
    return true;
}

static bool gather_extensions(void *found, json_t *object, const char *key, json_t *value) {
    if (strcmp(key, "extensions") != 0)
        return true;
    if (json_object_size(value) > 0)
        return json_object_update(found, value) == 0;
    json_object_del(object, key);
    return true;
}

bool quarry_prune_extension_lists(json_t *root, quarry_job *job) {
    json_t *found = json_object(), *used = json_array();
    bool ok = found && used && quarry_json_walk(root, gather_extensions, found);
    for (void *entry = json_object_iter(found); ok && entry;
         entry = json_object_iter_next(found, entry))
        ok = json_array_append_new(used, json_string(json_object_iter_key(entry))) == 0;
    json_t *required = json_object_get(root, "extensionsRequired");
    for (size_t i = json_array_size(required); i-- > 0;) {
        const char *name = json_string_value(json_array_get(required, i));
        if (!name || !json_object_get(found, name))
            json_array_remove(required, i);
    }
    ok = ok && json_object_set(root, "extensionsUsed", used) == 0;
    if (json_array_size(used) == 0)
        json_object_del(root, "extensionsUsed");
    if (json_array_size(required) == 0)
        json_object_del(root, "extensionsRequired");
    json_decref(found);
    json_decref(used);
    return ok || quarry_fail_memory(job);
}
