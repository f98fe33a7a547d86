#include "formats/annex/comments.h"

#include "formats/common/text_reader.h"

enum {
    /* No header says more. A file that opens with more has had its data commented out. */
    MOST_COMMENT_BYTES = 1 << 20
};

static bool is_letter(uint8_t byte) {
    return ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || byte >= 0x80;
}

static bool is_digit(uint8_t byte) {
    return byte >= '0' && byte <= '9';
}

/* Takes the next run of letters off `rest`. It is empty at the end. */
static quarry_span next_word(quarry_span *rest) {
    size_t start = 0;
    while (start < rest->size && !is_letter(rest->data[start]))
        start++;
    size_t end = start;
    while (end < rest->size && is_letter(rest->data[end]))
        end++;
    quarry_span word = {rest->data + start, end - start};
    *rest = (quarry_span){rest->data + end, rest->size - end};
    return word;
}

static bool is_one_of(quarry_span word, const char *const *list) {
    while (*list && !quarry_word_is(word, *list))
        list++;
    return *list != NULL;
}

/* Such as "/home/ada", "~/scans", "C:\Users" or "\\server", but not "m/s" or a web address. */
static bool has_local_path(quarry_span said) {
    for (size_t i = 0; i + 1 < said.size; i++) {
        quarry_span rest = {said.data + i, said.size - i};
        uint8_t before = i > 0 ? said.data[i - 1] : ' ', next = rest.data[1];
        if (quarry_span_starts_with(rest, "file:/") ||
            (rest.data[0] == '\\' && (is_letter(next) || is_digit(next))) ||
            (rest.data[0] == '/' && is_letter(next) && !is_letter(before) && !is_digit(before) &&
             before != '/'))
            return true;
    }
    return false;
}

/* What a photograph's metadata would say too. */
static bool names_user_or_place(quarry_span said) {
    static const char *const anywhere[] = {"username",  "hostname",     "gps", "latitude",
                                           "longitude", "serialnumber", NULL};
    static const char *const labels[] = {"user", "owner",    "operator", "login",
                                         "host", "computer", "machine",  "serial",
                                         "lat",  "lon",      NULL};
    bool found = false;
    quarry_span word = next_word(&said);
    for (bool is_first = true; word.size > 0; word = next_word(&said), is_first = false) {
        bool is_label = is_first || (said.size > 0 && (*said.data == ':' || *said.data == '='));
        found |= is_one_of(word, anywhere) || (is_label && is_one_of(word, labels));
    }
    return found;
}

static bool is_local_path(const json_t *value) {
    return json_is_string(value) && has_local_path(quarry_span_of_text(json_string_value(value)));
}

void quarry_drop_private_extras(json_t *extras) {
    for (size_t i = json_array_size(extras); i-- > 0;) {
        quarry_drop_private_extras(json_array_get(extras, i));
        if (is_local_path(json_array_get(extras, i)))
            json_array_set_new(extras, i, json_null());
    }
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(extras, next, key, value) {
        quarry_drop_private_extras(value);
        if (is_local_path(value) || names_user_or_place(quarry_span_of_text(key)))
            json_object_del(extras, key);
    }
}

/* Such as "8 vertices, 12 faces", which an edit makes false, or a rule with no words or numbers. */
static bool is_tally(quarry_span said) {
    static const char *const words[] = {"vertices", "vertex",      "verts",  "faces",   "triangles",
                                        "polygons", "quads",       "points", "normals", "texture",
                                        "coords",   "coordinates", "uvs",    "number",  "of",
                                        "count",    "total",       NULL};
    bool has_words = false, has_digits = false;
    for (size_t i = 0; i < said.size; i++)
        has_digits |= is_digit(said.data[i]);
    for (quarry_span word; (word = next_word(&said)).size > 0; has_words = true) {
        if (!is_one_of(word, words))
            return false;
    }
    return has_words || !has_digits;
}

/* A writer puts these in itself. */
static bool is_writers_own(quarry_span said) {
    return quarry_span_starts_with(said, "Written by Quarry") ||
           quarry_word_is(next_word(&said), "TextureFile");
}

bool quarry_note_comment(quarry_bytes *comments, json_t **asset, const char *start,
                         quarry_span said, quarry_job *job) {
    said.size = strnlen((const char *)said.data, said.size);
    if (asset && quarry_is_credit_comment(*asset, said))
        return quarry_note_credit_comment(asset, said, job);
    if (comments->size > MOST_COMMENT_BYTES || has_local_path(said) || names_user_or_place(said) ||
        is_tally(said) || is_writers_own(said))
        return true;
    bool ok = quarry_bytes_append(comments, start, strlen(start), job) &&
              quarry_bytes_append(comments, said.data, said.size, job) &&
              quarry_bytes_extend(comments, 1, job);
    if (comments->size > MOST_COMMENT_BYTES)
        quarry_warn(job, "going on without the comments after the first megabyte");
    return ok;
}
