#include "formats/common/json.h"

#include <math.h>

static bool is_whole(const json_t *value) {
    double number = json_real_value(value);
    return json_is_real(value) && fabs(number) < 0x1p53 && number == floor(number);
}

static json_t *as_integer(const json_t *value) {
    return json_integer((json_int_t)json_real_value(value));
}

/* Jansson's parser limits the depth. False if memory ran out. */
static bool restore_integers(json_t *tree) {
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(tree); i++) {
        json_t *item = json_array_get(tree, i);
        ok = is_whole(item) ? json_array_set_new(tree, i, as_integer(item)) == 0
                            : restore_integers(item);
    }
    for (void *entry = json_object_iter(tree); ok && entry;
         entry = json_object_iter_next(tree, entry)) {
        json_t *value = json_object_iter_value(entry);
        ok = is_whole(value) ? json_object_iter_set_new(tree, entry, as_integer(value)) == 0
                             : restore_integers(value);
    }
    return ok;
}

json_t *quarry_json_parse(quarry_span text, size_t flags, json_error_t *error) {
    text = quarry_span_without_bom(text);
    json_t *root =
        json_loadb((const char *)text.data, text.size, flags | QUARRY_LENIENT_JSON, error);
    if (restore_integers(root))
        return root;
    json_decref(root);
    return NULL;
}

bool quarry_json_put(json_t *object, const char *key, json_t *value, quarry_job *job) {
    return json_object_set_new(object, key, value) == 0 || quarry_fail_memory(job);
}

bool quarry_json_merge(json_t **object, json_t *members, quarry_job *job) {
    if (!*object)
        *object = json_object();
    bool ok = json_object_update_recursive(*object, members) == 0 || quarry_fail_memory(job);
    json_decref(members);
    return ok;
}

char *quarry_json_dump(const json_t *value, quarry_job *job) {
    size_t size = json_dumpb(value, NULL, 0, JSON_COMPACT);
    char *text = quarry_alloc(size + 1, 1, job);
    if (!text || (size > 0 && json_dumpb(value, text, size, JSON_COMPACT) == size))
        return text;
    quarry_free(text);
    quarry_fail_memory(job);
    return NULL;
}

bool quarry_json_walk(json_t *tree, quarry_member_fn *visit, void *user) {
    for (size_t i = 0; i < json_array_size(tree); i++) {
        if (!quarry_json_walk(json_array_get(tree, i), visit, user))
            return false;
    }
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(tree, next, key, value) {
        if (strcmp(key, "extras") != 0 &&
            !(quarry_json_walk(value, visit, user) && visit(user, tree, key, value)))
            return false;
    }
    return true;
}
