#include "system/file_log.h"

#include <sys/stat.h>

/* Some file systems give no true inode numbers, so the size and date must agree too. */
typedef struct quarry_file_identity {
    uint64_t device, inode, size, modified;
} identity;

static bool identify(identity *file, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    *file = (identity){status.st_dev, status.st_ino, status.st_size, status.st_mtime};
    return true;
}

bool quarry_is_same_file(const char *path, const char *other) {
    identity first, second;
    return identify(&first, path) && identify(&second, other) &&
           memcmp(&first, &second, sizeof first) == 0;
}

bool quarry_is_logged_input(const char *path, const quarry_job *job) {
    const quarry_file_log *log = job->file_log;
    identity file;
    if (!log || !identify(&file, path))
        return false;
    for (size_t i = 0; i < log->input_count; i++) {
        if (memcmp(&log->inputs[i], &file, sizeof file) == 0)
            return true;
    }
    return false;
}

bool quarry_log_input(const char *path, quarry_job *job) {
    quarry_file_log *log = job->file_log;
    identity file;
    if (!log || !identify(&file, path))
        return true;
    if (!quarry_reserve(&log->inputs, &log->input_capacity, log->input_count + 1, sizeof file, job))
        return false;
    log->inputs[log->input_count++] = file;
    return true;
}

void quarry_file_log_release(quarry_file_log *log) {
    quarry_free(log->inputs);
    *log = (quarry_file_log){0};
}
