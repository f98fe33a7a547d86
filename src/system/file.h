/* Whole files, read and written. Every failure's message begins with the path. */
#pragma once

#include "base/bytes.h"
#include "system/file_log.h"
#include "system/path.h"

typedef struct {
    size_t bytes;
    const char *kind; /* what it is the limit for, such as "a recipe" */
} quarry_size_limit;

#define QUARRY_ANY_SIZE ((quarry_size_limit){SIZE_MAX - 1, "any file"})

/* Fails with the limit's name. */
bool quarry_check_file_size(uint64_t size, const char *path, quarry_size_limit limit,
                            quarry_job *job);

/* Fills `bytes`, which is {0} after a failure. Refuses, before reading it, an empty file, one past
 * the limit, and anything but a regular file. */
bool quarry_file_read(quarry_bytes *bytes, const char *path, quarry_size_limit limit,
                      quarry_job *job);

/* The same for no more than the first `size` bytes, of a file of any length. */
bool quarry_file_read_start(quarry_bytes *bytes, const char *path, size_t size, quarry_job *job);

/* Looks at an earlier output, which does not make it an input. `bytes` is empty if the file is
 * absent or can't be read: only lack of memory is a failure. */
bool quarry_file_peek(quarry_bytes *bytes, const char *path, size_t limit, quarry_job *job);

/* No call below replaces a file that the run has read. Unless the user named it, or the job has
 * `force`, none replaces a file that Quarry did not write or that was edited since. */

/* The file appears whole or not at all. Missing folders above it are made. */
bool quarry_file_write(const char *path, const void *data, size_t size, quarry_job *job);

/* Files of one folder that appear together, such as a site. Each is written in full under a hidden
 * name, and nothing that was there changes before the commit. Always release it. */
typedef struct {
    /* The commit removes what an earlier run wrote under this name and this one did not. Left
     * NULL, it becomes the name of the main file. The rest starts as 0. */
    const char *set;
    struct quarry_staged_file *files;
    struct quarry_output_facts *facts;
    size_t count, capacity, facts_capacity;
    quarry_bytes retired; /* paths, each ending in a zero */
} quarry_outputs;

/* Adds the main file. It counts as named if -o gave this path, or if a program calls. */
bool quarry_outputs_add(quarry_outputs *outputs, const char *path, const void *data, size_t size,
                        quarry_job *job);
/* Adds a companion: a file whose name Quarry chose. */
bool quarry_outputs_add_in(quarry_outputs *outputs, const char *folder, const char *name,
                           const void *data, size_t size, quarry_job *job);

/* Has the commit remove a companion that the record may not know of, if Quarry wrote it, nobody
 * edited it, and it was not added. */
bool quarry_outputs_retire(quarry_outputs *outputs, const char *folder, const char *name,
                           quarry_job *job);

/* Gives the files their names, in the order of adding, and records them. If one can't be placed,
 * those before it are taken back. */
bool quarry_outputs_commit(quarry_outputs *outputs, quarry_job *job);

/* Discards what was not committed. */
void quarry_outputs_release(quarry_outputs *outputs);

/* Call these before long work. They make nothing, and fail if `path` could not be written. */
bool quarry_check_output_file(const char *path, quarry_job *job);
bool quarry_check_output_folder(const char *path, quarry_job *job);

/* Fails if both are one file or folder, by whatever names. `input` may be NULL. */
bool quarry_check_not_input(const char *output, const char *input, quarry_job *job);
