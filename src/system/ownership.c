#include "system/ownership.h"

#include "system/file.h"
#include "system/unrecorded.h"

static bool read_record_beside(quarry_bytes *record, const char *path, quarry_job *job) {
    *record = (quarry_bytes){0};
    char *folder = quarry_path_folder(path, job);
    bool ok = folder && quarry_record_read(record, folder, job);
    quarry_free(folder);
    return ok;
}

static bool judge(quarry_ownership *file, const char *path, const quarry_bytes *record,
                  quarry_job *job) {
    *file = (quarry_ownership){.owner = QUARRY_FILE_ABSENT};
    if (!quarry_is_file(path))
        return true;
    quarry_bytes bytes;
    if (!quarry_file_peek(&bytes, path, SIZE_MAX - 1, job))
        return false;
    uint64_t digest = quarry_digest(QUARRY_EMPTY_DIGEST, bytes.data, bytes.size);
    if (quarry_record_find(&file->entry, record, quarry_path_name(path)))
        file->owner = file->entry.digest == digest ? QUARRY_FILE_OURS : QUARRY_FILE_EDITED;
    else
        file->owner = quarry_recognise_unrecorded(file->entry.set, path, &bytes);
    if (quarry_is_logged_input(path, job))
        file->owner = QUARRY_FILE_INPUT;
    file->entry.digest = digest;
    quarry_bytes_free(&bytes);
    return true;
}

bool quarry_find_owner(quarry_ownership *file, const char *path, quarry_job *job) {
    quarry_bytes record = {0};
    bool ok = (!quarry_is_file(path) || read_record_beside(&record, path, job)) &&
              judge(file, path, &record, job);
    quarry_bytes_free(&record);
    return ok;
}

bool quarry_check_replaceable(const quarry_ownership *file, const char *path, bool is_named,
                              quarry_job *job) {
    if (file->owner == QUARRY_FILE_INPUT)
        return quarry_fail(job, QUARRY_IO_ERROR,
                           "%s: writing here would overwrite the input; choose another output",
                           path);
    if (is_named || job->force || file->owner <= QUARRY_FILE_OURS)
        return true;
    return quarry_fail(job, QUARRY_IO_ERROR,
                       "%s: %s; move it away, choose another output, or replace it with --force",
                       path,
                       file->owner == QUARRY_FILE_EDITED
                           ? "this file was edited after Quarry wrote it"
                           : "this file is in the way, and Quarry has no record of writing it");
}

typedef bool member_fn(void *context, const quarry_ownership *file, const char *path,
                       quarry_job *job);

static bool visit_set(member_fn *visit, void *context, const char *path, quarry_job *job) {
    quarry_bytes record = {0};
    char *folder = quarry_path_folder(path, job);
    bool ok = folder && quarry_record_read(&record, folder, job);
    quarry_record_entry entry;
    for (size_t place = 0;
         ok && quarry_record_next_in_set(&entry, &place, &record, quarry_path_name(path));) {
        quarry_ownership file;
        char *member = quarry_path_join(folder, entry.name, job);
        ok = member && judge(&file, member, &record, job) && visit(context, &file, member, job);
        quarry_free(member);
    }
    quarry_bytes_free(&record);
    quarry_free(folder);
    return ok;
}

static bool check_unedited(void *context, const quarry_ownership *file, const char *path,
                           quarry_job *job) {
    (void)context;
    return file->owner != QUARRY_FILE_EDITED || quarry_check_replaceable(file, path, false, job);
}

bool quarry_check_set_unedited(const char *path, quarry_job *job) {
    return visit_set(check_unedited, NULL, path, job);
}

typedef struct {
    uint64_t source;
    size_t members, current;
} set_tally;

static bool count_current(void *context, const quarry_ownership *file, const char *path,
                          quarry_job *job) {
    (void)path;
    (void)job;
    set_tally *tally = context;
    tally->members++;
    tally->current += file->owner == QUARRY_FILE_OURS && file->entry.source == tally->source;
    return true;
}

bool quarry_is_up_to_date(bool *up_to_date, const char *path, uint64_t source, quarry_job *job) {
    set_tally tally = {.source = source};
    bool ok = visit_set(count_current, &tally, path, job);
    *up_to_date = ok && tally.members > 0 && tally.current == tally.members;
    return ok;
}
