/* Checks a mesh, and chooses its writer by the extension. */
#include "formats/gltf/write.h"
#include "formats/mesh/mesh_file.h"
#include "formats/obj/obj.h"
#include "formats/ply/ply.h"
#include "formats/stl/stl.h"

#include "base/text.h"

static quarry_mesh_writer *find_writer(const char *path, quarry_job *job) {
    static const struct {
        const char *extension;
        quarry_mesh_writer *write;
    } writers[] = {{".glb", quarry_write_glb},
                   {".obj", quarry_write_obj},
                   {".ply", quarry_write_ply},
                   {".stl", quarry_write_stl}};
    for (size_t i = 0; i < QUARRY_COUNT(writers); i++) {
        if (quarry_ends_with(path, writers[i].extension))
            return writers[i].write;
    }
    quarry_fail(job, QUARRY_BAD_OPTION, "%s: a mesh's name must end in .glb, .obj, .ply or .stl",
                path);
    return NULL;
}

bool quarry_check_mesh_output(const char *path, const char *input, quarry_job *job) {
    return quarry_check_not_input(path, input, job) && find_writer(path, job) &&
           quarry_check_output_file(path, job);
}

static bool check_mesh(const quarry_mesh *mesh, quarry_job *job) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        if (!glms_vec3_isvalid(mesh->positions[i]))
            return quarry_fail(job, QUARRY_BAD_MESH, "vertex %zu is not a finite number", i);
    }
    return mesh->triangle_count > 0 ||
           quarry_fail(job, QUARRY_BAD_MESH, "there are no triangles to write");
}

static bool stage(const quarry_mesh_target *target, quarry_job *job) {
    quarry_mesh_writer *write = find_writer(target->path, job);
    if (!write)
        return false;
    if (!check_mesh(target->mesh, job))
        return quarry_blame(job, target->path);
    quarry_bytes file = {0};
    bool ok = (write(&file, target, job) || quarry_blame(job, target->path)) &&
              quarry_outputs_add(target->outputs, target->path, file.data, file.size, job);
    quarry_bytes_free(&file);
    return ok;
}

bool quarry_mesh_stage(quarry_outputs *outputs, const quarry_mesh *mesh, quarry_point origin,
                       const char *path, quarry_job *job) {
    return stage(&(quarry_mesh_target){mesh, origin, path, outputs}, job);
}

bool quarry_mesh_write_local(const quarry_mesh *mesh, quarry_point origin, const char *path,
                             quarry_job *job) {
    quarry_outputs outputs = {0};
    bool ok = quarry_mesh_stage(&outputs, mesh, origin, path, job) &&
              quarry_outputs_commit(&outputs, job);
    quarry_outputs_release(&outputs);
    return ok;
}

bool quarry_mesh_write(const quarry_mesh *mesh, const char *path, quarry_job *job) {
    return quarry_mesh_write_local(mesh, (quarry_point){0}, path, job);
}
