#include "system/archive.h"

#include <zip.h>

#include <string.h>
#include <sys/stat.h>

/* Takes over the file's path, which is NULL if making it failed. */
static bool add_file(quarry_archive *archive, quarry_archive_file file, quarry_job *job) {
    bool ok = file.path != NULL;
    if (ok && archive->count == QUARRY_MOST_ARCHIVE_FILES)
        ok = quarry_fail(job, QUARRY_TOO_LARGE,
                         "%s: there are over %d files: give the folder or zip of one scan",
                         file.path, QUARRY_MOST_ARCHIVE_FILES);
    ok = ok &&
         quarry_reserve(&archive->files, &archive->capacity, archive->count + 1, sizeof file, job);
    if (ok)
        archive->files[archive->count++] = file;
    else
        quarry_free(file.path);
    return ok;
}

static bool list_folder(quarry_archive *archive, const char *folder, int depth, quarry_job *job) {
    quarry_listing listing = {0};
    bool ok = quarry_list_folder(&listing, folder, job);
    for (size_t i = 0; ok && i < listing.count; i++) {
        char *path = quarry_path_join(folder, listing.names[i], job);
        struct stat status = {0};
        if (path && stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
            ok = depth == QUARRY_MOST_ARCHIVE_DEPTH || list_folder(archive, path, depth + 1, job);
            quarry_free(path);
        } else {
            ok = add_file(archive, (quarry_archive_file){path, status.st_size, 0}, job);
        }
    }
    quarry_listing_release(&listing);
    return ok;
}

static bool fail_zip(quarry_job *job, const char *path, zip_error_t *error) {
    int code = zip_error_code_zip(error);
    const char *cause = zip_error_strerror(error);
    if (code == ZIP_ER_NOENT || code == ZIP_ER_OPEN)
        return quarry_fail(job, QUARRY_IO_ERROR, "%s: can't be opened (%s): check the path", path,
                           cause);
    return quarry_fail(job, QUARRY_BAD_FILE,
                       "%s: can't be read as a zip (%s): download it again, or unpack it and give "
                       "the folder",
                       path, cause);
}

static bool list_zip(quarry_archive *archive, const char *path, quarry_job *job) {
    int code;
    archive->zip = zip_open(path, ZIP_RDONLY, &code);
    if (!archive->zip) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        fail_zip(job, path, &error);
        zip_error_fini(&error);
        return false;
    }
    zip_int64_t count = zip_get_num_entries(archive->zip, 0);
    for (zip_int64_t i = 0; i < count; i++) {
        zip_stat_t entry;
        if (zip_stat_index(archive->zip, i, 0, &entry) != 0)
            return fail_zip(job, path, zip_get_error(archive->zip));
        char *name = quarry_path_join(path, entry.name + strspn(entry.name, "/"), job);
        if (!add_file(archive, (quarry_archive_file){name, entry.size, i}, job))
            return false;
    }
    return true;
}

bool quarry_archive_open(quarry_archive *archive, const char *path, quarry_job *job) {
    return quarry_is_folder(path) ? list_folder(archive, path, 0, job)
                                  : quarry_log_input(path, job) && list_zip(archive, path, job);
}

/* A header can lie about the size, so memory is taken only as the bytes arrive. */
static bool unpack(quarry_bytes *bytes, zip_file_t *stream, const quarry_archive_file *file,
                   quarry_job *job) {
    uint8_t piece[1 << 15];
    zip_int64_t size;
    while ((size = zip_fread(stream, piece, sizeof piece)) > 0) {
        if (bytes->size + (uint64_t)size > file->size)
            return quarry_fail(job, QUARRY_BAD_FILE,
                               "%s: unpacks to more than its zip declares: download it again",
                               file->path);
        if (!quarry_bytes_append(bytes, piece, size, job))
            return false;
    }
    return size == 0 || fail_zip(job, file->path, zip_file_get_error(stream));
}

bool quarry_archive_read(quarry_bytes *bytes, const quarry_archive *archive,
                         const quarry_archive_file *file, quarry_size_limit limit,
                         quarry_job *job) {
    if (!archive->zip)
        return quarry_file_read(bytes, file->path, limit, job);
    if (!quarry_check_file_size(file->size, file->path, limit, job))
        return false;
    zip_file_t *stream = zip_fopen_index(archive->zip, file->zip_index, 0);
    if (!stream)
        return fail_zip(job, file->path, zip_get_error(archive->zip));
    bool ok = unpack(bytes, stream, file, job);
    zip_fclose(stream);
    return ok;
}

void quarry_archive_release(quarry_archive *archive) {
    for (size_t i = 0; i < archive->count; i++)
        quarry_free(archive->files[i].path);
    quarry_free(archive->files);
    if (archive->zip)
        zip_discard(archive->zip);
    *archive = (quarry_archive){0};
}
