/* A file that is written in full under a hidden name, and then takes its own in one step. */
#pragma once

#include "base/bytes.h"

typedef struct quarry_staged_file {
    char *path, *hidden_path;
    enum {
        QUARRY_STAGED,    /* the new bytes lie under the hidden name */
        QUARRY_EXCHANGED, /* they are in place, and the old ones lie under the hidden name */
        QUARRY_CREATED,   /* they are in place, where there was no file */
        QUARRY_REPLACED,  /* they are in place, on a file system that could not keep the old ones */
    } state;
} quarry_staged_file;

/* With `sweeps`, first removes what killed runs have left staged. Always release the file. */
bool quarry_stage_file(quarry_staged_file *staged, const char *path, quarry_span bytes, bool sweeps,
                       quarry_job *job);

/* Places all or none, and makes the folders above them. */
bool quarry_place_files(quarry_staged_file *files, size_t count, quarry_job *job);

void quarry_staged_file_release(quarry_staged_file *staged);

/* Fails if no file could be written at `path`. */
bool quarry_check_writable(const char *path, quarry_job *job);

typedef struct {
    const char *folder;
    int file, levels_made;
} quarry_folder_lock;

/* Makes the folder, and keeps other runs from committing there, if the file system has locks.
 * Unlocking removes the folders that were made, if they are still empty. */
quarry_folder_lock quarry_lock_folder(const char *folder);
void quarry_unlock_folder(quarry_folder_lock lock);
