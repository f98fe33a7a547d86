#include "jobs/scene/input.h"

#include "formats/mesh/mesh_file.h"
#include "formats/scene/scene_file.h"
#include "jobs/scene/model_scene.h"

static bool open_mesh(quarry_scene *scene, const char *path, quarry_job *job) {
    quarry_mesh mesh;
    quarry_point origin;
    bool ok = quarry_mesh_read_local(&mesh, &origin, path, job) &&
              (quarry_scene_from_mesh(scene, &mesh, job) || quarry_blame(job, path));
    quarry_mesh_release(&mesh);
    return ok;
}

bool quarry_scene_open(quarry_scene *scene, const char *path, quarry_job *job) {
    *scene = (quarry_scene){0};
    if (quarry_is_scene_file(path))
        return quarry_scene_read(scene, path, job);
    if (!quarry_is_folder(path))
        return open_mesh(scene, path, job);
    char *file = quarry_path_join(path, "scene.glb", job);
    bool ok = file && quarry_scene_read(scene, file, job);
    quarry_free(file);
    return ok;
}
