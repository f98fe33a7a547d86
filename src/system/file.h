/* Whole files, read and written. Every failure's message begins with the path. */
#pragma once

#include "base/bytes.h"
#include "system/path.h"

/* Fills `bytes`, which is {0} after a failure. Refuses an empty file, one of more than `limit`
 * bytes, and anything but a regular file. */
bool quarry_file_read(quarry_bytes *bytes, const char *path, size_t limit, quarry_job *job);

/* The same for no more than the first `size` bytes, of a file of any length. */
bool quarry_file_read_start(quarry_bytes *bytes, const char *path, size_t size, quarry_job *job);

/* The file appears whole or not at all. Missing folders above it are made. */
bool quarry_file_write(const char *path, const void *data, size_t size, quarry_job *job);

/* Files that appear together, such as a site. Each is written in full under a hidden name, and
 * nothing that was there changes before the commit. Starts as {0}; always release it. */
typedef struct {
    struct quarry_staged_file *files;
    size_t count, capacity;
} quarry_outputs;

bool quarry_outputs_add(quarry_outputs *outputs, const char *path, const void *data, size_t size,
                        quarry_job *job);
/* The same for `folder`/`name`. */
bool quarry_outputs_add_in(quarry_outputs *outputs, const char *folder, const char *name,
                           const void *data, size_t size, quarry_job *job);

/* Gives the files their names, in the order of adding, and touches no other file. If one can't be
 * placed, those before it are taken back. */
bool quarry_outputs_commit(quarry_outputs *outputs, quarry_job *job);

/* Discards what was not committed. */
void quarry_outputs_release(quarry_outputs *outputs);

/* Call these before long work. They make nothing, and fail if `path` could not be written. */
bool quarry_check_output_file(const char *path, quarry_job *job);
bool quarry_check_output_folder(const char *path, quarry_job *job);

/* Fails if both are one file or folder, by whatever names. `input` may be NULL. */
bool quarry_check_not_input(const char *output, const char *input, quarry_job *job);
