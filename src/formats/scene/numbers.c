#include "formats/scene/numbers.h"

#include "formats/gltf/glb_builder.h"
#include "formats/gltf/private.h"
#include "formats/scene/limits.h"

#include <stdio.h>
#include <string.h>

static bool is_reserved(const char *key) {
    return strcmp(key, "version") == 0 || strcmp(key, "kind") == 0 || strcmp(key, "recipe") == 0;
}

static bool put_numbers(json_t *object, const quarry_scene_numbers *numbers, quarry_job *job) {
    char path[QUARRY_SCENE_NAME_SIZE];
    memcpy(path, numbers->name, sizeof path);
    char *rest = path;
    char *key = strsep(&rest, ".");
    if (is_reserved(key))
        object = NULL;
    for (; rest && json_is_object(object); key = strsep(&rest, ".")) {
        if (!json_object_get(object, key) && !quarry_json_put(object, key, json_object(), job))
            return false;
        object = json_object_get(object, key);
    }
    if (!json_is_object(object) || json_object_get(object, key))
        return quarry_fail(job, QUARRY_UNSUPPORTED, "the name \"%s\" clashes with another",
                           numbers->name);
    json_t *value = numbers->count == 1 ? json_real(numbers->values[0])
                                        : quarry_json_floats(numbers->values, numbers->count);
    return quarry_json_put(object, key, value, job);
}

bool quarry_scene_numbers_to_json(const quarry_scene *scene, json_t *object, quarry_job *job) {
    for (size_t i = 0; i < scene->numbers_count; i++) {
        if (!put_numbers(object, &scene->numbers[i], job))
            return false;
    }
    return true;
}

static bool holds_numbers(const json_t *value) {
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (!json_is_number(json_array_get(value, i)))
            return false;
    }
    return json_is_number(value) || json_is_array(value);
}

static bool take_numbers(quarry_scene *scene, const char *name, const json_t *value,
                         quarry_job *job) {
    if (!quarry_scene_check_counts((quarry_scene_counts){.names = scene->numbers_count + 1}, job))
        return false;
    size_t count = json_is_array(value) ? json_array_size(value) : 1;
    float *values = quarry_scene_add_numbers(scene, name, count, job);
    for (size_t i = 0; values && i < count; i++)
        values[i] = json_number_value(json_is_array(value) ? json_array_get(value, i) : value);
    return values != NULL;
}

/* Each level lengthens the name, so the longest name bounds the depth. */
static bool take_members(quarry_scene *scene, const char *prefix, json_t *object, quarry_job *job) {
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        if (!prefix && is_reserved(key))
            continue;
        char name[QUARRY_SCENE_NAME_SIZE];
        int length = prefix ? snprintf(name, sizeof name, "%s.%s", prefix, key)
                            : snprintf(name, sizeof name, "%s", key);
        if (length >= (int)sizeof name)
            return quarry_fail_damaged(job, "a name in the scene is too long");
        bool ok = holds_numbers(value) ? take_numbers(scene, name, value, job)
                                       : take_members(scene, name, value, job);
        if (!ok)
            return false;
    }
    return true;
}

bool quarry_scene_numbers_from_json(quarry_scene *scene, json_t *object, quarry_job *job) {
    return take_members(scene, NULL, object, job);
}
