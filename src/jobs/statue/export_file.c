#include "jobs/statue/export_file.h"

#include "jobs/scene/input.h"
#include "system/file.h"

#include <strings.h>

static bool check_output(const char *output, quarry_job *job) {
    if (strcasecmp(quarry_path_extension(output), ".glb") != 0)
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "%s: a statue is exported as one GLB; end the name in .glb", output);
    return quarry_check_output_file(output, job);
}

static bool check_is_statue(const quarry_scene *scene, quarry_job *job) {
    if (scene->kind == QUARRY_SCENE_STATUE)
        return true;
    return quarry_fail_with(
        job, QUARRY_UNSUPPORTED,
        scene->kind == QUARRY_SCENE_MEADOW
            ? "this is a meadow, and only statues are exported; `quarry rock` writes its rock as "
              "glTF"
            : "this is a plain mesh, not a statue's scene; `quarry statue` makes one of it, and "
              "`quarry convert` changes a mesh's format");
}

bool quarry_export_scene(quarry_export_report *report, const quarry_scene *scene,
                         const char *output, const quarry_export_def *def, quarry_job *job) {
    quarry_bytes file = {0};
    bool ok = check_is_statue(scene, job) && check_output(output, job) &&
              quarry_export_statue(&file, report, scene, def, job) &&
              quarry_file_write(output, file.data, file.size, job);
    quarry_bytes_free(&file);
    return ok;
}

bool quarry_export_file(quarry_export_report *report, const char *input, const char *output,
                        const quarry_export_def *def, quarry_job *job) {
    quarry_scene scene = {0};
    bool ok = quarry_check_not_input(output, input, job) && check_output(output, job) &&
              quarry_progress(job, "Reading", 0.0f) && quarry_scene_open(&scene, input, job) &&
              (check_is_statue(&scene, job) || quarry_blame(job, input)) &&
              quarry_export_scene(report, &scene, output, def, job);
    quarry_scene_release(&scene);
    return ok;
}
