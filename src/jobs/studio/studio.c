#include "jobs/studio/studio.h"

#include "system/file.h"
#include "system/process.h"

enum {
    MOST_FILE_BYTES = 1 << 26,
    MOST_FOLDERS = 32,
};

/* The npm package's studio lies among the package's own scripts, and shares them, so a list says
 * what belongs to it: a line for each folder, which ends in a slash, and then one for each of its
 * files. The page's folder comes first, with no line of its own. */
static const char list_name[] = "studio.txt";

static bool has_list(const char *folder, quarry_job *job) {
    char *list = quarry_path_join(folder, list_name, job);
    bool found = list && quarry_is_file(list);
    quarry_free(list);
    return found;
}

char *quarry_studio_find(quarry_job *job) {
    /* In a build folder, under an installation's prefix, and in the npm package. */
    static const char *const places[] = {"studio", "../share/quarry/studio", ".."};
    char *home = quarry_program_folder(job), *found = NULL;
    for (size_t i = 0; home && !found && i < QUARRY_COUNT(places); i++) {
        found = quarry_path_join(home, places[i], job);
        if (found && !has_list(found, job)) {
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

static bool read_from(quarry_bytes *bytes, const char *folder, const char *name, quarry_job *job) {
    char *path = quarry_path_join(folder, name, job);
    quarry_size_limit limit = {MOST_FILE_BYTES, "a file of the studio"};
    bool ok = path && quarry_file_read(bytes, path, limit, job);
    quarry_free(path);
    return ok;
}

static bool stage_file(quarry_outputs *outputs, const char *from, const char *to, const char *inner,
                       const char *name, quarry_job *job) {
    char *source = quarry_path_join(from, inner, job), *copy = quarry_path_join(to, inner, job);
    quarry_bytes bytes = {0};
    outputs->set = "studio";
    bool ok = source && copy && read_from(&bytes, source, name, job) &&
              quarry_outputs_add_in(outputs, copy, name, bytes.data, bytes.size, job);
    quarry_bytes_free(&bytes);
    quarry_free(copy);
    quarry_free(source);
    return ok;
}

bool quarry_studio_write(const char *folder, const char *output, quarry_job *job) {
    quarry_outputs staged[MOST_FOLDERS] = {0};
    quarry_bytes list = {0};
    bool ok = quarry_check_output_folder(output, job) && read_from(&list, folder, list_name, job);
    int last = 0;
    const char *inner = "";
    for (char *line = (char *)list.data, *end; ok && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        if (end == line || end[-1] != '/') {
            ok = stage_file(&staged[last], folder, output, inner, line, job);
        } else if (last + 1 < MOST_FOLDERS) {
            inner = line;
            last++;
        } else {
            ok = quarry_fail(job, QUARRY_BAD_FILE, "%s: holds more folders than a studio", folder);
        }
    }
    /* The page comes last, when all that it loads is there. */
    for (int i = last; i >= 0; i--) {
        ok = ok && quarry_outputs_commit(&staged[i], job);
        quarry_outputs_release(&staged[i]);
    }
    quarry_bytes_free(&list);
    return ok;
}
