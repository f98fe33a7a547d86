#include "formats/builder/companions.h"

#include "formats/codecs/image_file.h"
#include "system/ownership.h"

#include <stdio.h>

void quarry_make_one_word(char *text) {
    for (; *text; text++) {
        if ((uint8_t)*text <= ' ' || strchr("#\\\"", *text))
            *text = '_';
    }
}

bool quarry_companions_start(quarry_companions *files, const quarry_mesh_target *target,
                             quarry_job *job) {
    *files = (quarry_companions){.target = target, .folder = quarry_path_folder(target->path, job)};
    const char *name = quarry_path_name(target->path);
    snprintf(files->stem, sizeof files->stem, "%.*s", (int)(quarry_path_extension(name) - name),
             name);
    quarry_make_one_word(files->stem);
    return files->folder && quarry_bytes_append(&files->taken, "\n", 1, job);
}

void quarry_companions_release(quarry_companions *files) {
    quarry_free(files->folder);
    quarry_bytes_free(&files->taken);
}

static void make_name(quarry_file_name name, const char *stem, const char *part, int number,
                      const char *extension) {
    const char *joint = part[0] ? "_" : "";
    if (number == 1)
        snprintf(name, sizeof(quarry_file_name), "%s%s%s%s", stem, joint, part, extension);
    else
        snprintf(name, sizeof(quarry_file_name), "%s%s%s_%d%s", stem, joint, part, number,
                 extension);
}

static bool is_taken(const quarry_companions *files, const char *name) {
    char line[sizeof(quarry_file_name) + 2];
    snprintf(line, sizeof line, "\n%s\n", name);
    return strstr((const char *)files->taken.data, line);
}

/* Only the mesh refers to these files, so a name that is another's is passed over by numbering. */
static bool choose_name(const quarry_companions *files, quarry_file_name name, const char *part,
                        const char *extension, quarry_job *job) {
    const char *set = quarry_path_name(files->target->path);
    for (int number = 1;; number++) {
        make_name(name, files->stem, part, number, extension);
        if (is_taken(files, name))
            continue;
        char *path = quarry_path_join(files->folder, name, job);
        quarry_ownership file;
        bool ok = path && quarry_find_owner(&file, path, job);
        quarry_free(path);
        if (!ok || file.owner == QUARRY_FILE_ABSENT)
            return ok;
        if (file.owner <= QUARRY_FILE_EDITED && strcmp(file.entry.set, set) == 0)
            return true;
    }
}

bool quarry_stage_companion(quarry_companions *files, quarry_file_name name, const char *part,
                            const char *extension, const quarry_bytes *content, quarry_job *job) {
    return choose_name(files, name, part, extension, job) &&
           quarry_bytes_print(&files->taken, job, "%s\n", name) &&
           quarry_outputs_add_in(files->target->outputs, files->folder, name, content->data,
                                 content->size, job);
}

bool quarry_stage_picture(quarry_companions *files, quarry_file_name name, const char *part,
                          quarry_bytes *encoded, quarry_job *job) {
    const char *extension = quarry_picture_extension(encoded);
    bool ok = quarry_stage_companion(files, name, part, extension, encoded, job);
    quarry_bytes_free(encoded);
    return ok;
}
