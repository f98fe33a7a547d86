/* Paths and folders. A `char *` result is for quarry_free, and NULL on failure. */
#pragma once

#include "base/memory.h"

/* The part after the last slash, and the part of that from its last dot ("" if it has none). */
const char *quarry_path_name(const char *path);
const char *quarry_path_extension(const char *path);

/* On Windows, makes each backslash a slash, which is all that the other calls know. */
void quarry_path_from_user(char *path);

bool quarry_path_is_absolute(const char *path);

/* An absolute `name` is returned as it is. */
char *quarry_path_join(const char *folder, const char *name, quarry_job *job);

/* The folder that holds `path`: "." for a bare name. */
char *quarry_path_folder(const char *path, quarry_job *job);

/* A folder's own name, also where `path` ends in a slash, "." or "..". It need not exist yet. */
char *quarry_folder_name(const char *path, quarry_job *job);

/* `path` with `ending` in place of its extension. */
char *quarry_path_with_ending(const char *path, const char *ending, quarry_job *job);

/* Both follow links. */
bool quarry_is_file(const char *path);
bool quarry_is_folder(const char *path);

/* Whether an output is meant as a folder: it ends in a slash, or is one already. */
bool quarry_means_folder(const char *path);

/* Whether `path` exists and, with every link followed, lies in or below `folder`. */
bool quarry_path_is_inside(const char *path, const char *folder);
/* The same, with no hidden name on the way down from `folder`. */
bool quarry_path_is_visible_inside(const char *path, const char *folder);

/* The names in a folder, without hidden ones, in the order of their bytes. */
typedef struct {
    char **names;
    size_t count, capacity;
} quarry_listing;

bool quarry_list_folder(quarry_listing *listing, const char *folder, quarry_job *job);
void quarry_listing_release(quarry_listing *listing);
