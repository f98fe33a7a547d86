#include "system/staged_file.h"

#include "system/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* A staged file is named by this, its process and a serial number. */
#define STAGED_PREFIX ".quarry-part-"

static bool fail_to_write(const char *path, quarry_job *job) {
    bool full = errno == ENOSPC || errno == EDQUOT;
    return quarry_fail(job, QUARRY_IO_ERROR, "%s: can't be written: %s; %s", path, strerror(errno),
                       full ? "free some space" : "choose another place");
}

/* The nearest folder above `path` that exists, if files can be made in it. */
static char *writable_ancestor(const char *path, quarry_job *job) {
    char *folder = quarry_path_folder(path, job);
    while (folder && access(folder, F_OK) != 0 && errno == ENOENT && strcmp(folder, ".") != 0) {
        char *parent = quarry_path_folder(folder, job);
        quarry_free(folder);
        folder = parent;
    }
    if (!folder)
        return NULL;
    if (quarry_is_file(folder))
        errno = ENOTDIR;
    else if (access(folder, W_OK | X_OK) == 0)
        return folder;
    fail_to_write(path, job);
    quarry_free(folder);
    return NULL;
}

static bool check_place(const char *path, quarry_job *job) {
    if (path[0] == '\0')
        return quarry_fail(job, QUARRY_BAD_OPTION, "the output's name is empty");
    char *folder = writable_ancestor(path, job);
    quarry_free(folder);
    return folder != NULL;
}

bool quarry_check_writable(const char *path, quarry_job *job) {
    if (quarry_means_folder(path))
        return quarry_fail(job, QUARRY_IO_ERROR, "%s: is a folder; give a file's name", path);
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        return quarry_fail(job, QUARRY_IO_ERROR, "%s: is a pipe or a device; give a file's name",
                           path);
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return fail_to_write(path, job);
    return check_place(path, job);
}

bool quarry_check_output_folder(const char *path, quarry_job *job) {
    if (quarry_is_folder(path))
        return access(path, W_OK | X_OK) == 0 || fail_to_write(path, job);
    if (access(path, F_OK) == 0 || errno == ENOTDIR)
        return quarry_fail(job, QUARRY_IO_ERROR,
                           "%s: a file is in the folder's way; choose another name", path);
    return check_place(path, job);
}

/* Removes what runs that were killed have left staged in the folder. */
static void sweep(const char *folder) {
    DIR *stream = opendir(folder);
    if (!stream)
        return;
    for (const struct dirent *entry; (entry = readdir(stream));) {
        if (strncmp(entry->d_name, STAGED_PREFIX, strlen(STAGED_PREFIX)) != 0)
            continue;
        long process = strtol(entry->d_name + strlen(STAGED_PREFIX), NULL, 10);
        if (process > 0 && process <= INT_MAX && getpgid((pid_t)process) < 0 && errno == ESRCH)
            unlinkat(dirfd(stream), entry->d_name, 0);
    }
    closedir(stream);
}

/* Lies in a folder that exists already, so that a failed run leaves no empty folders. */
static char *make_hidden_path(const char *path, bool sweeps, quarry_job *job) {
    static atomic_uint serial;
    char *folder = writable_ancestor(path, job);
    if (!folder)
        return NULL;
    if (sweeps)
        sweep(folder);
    char *hidden_path = NULL;
    do {
        char name[NAME_MAX];
        snprintf(name, sizeof name, STAGED_PREFIX "%ld-%u", (long)getpid(), serial++);
        quarry_free(hidden_path);
        hidden_path = quarry_path_join(folder, name, job);
    } while (hidden_path && access(hidden_path, F_OK) == 0);
    quarry_free(folder);
    return hidden_path;
}

static bool write_all(int file, const uint8_t *data, size_t size) {
    while (size > 0) {
        ssize_t count = write(file, data, size);
        if (count < 0 && errno != EINTR)
            return false;
        if (count > 0) {
            data += count;
            size -= (size_t)count;
        }
    }
    return true;
}

static bool write_hidden(const quarry_staged_file *staged, const void *data, size_t size,
                         quarry_job *job) {
    int file = open(staged->hidden_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    if (file < 0)
        return fail_to_write(staged->path, job);
    struct stat previous;
    bool replaces = stat(staged->path, &previous) == 0;
    if (replaces)
        fchmod(file, previous.st_mode & ACCESSPERMS);

    /* Old bytes are given up only for new ones that have reached the disk. */
    bool ok = write_all(file, data, size) && (!replaces || fdatasync(file) == 0);
    if (!ok)
        fail_to_write(staged->path, job);
    if (close(file) != 0 && ok)
        ok = fail_to_write(staged->path, job);
    if (!ok)
        unlink(staged->hidden_path);
    return ok;
}

bool quarry_stage_file(quarry_staged_file *staged, const char *path, quarry_span bytes, bool sweeps,
                       quarry_job *job) {
    *staged = (quarry_staged_file){.path = quarry_duplicate(path, strlen(path) + 1, 1, job)};
    staged->hidden_path = staged->path ? make_hidden_path(path, sweeps, job) : NULL;
    return staged->hidden_path && write_hidden(staged, bytes.data, bytes.size, job);
}

static bool make_folders_above(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool made = quarry_is_folder(path) || mkdir(path, ACCESSPERMS) == 0 || errno == EEXIST;
        *slash = '/';
        if (!made)
            return false;
    }
    return true;
}

static bool exchange(const quarry_staged_file *staged) {
    return renameat2(AT_FDCWD, staged->hidden_path, AT_FDCWD, staged->path, RENAME_EXCHANGE) == 0;
}

static bool place(quarry_staged_file *staged) {
    bool exists = quarry_is_file(staged->path);
    if (exists && exchange(staged))
        staged->state = QUARRY_EXCHANGED;
    else if (make_folders_above(staged->path) && rename(staged->hidden_path, staged->path) == 0)
        staged->state = exists ? QUARRY_REPLACED : QUARRY_CREATED;
    return staged->state != QUARRY_STAGED;
}

static void take_back(const quarry_staged_file *staged) {
    if (staged->state == QUARRY_EXCHANGED)
        exchange(staged);
    else if (staged->state == QUARRY_CREATED)
        unlink(staged->path);
}

bool quarry_place_files(quarry_staged_file *files, size_t count, quarry_job *job) {
    /* The renames take microseconds, and a signal waits for the last of them. */
    sigset_t all_signals;
    sigset_t callers_signals;
    sigfillset(&all_signals);
    pthread_sigmask(SIG_BLOCK, &all_signals, &callers_signals);

    size_t placed = 0;
    while (placed < count && place(&files[placed]))
        placed++;
    bool ok = placed == count || fail_to_write(files[placed].path, job);
    while (!ok && placed > 0)
        take_back(&files[--placed]);
    for (size_t i = 0; i < count; i++)
        unlink(files[i].hidden_path);

    pthread_sigmask(SIG_SETMASK, &callers_signals, NULL);
    return ok;
}

void quarry_staged_file_release(quarry_staged_file *staged) {
    if (staged->hidden_path)
        unlink(staged->hidden_path);
    quarry_free(staged->hidden_path);
    quarry_free(staged->path);
    *staged = (quarry_staged_file){0};
}

quarry_folder_lock quarry_lock_folder(const char *folder) {
    quarry_folder_lock lock = {.folder = folder};
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s", folder);
    for (char *slash = path; slash && !quarry_is_folder(path); lock.levels_made++) {
        if ((slash = strrchr(path, '/')))
            *slash = '\0';
    }
    snprintf(path, sizeof path, "%s/", folder);
    make_folders_above(path);
    lock.file = open(folder, O_RDONLY | O_CLOEXEC);
    if (lock.file >= 0)
        flock(lock.file, LOCK_EX);
    return lock;
}

void quarry_unlock_folder(quarry_folder_lock lock) {
    if (lock.file >= 0)
        close(lock.file);
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s", lock.folder);
    for (char *slash; lock.levels_made-- > 0 && rmdir(path) == 0 && (slash = strrchr(path, '/'));)
        *slash = '\0';
}
