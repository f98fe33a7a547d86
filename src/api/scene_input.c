#include "api/scene_input.h"

#include "io/path.h"
#include "io/scene_file.h"

bool quarry_scene_open(quarry_scene *scene, const char *path, quarry_job *job) {
    *scene = (quarry_scene){0};
    if (!quarry_is_folder(path))
        return quarry_scene_read(scene, path, job);
    char *file = quarry_path_join(path, "scene.glb", job);
    bool ok = file && quarry_scene_read(scene, file, job);
    quarry_free(file);
    return ok;
}
