#include "system/path.h"

#include "base/bytes.h"
#include "base/text.h"
#include "system/process.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *quarry_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *quarry_path_extension(const char *path) {
    const char *name = quarry_path_name(path);
    const char *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

void quarry_path_from_user(char *path) {
    for (; quarry_is_windows() && (path = strchr(path, '\\'));)
        *path = '/';
}

bool quarry_path_is_absolute(const char *path) {
    return path[0] == '/' || (path[0] && path[1] == ':' && quarry_is_windows());
}

static char *concatenate(const char *start, size_t start_length, const char *middle,
                         const char *end, quarry_job *job) {
    quarry_bytes text = {0};
    quarry_bytes_print(&text, job, "%.*s%s%s", (int)start_length, start, middle, end);
    return (char *)text.data;
}

char *quarry_path_join(const char *folder, const char *name, quarry_job *job) {
    if (quarry_path_is_absolute(name) || folder[0] == '\0' || strcmp(folder, ".") == 0)
        return concatenate("", 0, "", name, job);
    const char *slash = quarry_ends_with(folder, "/") ? "" : "/";
    return concatenate(folder, strlen(folder), slash, name, job);
}

char *quarry_path_folder(const char *path, quarry_job *job) {
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    while (length > 0 && path[length - 1] != '/')
        length--;
    while (length > 1 && path[length - 1] == '/')
        length--;
    return concatenate(path, length, "", length == 0 ? "." : "", job);
}

char *quarry_path_with_ending(const char *path, const char *ending, quarry_job *job) {
    return concatenate(path, (size_t)(quarry_path_extension(path) - path), "", ending, job);
}

bool quarry_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool quarry_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool quarry_means_folder(const char *path) {
    return quarry_ends_with(path, "/") || quarry_is_folder(path);
}

char *quarry_folder_name(const char *path, quarry_job *job) {
    size_t end = strlen(path);
    while (end > 1 && (path[end - 1] == '/' || (path[end - 1] == '.' && path[end - 2] == '/')))
        end--;
    size_t start = end;
    while (start > 0 && path[start - 1] != '/')
        start--;
    char real_path[PATH_MAX];
    if (strspn(path + start, ".") >= end - start && realpath(path, real_path))
        return concatenate("", 0, "", quarry_path_name(real_path), job);
    return concatenate(path + start, end - start, "", "", job);
}

/* What is left of the real path after the real folder, or NULL if it lies elsewhere. */
static const char *part_inside(char real_path[PATH_MAX], const char *path, const char *folder) {
    char real_folder[PATH_MAX];
    if (!realpath(path, real_path) || !realpath(folder, real_folder))
        return NULL;
    size_t length = strcmp(real_folder, "/") == 0 ? 0 : strlen(real_folder);
    bool is_inside = strncmp(real_path, real_folder, length) == 0 &&
                     (real_path[length] == '/' || real_path[length] == '\0');
    return is_inside ? real_path + length : NULL;
}

bool quarry_path_is_inside(const char *path, const char *folder) {
    char real_path[PATH_MAX];
    return part_inside(real_path, path, folder) != NULL;
}

bool quarry_path_is_visible_inside(const char *path, const char *folder) {
    char real_path[PATH_MAX];
    const char *part = part_inside(real_path, path, folder);
    return part && !strstr(part, "/.");
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool add_name(quarry_listing *listing, const char *name, quarry_job *job) {
    if (!quarry_reserve(&listing->names, &listing->capacity, listing->count + 1, sizeof(char *),
                        job))
        return false;
    char *copy = quarry_duplicate(name, strlen(name) + 1, 1, job);
    if (copy)
        listing->names[listing->count++] = copy;
    return copy != NULL;
}

bool quarry_list_folder(quarry_listing *listing, const char *folder, quarry_job *job) {
    *listing = (quarry_listing){0};
    DIR *stream = opendir(folder);
    if (!stream)
        return quarry_fail(job, QUARRY_IO_ERROR, "%s: can't open the folder: %s", folder,
                           strerror(errno));
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(stream));)
        ok = entry->d_name[0] == '.' || add_name(listing, entry->d_name, job);
    closedir(stream);

    if (!ok)
        quarry_listing_release(listing);
    else if (listing->count > 0)
        qsort(listing->names, listing->count, sizeof(char *), compare_names);
    return ok;
}

void quarry_listing_release(quarry_listing *listing) {
    for (size_t i = 0; i < listing->count; i++)
        quarry_free(listing->names[i]);
    quarry_free(listing->names);
    *listing = (quarry_listing){0};
}
