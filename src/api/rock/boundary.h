/* Where a caller's structs meet the library's. The caller may have been compiled with an older
 * header, whose structs are shorter, or with a newer one. Each starts with its size. */
#pragma once

#include "base/memory.h"

/* Copies what fits of a struct of `own_size` bytes to the caller's of `size`. Members that this
 * release lacks are zero. */
void quarry_give_struct(void *theirs, size_t size, const void *ours, size_t own_size);

/* Copies the caller's struct, unless it is NULL, over the first part of ours. Fails if it was never
 * initialised, or uses a member that this release lacks. */
bool quarry_take_struct(void *ours, size_t own_size, const void *theirs, const char *name,
                        quarry_job *job);

/* Starts a public call: clears the last outcome, and fails if the thing `name` is NULL. */
bool quarry_begin(const void *needed, const char *name, quarry_job *job);

/* Returns `made` if `ok`, and otherwise frees that block alone and returns NULL. */
void *quarry_keep_if(bool ok, void *made);
