/* POSIX's calls on paths, in place of those of Emscripten's C library. Reading, writing and closing
 * need nothing here, because that library makes WASI's calls for them. */
#include "base/host_call.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Doubles, which JavaScript writes most simply. A Windows file's number needs both halves. */
typedef struct {
    double mode, size, seconds, nanoseconds, device, number_low, number_high;
} host_status;

QUARRY_HOST_CALL(open) int host_open(const char *path, int flags, int mode);
QUARRY_HOST_CALL(stat) int host_stat(const char *path, bool follows_links, host_status *status);
QUARRY_HOST_CALL(fstat) int host_fstat(int file, host_status *status);
QUARRY_HOST_CALL(fchmod) int host_fchmod(int file, int mode);
QUARRY_HOST_CALL(lock) int host_lock(int file);
QUARRY_HOST_CALL(access) int host_access(const char *path, int mode);
QUARRY_HOST_CALL(mkdir) int host_mkdir(const char *path);
QUARRY_HOST_CALL(rmdir) int host_rmdir(const char *path);
QUARRY_HOST_CALL(unlink) int host_unlink(const char *path);
QUARRY_HOST_CALL(rename) int host_rename(const char *from, const char *to);
QUARRY_HOST_CALL(exchange) int host_exchange(const char *first, const char *second);
/* These three return the length of the whole text, and copy what fits. */
QUARRY_HOST_CALL(realpath) int host_realpath(const char *path, char *text, size_t size);
QUARRY_HOST_CALL(readlink) int host_readlink(const char *path, char *text, size_t size);
QUARRY_HOST_CALL(list) int host_list(const char *folder, char *names, size_t size);

static int checked(int result) {
    if (result >= 0)
        return result;
    errno = -result;
    return -1;
}

int open(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    int mode = flags & O_CREAT ? va_arg(arguments, int) : 0;
    va_end(arguments);
    return checked(host_open(path, flags, mode));
}

FILE *fopen(const char *restrict path, const char *restrict mode) {
    int flags = mode[0] == 'r' ? O_RDONLY : O_WRONLY | O_CREAT | O_TRUNC;
    int file = open(path, flags, 0666);
    FILE *stream = file < 0 ? NULL : fdopen(file, mode);
    if (!stream && file >= 0)
        close(file);
    return stream;
}

static int translate(int result, const host_status *from, struct stat *to) {
    /* ino_t may have 32 bits, so the high half of the number goes to tell devices apart. */
    *to = (struct stat){
        .st_mode = (mode_t)from->mode,
        .st_size = (off_t)from->size,
        .st_mtim = {(time_t)from->seconds, (long)from->nanoseconds},
        .st_dev = (dev_t)from->device ^ (dev_t)from->number_high * 0x9e3779b1U,
        .st_ino = (ino_t)from->number_low,
    };
    return checked(result);
}

int stat(const char *restrict path, struct stat *restrict status) {
    host_status found = {0};
    return translate(host_stat(path, true, &found), &found, status);
}

int lstat(const char *restrict path, struct stat *restrict status) {
    host_status found = {0};
    return translate(host_stat(path, false, &found), &found, status);
}

int fstat(int file, struct stat *status) {
    host_status found = {0};
    return translate(host_fstat(file, &found), &found, status);
}

int fchmod(int file, mode_t mode) {
    return checked(host_fchmod(file, (int)mode));
}

/* Always exclusive, until the file is closed. The C library has a stub that is always linked. */
int __wrap_flock(int file, int operation) {
    (void)operation;
    return checked(host_lock(file));
}

int fdatasync(int file) {
    return fsync(file);
}

int access(const char *path, int mode) {
    return checked(host_access(path, mode));
}

int mkdir(const char *path, mode_t mode) {
    (void)mode;
    return checked(host_mkdir(path));
}

int rmdir(const char *path) {
    return checked(host_rmdir(path));
}

int unlink(const char *path) {
    return checked(host_unlink(path));
}

int rename(const char *from, const char *to) {
    return checked(host_rename(from, to));
}

int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags) {
    bool is_exchange = from_folder == AT_FDCWD && to_folder == AT_FDCWD && flags == RENAME_EXCHANGE;
    return checked(is_exchange ? host_exchange(from, to) : -EINVAL);
}

char *realpath(const char *restrict path, char *restrict resolved) {
    char text[PATH_MAX];
    int length = host_realpath(path, text, sizeof text);
    if (checked(length >= PATH_MAX ? -ENAMETOOLONG : length) < 0)
        return NULL;
    text[length] = '\0';
    return resolved ? memcpy(resolved, text, length + 1) : strdup(text);
}

ssize_t readlink(const char *restrict path, char *restrict target, size_t size) {
    int length = checked(host_readlink(path, target, size));
    return length > (ssize_t)size ? (ssize_t)size : length;
}

/* A folder's names as they were when it was opened, each ended by a zero. */
typedef struct {
    char folder[PATH_MAX];
    struct dirent entry;
    int size, next;
    char names[];
} listing;

DIR *opendir(const char *folder) {
    for (int room = 1 << 12;;) {
        listing *list = malloc(sizeof *list + room);
        int size = list ? checked(host_list(folder, list->names, room)) : -1;
        if (size >= 0 && size <= room) {
            *list = (listing){.size = size};
            snprintf(list->folder, sizeof list->folder, "%s", folder);
            return (DIR *)list;
        }
        free(list);
        if (size < 0)
            return NULL;
        room = size;
    }
}

struct dirent *readdir(DIR *stream) {
    listing *list = (listing *)stream;
    if (list->next == list->size)
        return NULL;
    const char *name = list->names + list->next;
    list->next += (int)strlen(name) + 1;
    snprintf(list->entry.d_name, sizeof list->entry.d_name, "%s", name);
    return &list->entry;
}

/* Of use to unlinkat alone. */
int dirfd(DIR *stream) {
    return (int)(intptr_t)stream;
}

int unlinkat(int folder, const char *name, int flags) {
    (void)flags;
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", ((const listing *)(intptr_t)folder)->folder, name);
    return unlink(path);
}

int closedir(DIR *stream) {
    free(stream);
    return 0;
}
