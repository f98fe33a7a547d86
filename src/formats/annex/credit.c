#include "formats/annex/credit.h"

#include "formats/common/text_reader.h"

static const char *const keys[] = {"copyright", "title", "author", "license", "source"};

static json_t *entry_of(const json_t *asset, size_t key) {
    json_t *value = json_object_get(key == 0 ? asset : json_object_get(asset, "extras"), keys[key]);
    return json_string_length(value) > 0 ? value : NULL;
}

static bool enter(json_t **asset, size_t key, json_t *value, quarry_job *job) {
    json_t *member = key == 0 ? json_pack("{s:O}", keys[key], value)
                              : json_pack("{s:{s:O}}", "extras", keys[key], value);
    return quarry_json_merge(asset, member, job);
}

bool quarry_credit_of_asset(char **credit, const json_t *asset, quarry_job *job) {
    json_t *found = NULL;
    bool ok = true;
    for (size_t key = 0; ok && key < QUARRY_COUNT(keys); key++)
        ok = !entry_of(asset, key) || enter(&found, key, entry_of(asset, key), job);
    *credit = ok && found ? quarry_json_dump(found, job) : NULL;
    ok = ok && (!found || *credit);
    json_decref(found);
    return ok;
}

void quarry_take_credit_from_extras(json_t *extras) {
    for (size_t key = 1; key < QUARRY_COUNT(keys); key++) {
        if (json_is_string(json_object_get(extras, keys[key])))
            json_object_del(extras, keys[key]);
    }
}

bool quarry_credit_asset(json_t *asset, const char *credit, quarry_job *job) {
    return !credit || quarry_json_merge(&asset, json_loads(credit, JSON_ALLOW_NUL, NULL), job);
}

/* Gives the key and what is said, or false for a comment of another kind. */
static bool parse_comment(size_t *key, quarry_span *said, quarry_span comment) {
    quarry_text text = quarry_text_start(comment), whole = text;
    quarry_span word = quarry_text_word(&text);
    bool has_colon = word.size > 0 && word.data[word.size - 1] == ':';
    word.size -= has_colon;
    for (*key = 0; *key < QUARRY_COUNT(keys) && !quarry_word_is(word, keys[*key]);)
        ++*key;
    *said = quarry_text_rest(has_colon ? &text : &whole);
    return *key == 0 || (*key < QUARRY_COUNT(keys) && has_colon);
}

/* Converters name their input so, by a path of their user's. */
static bool is_local_source(size_t key, quarry_span said) {
    return strcmp(keys[key], "source") == 0 && !quarry_span_starts_with(said, "http");
}

bool quarry_is_credit_comment(const json_t *asset, quarry_span comment) {
    size_t key;
    quarry_span said;
    return parse_comment(&key, &said, comment) &&
           (!entry_of(asset, key) || is_local_source(key, said));
}

bool quarry_note_credit_comment(json_t **asset, quarry_span comment, quarry_job *job) {
    size_t key;
    quarry_span said;
    if (!parse_comment(&key, &said, comment) || entry_of(*asset, key) || is_local_source(key, said))
        return true;
    json_t *value = json_stringn((const char *)said.data, said.size);
    bool ok = !value || enter(asset, key, value, job);
    json_decref(value);
    return ok;
}

bool quarry_append_credit_comments(quarry_bytes *file, const char *mark, const char *credit,
                                   quarry_job *job) {
    json_t *asset = credit ? json_loads(credit, JSON_ALLOW_NUL, NULL) : NULL;
    bool ok = !credit || asset || quarry_fail_memory(job);
    for (size_t key = 0; ok && key < QUARRY_COUNT(keys); key++) {
        const char *said = json_string_value(entry_of(asset, key));
        ok = !said || (quarry_bytes_print(file, job, "%s %s: ", mark, keys[key]) &&
                       quarry_append_line(file, said, job));
    }
    json_decref(asset);
    return ok;
}

bool quarry_credit_from_text(char **credit, quarry_span text, quarry_job *job) {
    *credit = text.size > 0 ? quarry_alloc(text.size + 1, 1, job) : NULL;
    if (*credit)
        memcpy(*credit, text.data, text.size);
    return *credit || text.size == 0;
}

bool quarry_copy_credit(char **copy, const char *credit, quarry_job *job) {
    return quarry_credit_from_text(copy, quarry_span_of_text(credit ? credit : ""), job);
}
