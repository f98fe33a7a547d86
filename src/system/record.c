#include "system/record.h"

#include "system/file.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define HEADING "# Quarry replaces these files only while they are as it wrote them.\n"

enum {
    MOST_RECORD_BYTES = 256 << 20,
    ESCAPE_LENGTH = 3,
};

typedef char escaped_name[ESCAPE_LENGTH * QUARRY_NAME_SIZE];

static void escape(escaped_name out, const char *name) {
    for (; *name; name++) {
        if ((uint8_t)*name <= ' ' || strchr("%#", *name))
            out += snprintf(out, ESCAPE_LENGTH + 1, "%%%02X", (uint8_t)*name);
        else
            *out++ = *name;
    }
    *out = '\0';
}

/* Returns what follows the word's blank, or NULL. */
static const char *unescape(char name[QUARRY_NAME_SIZE], const char *word) {
    size_t length = strcspn(word, " \n");
    if (word[length] != ' ')
        return NULL;
    size_t size = 0;
    for (size_t i = 0; i < length && size + 1 < QUARRY_NAME_SIZE; i++) {
        name[size++] = word[i];
        if (word[i] == '%' && i + ESCAPE_LENGTH <= length) {
            name[size - 1] = (char)strtol((char[]){word[i + 1], word[i + 2], '\0'}, NULL, 16);
            i += ESCAPE_LENGTH - 1;
        }
    }
    name[size] = '\0';
    return word + length + 1;
}

/* A record may come with a stranger's folder, so a name that leads out of it is no entry. */
static bool parse(quarry_record_entry *entry, const char *line) {
    if (line[0] == '#' || !(line = unescape(entry->name, line)) ||
        !(line = unescape(entry->set, line)) || strpbrk(entry->name, "/\\"))
        return false;
    char *end;
    entry->digest = strtoull(line, &end, 16);
    entry->source = strtoull(end, NULL, 16);
    return true;
}

static size_t line_after(const quarry_bytes *record, size_t place) {
    const uint8_t *end = memchr(record->data + place, '\n', record->size - place);
    return end ? (size_t)(end - record->data) + 1 : record->size;
}

/* Finds the name's line, or else where it belongs. */
static bool locate(size_t *place, const quarry_bytes *record, const char *name) {
    escaped_name word;
    escape(word, name);
    size_t length = strlen(word);
    for (*place = 0; *place < record->size; *place = line_after(record, *place)) {
        const char *line = (const char *)record->data + *place;
        int order = line[0] == '#' ? -1 : strncmp(line, word, length);
        if (order >= 0)
            return order == 0 && line[length] == ' ';
    }
    return false;
}

bool quarry_record_read(quarry_bytes *record, const char *folder, quarry_job *job) {
    *record = (quarry_bytes){0};
    char *path = quarry_path_join(folder, QUARRY_RECORD_NAME, job);
    bool ok = path && quarry_file_peek(record, path, MOST_RECORD_BYTES, job);
    quarry_free(path);
    return ok;
}

bool quarry_record_find(quarry_record_entry *entry, const quarry_bytes *record, const char *name) {
    size_t place;
    return strlen(name) < QUARRY_NAME_SIZE && locate(&place, record, name) &&
           parse(entry, (const char *)record->data + place);
}

bool quarry_record_next_in_set(quarry_record_entry *entry, size_t *place,
                               const quarry_bytes *record, const char *set) {
    while (*place < record->size) {
        const char *line = (const char *)record->data + *place;
        *place = line_after(record, *place);
        if (parse(entry, line) && strcmp(entry->set, set) == 0)
            return true;
    }
    return false;
}

void quarry_record_remove(quarry_bytes *record, const char *name) {
    size_t place;
    if (strlen(name) >= QUARRY_NAME_SIZE || !locate(&place, record, name))
        return;
    size_t end = line_after(record, place);
    memmove(record->data + place, record->data + end, record->size - end + 1);
    record->size -= end - place;
}

bool quarry_record_put(quarry_bytes *record, const quarry_record_entry *entry, quarry_job *job) {
    if (record->size == 0 && !quarry_bytes_print(record, job, HEADING))
        return false;
    quarry_record_remove(record, entry->name);
    size_t place;
    locate(&place, record, entry->name);

    escaped_name name, set;
    escape(name, entry->name);
    escape(set, entry->set);
    quarry_bytes line = {0};
    size_t rest = record->size - place;
    bool ok = quarry_bytes_print(&line, job, "%s %s %016" PRIx64 " %" PRIx64 "\n", name, set,
                                 entry->digest, entry->source) &&
              quarry_bytes_extend(record, line.size, job);
    if (ok) {
        memmove(record->data + place + line.size, record->data + place, rest);
        memcpy(record->data + place, line.data, line.size);
    }
    quarry_bytes_free(&line);
    return ok;
}
