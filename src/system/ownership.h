/* Whose a file is, for deciding whether it may be replaced or removed. */
#pragma once

#include "system/record.h"

typedef enum {
    QUARRY_FILE_ABSENT,
    QUARRY_FILE_OURS, /* Quarry wrote it, and nobody has edited it */
    QUARRY_FILE_EDITED,
    QUARRY_FILE_FOREIGN,
    QUARRY_FILE_INPUT, /* this run has read it */
} quarry_file_owner;

typedef struct {
    quarry_file_owner owner;
    quarry_record_entry entry; /* the digest is of the file as it is now */
} quarry_ownership;

/* These fail only for lack of memory. */
bool quarry_find_owner(quarry_ownership *file, const char *path, quarry_job *job);

/* Whether `path` and the files of its set were made from `source`, and are all as they were. */
bool quarry_is_up_to_date(bool *up_to_date, const char *path, uint64_t source, quarry_job *job);

/* Before long work: fails if a file that was last written together with `path` has been edited. */
bool quarry_check_set_unedited(const char *path, quarry_job *job);

/* Fails unless the file may be replaced. `is_named` says that the user asked for it by name. */
bool quarry_check_replaceable(const quarry_ownership *file, const char *path, bool is_named,
                              quarry_job *job);
