/* The files in a folder or a zip, read alike. Nothing is unpacked to disk. */
#pragma once

#include "system/file.h"

enum {
    QUARRY_MOST_ARCHIVE_FILES = 10000,
    QUARRY_MOST_ARCHIVE_DEPTH = 2, /* of the folders that are searched below the given one */
};

typedef struct {
    char *path; /* the archive's path, a slash and the file's name within it */
    uint64_t size, zip_index;
} quarry_archive_file;

/* Starts as {0}; always release it. */
typedef struct {
    quarry_archive_file *files;
    size_t count, capacity;
    struct zip *zip;
} quarry_archive;

bool quarry_archive_open(quarry_archive *archive, const char *path, quarry_job *job);

/* Fills the empty `bytes`, unless the file unpacks to more than `limit`. */
bool quarry_archive_read(quarry_bytes *bytes, const quarry_archive *archive,
                         const quarry_archive_file *file, quarry_size_limit limit, quarry_job *job);

void quarry_archive_release(quarry_archive *archive);
