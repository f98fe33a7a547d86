#include "system/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MEGABYTE (1U << 20)

static bool fail_to_read(const char *path, quarry_job *job) {
    if (errno == ENOENT)
        return quarry_fail(job, QUARRY_IO_ERROR, "%s: no such file; check the path", path);
    return quarry_fail(job, QUARRY_IO_ERROR, "%s: can't be read: %s", path, strerror(errno));
}

bool quarry_check_file_size(uint64_t size, const char *path, quarry_size_limit limit,
                            quarry_job *job) {
    if (size <= limit.bytes)
        return true;
    bool is_small = limit.bytes < MEGABYTE;
    uint64_t unit = is_small ? 1 : MEGABYTE;
    const char *units = is_small ? "bytes" : "MB";
    return quarry_fail(job, QUARRY_TOO_LARGE,
                       "%s: its %ju %s are past the limit of %ju %s for %s; use a smaller one",
                       path, (uintmax_t)((size - 1) / unit + 1), units,
                       (uintmax_t)(limit.bytes / unit), units, limit.kind);
}

static bool check_readable(const struct stat *status, const char *path, quarry_size_limit limit,
                           quarry_job *job) {
    if (S_ISDIR(status->st_mode))
        return quarry_fail(job, QUARRY_IO_ERROR, "%s: is a folder; name a file in it", path);
    if (!S_ISREG(status->st_mode))
        return quarry_fail(job, QUARRY_IO_ERROR,
                           "%s: is a pipe or a device; save the data to a file first", path);
    if (status->st_size == 0)
        return quarry_fail(job, QUARRY_BAD_FILE,
                           "%s: the file is empty; export or download it again", path);
    return quarry_check_file_size((uint64_t)status->st_size, path, limit, job);
}

static bool read_all(quarry_bytes *bytes, int file, const char *path, quarry_size_limit limit,
                     size_t wanted, quarry_job *job) {
    struct stat status;
    if (fstat(file, &status) != 0)
        return fail_to_read(path, job);
    if (!check_readable(&status, path, limit, job))
        return false;

    size_t size = (size_t)status.st_size < wanted ? (size_t)status.st_size : wanted;
    if (!quarry_reserve(&bytes->data, &bytes->capacity, size + 1, 1, job))
        return false;
    while (bytes->size < size) {
        ssize_t count = read(file, bytes->data + bytes->size, size - bytes->size);
        if (count == 0)
            break;
        if (count > 0)
            bytes->size += (size_t)count;
        else if (errno != EINTR)
            return fail_to_read(path, job);
    }
    bytes->data[bytes->size] = 0;
    return true;
}

static bool open_and_read(quarry_bytes *bytes, const char *path, quarry_size_limit limit,
                          size_t wanted, quarry_job *job) {
    *bytes = (quarry_bytes){0};
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return fail_to_read(path, job);
    bool ok = read_all(bytes, file, path, limit, wanted, job);
    close(file);
    ok = ok && quarry_log_input(path, job);
    if (ok && job->file_log && job->file_log->read_digest)
        job->file_log->read_digest =
            quarry_digest(job->file_log->read_digest, bytes->data, bytes->size + 1);
    if (!ok)
        quarry_bytes_free(bytes);
    return ok;
}

bool quarry_file_read(quarry_bytes *bytes, const char *path, quarry_size_limit limit,
                      quarry_job *job) {
    return open_and_read(bytes, path, limit, limit.bytes, job);
}

bool quarry_file_read_start(quarry_bytes *bytes, const char *path, size_t size, quarry_job *job) {
    return open_and_read(bytes, path, QUARRY_ANY_SIZE, size, job);
}

bool quarry_file_peek(quarry_bytes *bytes, const char *path, size_t limit, quarry_job *job) {
    quarry_job aside = quarry_default_job();
    quarry_file_read(bytes, path, (quarry_size_limit){limit, "an output"}, &aside);
    return aside.status != QUARRY_NO_MEMORY || quarry_fail_memory(job);
}
