/* Every file that Quarry writes passes here, which is where the promises of docs/formats.md about
 * inputs and other people's files are kept. */
#include "system/file.h"

#include "system/ownership.h"
#include "system/staged_file.h"

#include <stdio.h>
#include <unistd.h>

/* Goes with the staged file of the same place. */
typedef struct quarry_output_facts {
    uint64_t digest;
    bool is_named;
} output_facts;

static bool is_named(const char *path, const quarry_job *job) {
    const quarry_file_log *log = job->file_log;
    return !log || (log->output && strcmp(path, log->output) == 0);
}

/* A file that holds the `digest` already loses nothing by being replaced. */
static bool check_owner(const char *path, bool named, uint64_t digest, quarry_job *job) {
    quarry_ownership file = {.owner = quarry_is_logged_input(path, job) ? QUARRY_FILE_INPUT
                                                                        : QUARRY_FILE_ABSENT};
    if (!named && !job->force && !quarry_find_owner(&file, path, job))
        return false;
    return quarry_check_replaceable(&file, path, named || (digest && file.entry.digest == digest),
                                    job);
}

bool quarry_check_output_file(const char *path, quarry_job *job) {
    return quarry_check_writable(path, job) && check_owner(path, is_named(path, job), 0, job);
}

bool quarry_check_not_input(const char *output, const char *input, quarry_job *job) {
    return !input || !quarry_is_same_file(output, input) ||
           quarry_check_replaceable(&(quarry_ownership){.owner = QUARRY_FILE_INPUT}, output, true,
                                    job);
}

static bool stage(quarry_outputs *outputs, const char *path, quarry_span bytes, output_facts facts,
                  quarry_job *job) {
    size_t count = outputs->count;
    if (!quarry_reserve(&outputs->files, &outputs->capacity, count + 1, sizeof *outputs->files,
                        job) ||
        !quarry_reserve(&outputs->facts, &outputs->facts_capacity, count + 1, sizeof facts, job))
        return false;
    if (!quarry_stage_file(&outputs->files[count], path, bytes, count == 0, job)) {
        quarry_staged_file_release(&outputs->files[count]);
        return false;
    }
    outputs->facts[outputs->count++] = facts;
    return true;
}

static bool add(quarry_outputs *outputs, const char *path, quarry_span bytes, bool named,
                quarry_job *job) {
    uint64_t digest = quarry_digest(QUARRY_EMPTY_DIGEST, bytes.data, bytes.size);
    return quarry_check_writable(path, job) && check_owner(path, named, digest, job) &&
           stage(outputs, path, bytes, (output_facts){digest, named}, job);
}

bool quarry_outputs_add(quarry_outputs *outputs, const char *path, const void *data, size_t size,
                        quarry_job *job) {
    if (!add(outputs, path, (quarry_span){data, size}, is_named(path, job), job))
        return false;
    if (!outputs->set)
        outputs->set = quarry_path_name(outputs->files[outputs->count - 1].path);
    return true;
}

bool quarry_outputs_add_in(quarry_outputs *outputs, const char *folder, const char *name,
                           const void *data, size_t size, quarry_job *job) {
    char *path = quarry_path_join(folder, name, job);
    bool ok = path && add(outputs, path, (quarry_span){data, size}, false, job);
    quarry_free(path);
    return ok;
}

bool quarry_outputs_retire(quarry_outputs *outputs, const char *folder, const char *name,
                           quarry_job *job) {
    char *path = quarry_path_join(folder, name, job);
    bool ok = path && (!quarry_is_file(path) ||
                       quarry_bytes_append(&outputs->retired, path, strlen(path) + 1, job));
    quarry_free(path);
    return ok;
}

static bool is_staged(const quarry_outputs *outputs, const char *name) {
    for (size_t i = 0; i < outputs->count; i++) {
        if (strcmp(quarry_path_name(outputs->files[i].path), name) == 0)
            return true;
    }
    return false;
}

/* Retires the files that the set had last time and has no more, and forgets those that are gone. */
static bool retire_leftovers(quarry_outputs *outputs, quarry_bytes *record, const char *folder,
                             quarry_job *job) {
    quarry_record_entry entry;
    for (size_t place = 0;
         outputs->set && quarry_record_next_in_set(&entry, &place, record, outputs->set);) {
        if (is_staged(outputs, entry.name))
            continue;
        size_t size = record->size;
        char *path = quarry_path_join(folder, entry.name, job);
        if (path && !quarry_is_file(path))
            quarry_record_remove(record, entry.name);
        place -= size - record->size;
        quarry_free(path);
        if (!path || !quarry_outputs_retire(outputs, folder, entry.name, job))
            return false;
    }
    return true;
}

/* Leaves in `stale` the retired files that are Quarry's to remove. */
static bool choose_stale(quarry_bytes *stale, const quarry_outputs *outputs, quarry_bytes *record,
                         quarry_job *job) {
    for (size_t at = 0; at < outputs->retired.size;) {
        const char *path = (const char *)outputs->retired.data + at, *name = quarry_path_name(path);
        at += strlen(path) + 1;
        quarry_ownership file;
        if (!quarry_find_owner(&file, path, job))
            return false;
        bool is_of_set =
            !file.entry.set[0] || (outputs->set && strcmp(file.entry.set, outputs->set) == 0);
        if (!is_of_set || is_staged(outputs, name))
            continue;
        if (file.owner == QUARRY_FILE_OURS) {
            quarry_record_remove(record, name);
            if (!quarry_bytes_append(stale, path, strlen(path) + 1, job))
                return false;
        } else if (quarry_record_find(&file.entry, record, name)) {
            /* It stays known as edited, but leaves the set. */
            file.entry.set[0] = '\0';
            if (!quarry_record_put(record, &file.entry, job))
                return false;
        }
    }
    return true;
}

static bool enter_files(quarry_bytes *record, const quarry_outputs *outputs, const char *folder,
                        quarry_job *job) {
    quarry_record_entry entry = {.source = job->file_log ? job->file_log->source : 0};
    snprintf(entry.set, sizeof entry.set, "%s", outputs->set ? outputs->set : "");
    bool ok = true;
    for (size_t i = 0; ok && i < outputs->count; i++) {
        char *own_folder = quarry_path_folder(outputs->files[i].path, job);
        snprintf(entry.name, sizeof entry.name, "%s", quarry_path_name(outputs->files[i].path));
        entry.digest = outputs->facts[i].digest;
        ok = own_folder &&
             (strcmp(own_folder, folder) != 0 || quarry_record_put(record, &entry, job));
        quarry_free(own_folder);
    }
    return ok;
}

/* Stages the folder's record. A lone file that the user named needs none. */
static bool stage_record(quarry_outputs *outputs, quarry_bytes *stale, const char *folder,
                         quarry_job *job) {
    quarry_bytes record;
    if (!quarry_record_read(&record, folder, job))
        return false;
    quarry_record_entry entry;
    bool is_needed = outputs->count > 1 || !outputs->facts[0].is_named ||
                     quarry_record_find(&entry, &record, quarry_path_name(outputs->files[0].path));
    char *path = quarry_path_join(folder, QUARRY_RECORD_NAME, job);
    bool ok =
        path && retire_leftovers(outputs, &record, folder, job) &&
        choose_stale(stale, outputs, &record, job) &&
        (!is_needed || (enter_files(&record, outputs, folder, job) &&
                        stage(outputs, path, quarry_span_of(&record), (output_facts){0}, job)));
    quarry_free(path);
    quarry_bytes_free(&record);
    return ok;
}

static bool commit_locked(quarry_outputs *outputs, const char *folder, quarry_job *job) {
    quarry_bytes stale = {0};
    bool ok = stage_record(outputs, &stale, folder, job) &&
              quarry_place_files(outputs->files, outputs->count, job);
    for (size_t at = 0; ok && at < stale.size; at += strlen((char *)stale.data + at) + 1)
        unlink((char *)stale.data + at);
    quarry_bytes_free(&stale);
    return ok;
}

bool quarry_outputs_commit(quarry_outputs *outputs, quarry_job *job) {
    if (!quarry_progress(job, NULL, 0))
        return false;
    if (outputs->count == 0)
        return true;
    /* An input may have been read since its name was staged. */
    for (size_t i = 0; i < outputs->count; i++) {
        if (!check_owner(outputs->files[i].path, true, 0, job))
            return false;
    }
    char *folder = quarry_path_folder(outputs->files[0].path, job);
    bool ok = folder != NULL;
    if (ok) {
#pragma omp critical(record)
        {
            quarry_folder_lock lock = quarry_lock_folder(folder);
            ok = commit_locked(outputs, folder, job);
            quarry_unlock_folder(lock);
        }
    }
    quarry_free(folder);
    quarry_outputs_release(outputs);
    return ok;
}

void quarry_outputs_release(quarry_outputs *outputs) {
    for (size_t i = 0; i < outputs->count; i++)
        quarry_staged_file_release(&outputs->files[i]);
    quarry_free(outputs->files);
    quarry_free(outputs->facts);
    quarry_bytes_free(&outputs->retired);
    *outputs = (quarry_outputs){0};
}

bool quarry_file_write(const char *path, const void *data, size_t size, quarry_job *job) {
    quarry_outputs outputs = {0};
    bool ok =
        quarry_outputs_add(&outputs, path, data, size, job) && quarry_outputs_commit(&outputs, job);
    quarry_outputs_release(&outputs);
    return ok;
}
