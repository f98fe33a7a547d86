#include "jobs/studio/studio.h"

#include "system/file.h"
#include "system/process.h"

enum {
    MOST_FILE_BYTES = 1 << 26,
    MOST_FOLDERS = 32,
};

/* Each folder's files, staged but not yet in place. */
typedef struct {
    quarry_outputs folders[MOST_FOLDERS];
    int count;
} staging;

char *quarry_studio_find(quarry_job *job) {
    /* In a build folder or the npm package, and under an installation's prefix. */
    static const char *const places[] = {"studio", "../share/quarry/studio"};
    char *home = quarry_program_folder(job), *found = NULL;
    for (size_t i = 0; home && !found && i < QUARRY_COUNT(places); i++) {
        found = quarry_path_join(home, places[i], job);
        if (found && !quarry_is_folder(found)) {
            quarry_free(found);
            found = NULL;
        }
    }
    if (!found && job->status == QUARRY_OK)
        quarry_fail(job, QUARRY_UNSUPPORTED,
                    "%s: this build has no studio; in a checkout, ./run build makes it", home);
    quarry_free(home);
    return found;
}

static bool stage_folder(staging *staged, const char *from, const char *to, quarry_job *job) {
    if (staged->count == MOST_FOLDERS)
        return quarry_fail(job, QUARRY_BAD_FILE, "%s: holds more folders than a studio", from);
    quarry_outputs *outputs = &staged->folders[staged->count++];
    outputs->set = "studio";
    quarry_listing listing = {0};
    bool ok = quarry_list_folder(&listing, from, job);
    for (size_t i = 0; ok && i < listing.count; i++) {
        const char *name = listing.names[i];
        char *source = quarry_path_join(from, name, job), *copy = quarry_path_join(to, name, job);
        quarry_bytes bytes = {0};
        ok = source && copy;
        if (ok && quarry_is_folder(source))
            ok = stage_folder(staged, source, copy, job);
        else if (ok)
            ok = quarry_file_read(&bytes, source,
                                  (quarry_size_limit){MOST_FILE_BYTES, "a file of the studio"},
                                  job) &&
                 quarry_outputs_add_in(outputs, to, name, bytes.data, bytes.size, job);
        quarry_bytes_free(&bytes);
        quarry_free(copy);
        quarry_free(source);
    }
    quarry_listing_release(&listing);
    return ok;
}

bool quarry_studio_write(const char *folder, const char *output, quarry_job *job) {
    staging staged = {0};
    bool ok = quarry_check_output_folder(output, job) && stage_folder(&staged, folder, output, job);
    /* The page comes last, when all that it loads is there. */
    for (int i = staged.count - 1; i >= 0; i--) {
        ok = ok && quarry_outputs_commit(&staged.folders[i], job);
        quarry_outputs_release(&staged.folders[i]);
    }
    return ok;
}
