#include "formats/scene/recipe.h"

#include "formats/common/bad_file.h"
#include "formats/common/json.h"
#include "system/file.h"

#include <jansson.h>
#include <string.h>

/* Enough for a float to read back as itself. */
#define NUMBER_DIGITS JSON_REAL_PRECISION(9)

static bool spell_scalar(quarry_bytes *text, const json_t *value, quarry_job *job) {
    if (json_is_string(value) && strlen(json_string_value(value)) < json_string_length(value))
        return quarry_fail(job, QUARRY_BAD_OPTION, "text can't hold \\u0000");
    if (json_is_string(value))
        return quarry_bytes_print(text, job, "%s", json_string_value(value));
    if (json_is_number(value))
        return quarry_bytes_print(text, job, "%.10g", json_number_value(value));
    if (json_is_boolean(value))
        return quarry_bytes_print(text, job, "%s", json_is_true(value) ? "true" : "false");
    return quarry_fail(job, QUARRY_BAD_OPTION, "a value must be text, a number, true or false");
}

/* The value as it would be typed after its flag. */
static bool spell(quarry_bytes *text, const json_t *value, quarry_job *job) {
    if (!json_is_array(value))
        return spell_scalar(text, value, job);
    if (json_array_size(value) == 0)
        return quarry_bytes_print(text, job, "none");
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (!quarry_bytes_append(text, ",", i > 0, job) ||
            !spell_scalar(text, json_array_get(value, i), job))
            return false;
    }
    return true;
}

typedef struct {
    const char *folder;
    quarry_scratch *texts;
} recipe_source;

static bool set_value(const recipe_source *source, const quarry_option *option, void *def,
                      const json_t *value, quarry_job *job) {
    bool is_relative = option->type == QUARRY_OPTION_PATH && json_is_string(value) &&
                       !quarry_path_is_absolute(json_string_value(value));
    quarry_bytes text = {0};
    char *kept = NULL;
    if (quarry_bytes_print(&text, job, "%s", is_relative ? source->folder : "") &&
        spell(&text, value, job))
        kept = quarry_scratch_alloc(source->texts, text.size + 1, 1, job);
    if (kept)
        memcpy(kept, text.data, text.size);
    /* A recipe that was written on Windows parts its folders by backslashes. */
    for (size_t i = is_relative ? strlen(source->folder) : text.size; kept && i < text.size; i++) {
        if (kept[i] == '\\')
            kept[i] = '/';
    }
    quarry_bytes_free(&text);
    return kept && quarry_option_set(option, def, kept, job);
}

static bool refuse_key(const quarry_option_group *groups, const char *key, quarry_job *job) {
    quarry_suggestion suggestion = {.typed = key};
    quarry_options_suggest(groups, &suggestion);
    if (suggestion.closest)
        return quarry_fail(job, QUARRY_BAD_FILE, "unknown key \"%.80s\"; did you mean \"%s\"?", key,
                           suggestion.closest);
    return quarry_fail(job, QUARRY_BAD_FILE,
                       "unknown key \"%.80s\"; a recipe's keys are the command's own options", key);
}

static bool apply_key(const recipe_source *source, const quarry_option_group *groups,
                      const char *key, const json_t *value, quarry_job *job) {
    void *def;
    const quarry_option *option = quarry_option_find(groups, key, &def);
    if (!option)
        return refuse_key(groups, key, job);
    if (json_is_null(value))
        return true;

    bool ok = true;
    bool has_items = option->type == QUARRY_OPTION_LIST && json_is_array(value) &&
                     !json_is_number(json_array_get(value, 0));
    if (has_items) {
        for (size_t i = 0; ok && i < json_array_size(value); i++)
            ok = set_value(source, option, def, json_array_get(value, i), job);
    } else {
        ok = set_value(source, option, def, value, job);
    }
    if (!ok && job->status == QUARRY_BAD_OPTION)
        quarry_fail(job, QUARRY_BAD_FILE, "key \"%s\": %s", key, job->message);
    return ok;
}

static bool check_version(const json_t *version, quarry_job *job) {
    if (!version)
        return true;
    if (!json_is_number(version) || json_number_value(version) < 1.0)
        return quarry_fail(job, QUARRY_BAD_FILE, "\"version\" must be a number from 1 up");
    if (json_number_value(version) > QUARRY_RECIPE_VERSION)
        return quarry_fail(job, QUARRY_UNSUPPORTED,
                           "the recipe is from a newer version of Quarry; upgrade to read it");
    return true;
}

bool quarry_recipe_apply(const quarry_option_group *groups, const void *json, size_t size,
                         const char *folder, quarry_scratch *texts, quarry_job *job) {
    quarry_span text = {json, size};
    if (!quarry_check_not_utf16(text, job))
        return false;
    json_error_t error = {0};
    json_t *root = quarry_json_parse(text, JSON_REJECT_DUPLICATES, &error);
    if (!root)
        return quarry_fail(job, QUARRY_BAD_FILE, "line %d is not valid JSON in UTF-8: %s",
                           error.line, error.text);

    bool ok = json_is_object(root)
                  ? check_version(json_object_get(root, "version"), job)
                  : quarry_fail(job, QUARRY_BAD_FILE, "a recipe is an object: {\"seed\": 7}");
    recipe_source source = {folder, texts};
    const char *key;
    json_t *value;
    json_object_foreach(root, key, value) {
        if (ok && strcmp(key, "version") != 0)
            ok = apply_key(&source, groups, key, value, job);
    }
    json_decref(root);
    return ok;
}

bool quarry_recipe_read(const quarry_option_group *groups, const char *path, quarry_scratch *texts,
                        quarry_job *job) {
    const char *slash = strrchr(path, '/');
    quarry_bytes folder = {0};
    quarry_bytes json = {0};
    bool ok = quarry_bytes_append(&folder, path, slash ? (size_t)(slash - path) + 1 : 0, job) &&
              quarry_file_read(&json, path,
                               (quarry_size_limit){QUARRY_MOST_RECIPE_BYTES, "a recipe"}, job) &&
              (quarry_recipe_apply(groups, json.data, json.size, (char *)folder.data, texts, job) ||
               quarry_blame(job, path));
    quarry_bytes_free(&json);
    quarry_bytes_free(&folder);
    return ok;
}

static json_t *last_name(const char *path) {
    size_t end = strlen(path);
    while (end > 0 && path[end - 1] == '/')
        end--;
    size_t start = end;
    while (start > 0 && path[start - 1] != '/')
        start--;
    /* A file's name need not be UTF-8; such a name is left out rather than failing the job. */
    json_t *name = json_stringn(path + start, end - start);
    return name ? name : json_null();
}

static json_t *list_to_json(const quarry_text_list *list) {
    json_t *array = json_array();
    for (int i = 0; i < list->count; i++)
        json_array_append_new(array, json_string(list->items[i]));
    return array;
}

static json_t *value_to_json(const quarry_option *option, const void *def, quarry_job *job) {
    const void *member = (const char *)def + option->offset;
    if (option->type == QUARRY_OPTION_LIST)
        return list_to_json(member);
    if (option->type == QUARRY_OPTION_PATH)
        return last_name(*(const char *const *)member);

    /* The typed form of a flag or a number is JSON already, and that of several needs brackets. */
    bool is_array = option->type == QUARRY_OPTION_NUMBERS;
    bool is_literal = option->type <= QUARRY_OPTION_NUMBERS;
    quarry_bytes text = {0};
    json_t *value = NULL;
    if (quarry_bytes_append(&text, "[", is_array, job) &&
        quarry_option_format(&text, option, def, job) &&
        quarry_bytes_append(&text, "]", is_array, job)) {
        const char *typed = (const char *)text.data;
        value = is_literal ? json_loads(typed, JSON_DECODE_ANY, NULL) : json_string(typed);
    }
    quarry_bytes_free(&text);
    return value;
}

static bool add_table(json_t *root, const quarry_option_group *group, quarry_job *job) {
    for (const quarry_option *option = group->table; option->name; option++) {
        if (quarry_option_is_auto(option, group->def))
            continue;
        if (json_object_set_new(root, option->name, value_to_json(option, group->def, job)) == 0)
            continue;
        if (job->status == QUARRY_OK)
            quarry_fail(job, QUARRY_BAD_OPTION, "--%s must be UTF-8 text", option->name);
        return false;
    }
    return true;
}

char *quarry_recipe_write(const quarry_option_group *groups, quarry_job *job) {
    json_t *root = json_pack("{s:i}", "version", QUARRY_RECIPE_VERSION);
    bool ok = root || quarry_fail_memory(job);
    for (; ok && groups->table; groups++)
        ok = add_table(root, groups, job);

    size_t size = ok ? json_dumpb(root, NULL, 0, NUMBER_DIGITS) : 0;
    char *text = ok ? quarry_alloc(size + 1, 1, job) : NULL;
    if (text)
        json_dumpb(root, text, size, NUMBER_DIGITS);
    json_decref(root);
    return text;
}
