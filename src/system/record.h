/* A folder's record of the files that Quarry wrote in it: a hidden text file with a line for each,
 * "NAME SET DIGEST SOURCE". It holds bare names and no paths. */
#pragma once

#include "base/bytes.h"

#define QUARRY_RECORD_NAME ".quarry-files"

enum {
    QUARRY_NAME_SIZE = 1024
};

typedef struct {
    char name[QUARRY_NAME_SIZE];
    char set[QUARRY_NAME_SIZE]; /* shared by the files that were written together; may be empty */
    uint64_t digest;            /* of the bytes that were written */
    uint64_t source;            /* of the inputs and options that made them, or 0 */
} quarry_record_entry;

/* `record` is empty if the folder has none. */
bool quarry_record_read(quarry_bytes *record, const char *folder, quarry_job *job);

bool quarry_record_find(quarry_record_entry *entry, const quarry_bytes *record, const char *name);

/* Steps through the entries of a set. `place` starts at 0. */
bool quarry_record_next_in_set(quarry_record_entry *entry, size_t *place,
                               const quarry_bytes *record, const char *set);

/* Replaces the entry of that name. Entries stay sorted, so the order of writing leaves no trace. */
bool quarry_record_put(quarry_bytes *record, const quarry_record_entry *entry, quarry_job *job);
void quarry_record_remove(quarry_bytes *record, const char *name);
