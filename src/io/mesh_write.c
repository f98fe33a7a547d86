/* Chooses the writer, and holds those of the binary formats. */
#include "io/glb_builder.h"
#include "io/gltf_private.h"
#include "io/mesh_formats.h"
#include "io/stl.h"

#include "base/text.h"

static uint8_t *put(uint8_t *at, const void *value, size_t size) {
    memcpy(at, value, size);
    return at + size;
}

static bool append_ply_header(quarry_bytes *file, const quarry_mesh *mesh, const char *type,
                              quarry_job *job) {
    return quarry_bytes_print(
        file, job,
        "ply\nformat binary_little_endian 1.0\ncomment Written by Quarry\n"
        "element vertex %zu\nproperty %s x\nproperty %s y\nproperty %s z\n%s%s%s"
        "element face %zu\nproperty list uchar int vertex_indices\nend_header\n",
        mesh->vertex_count, type, type, type,
        mesh->normals ? "property float nx\nproperty float ny\nproperty float nz\n" : "",
        mesh->uvs ? "property float s\nproperty float t\n" : "",
        mesh->colors ? "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty "
                       "uchar alpha\n"
                     : "",
        mesh->triangle_count);
}

static uint8_t *put_ply_vertex(uint8_t *at, const quarry_mesh_target *target, size_t vertex,
                               bool in_doubles) {
    const quarry_mesh *mesh = target->mesh;
    quarry_point point = quarry_point_at(target->origin, mesh->positions[vertex]);
    at = in_doubles ? put(at, &point, sizeof point)
                    : put(at, &mesh->positions[vertex], sizeof(vec3s));
    if (mesh->normals)
        at = put(at, &mesh->normals[vertex], sizeof(vec3s));
    if (mesh->uvs) {
        vec2s uv = quarry_vec2(mesh->uvs[vertex].x, 1 - mesh->uvs[vertex].y);
        at = put(at, &uv, sizeof uv);
    }
    return mesh->colors ? put(at, &mesh->colors[vertex], sizeof(quarry_rgba)) : at;
}

static bool write_ply(quarry_bytes *file, const quarry_mesh_target *target, quarry_job *job) {
    const quarry_mesh *mesh = target->mesh;
    bool in_doubles = !quarry_is_zero_point(target->origin);
    size_t vertex_size = (in_doubles ? sizeof(quarry_point) : sizeof(vec3s)) +
                         (mesh->normals ? sizeof(vec3s) : 0) + (mesh->uvs ? sizeof(vec2s) : 0) +
                         (mesh->colors ? sizeof(quarry_rgba) : 0);
    if (mesh->texture_count > 0)
        quarry_note(job, "PLY holds no textures; GLB and OBJ keep them");
    size_t corners_size = 3 * sizeof *mesh->indices;
    if (!append_ply_header(file, mesh, in_doubles ? "double" : "float", job))
        return false;
    uint8_t *at = quarry_bytes_extend(
        file, mesh->vertex_count * vertex_size + mesh->triangle_count * (1 + corners_size), job);
    if (!at)
        return false;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        at = put_ply_vertex(at, target, i, in_doubles);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        *at++ = 3;
        at = put(at, &mesh->indices[3 * i], corners_size);
    }
    return true;
}

static bool write_stl(quarry_bytes *file, const quarry_mesh_target *target, quarry_job *job) {
    const quarry_mesh *mesh = target->mesh;
    stl_header header = {"Written by Quarry", (uint32_t)mesh->triangle_count};
    uint8_t *at =
        quarry_bytes_extend(file, sizeof header + mesh->triangle_count * sizeof(stl_triangle), job);
    if (!at)
        return false;
    if (mesh->texture_count > 0 || mesh->colors)
        quarry_note(job, "STL holds no textures or colours; GLB and OBJ keep them");
    if (!quarry_is_zero_point(target->origin))
        quarry_warn(job, "STL rounds the coordinates of a model this far from the origin; PLY, OBJ "
                         "and GLB keep them");
    at = put(at, &header, sizeof header);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        stl_triangle triangle = {0};
        vec3s normal = quarry_mesh_area_normal(mesh, i);
        double length = hypot(hypot(normal.x, normal.y), normal.z);
        for (int axis = 0; length > 0 && axis < 3; axis++)
            triangle.normal[axis] = (float)(normal.raw[axis] / length);
        for (int corner = 0; corner < 3; corner++) {
            quarry_point point =
                quarry_point_at(target->origin, quarry_mesh_corner(mesh, i, corner));
            for (int axis = 0; axis < 3; axis++)
                triangle.corners[corner][axis] = (float)point.xyz[axis];
        }
        at = put(at, &triangle, sizeof triangle);
    }
    return true;
}

static bool add_model(quarry_glb *glb, const quarry_mesh_target *target, quarry_job *job) {
    const quarry_mesh *mesh = target->mesh;
    int first_material = -1;
    if (mesh->material_count > 0) {
        first_material = quarry_glb_add_materials(glb, mesh, job);
        if (first_material < 0)
            return false;
    }
    if (quarry_glb_add_mesh(glb, mesh, NULL, first_material, job) < 0)
        return false;
    json_t *node = json_pack("{s:i}", "mesh", 0);
    if (quarry_glb_add(glb, "nodes", node, job) < 0)
        return false;
    const double *origin = target->origin.xyz;
    return quarry_is_zero_point(target->origin) ||
           quarry_json_put(node, "translation", json_pack("[fff]", origin[0], origin[1], origin[2]),
                           job);
}

static bool write_glb(quarry_bytes *file, const quarry_mesh_target *target, quarry_job *job) {
    quarry_glb glb;
    bool ok = quarry_glb_start(&glb, false, job) && add_model(&glb, target, job) &&
              quarry_glb_finish(&glb, file, job);
    quarry_glb_release(&glb);
    return ok;
}

static quarry_mesh_writer *find_writer(const char *path, quarry_job *job) {
    static const struct {
        const char *extension;
        quarry_mesh_writer *write;
    } writers[] = {
        {".glb", write_glb}, {".obj", quarry_write_obj}, {".ply", write_ply}, {".stl", write_stl}};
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

bool quarry_mesh_stage(quarry_outputs *outputs, const quarry_mesh *mesh, const char *path,
                       quarry_job *job) {
    return stage(&(quarry_mesh_target){.mesh = mesh, .path = path, .outputs = outputs}, job);
}

bool quarry_mesh_write_local(const quarry_mesh *mesh, quarry_point origin, const char *path,
                             quarry_job *job) {
    quarry_outputs outputs = {0};
    bool ok = stage(&(quarry_mesh_target){mesh, origin, path, &outputs}, job) &&
              quarry_outputs_commit(&outputs, job);
    quarry_outputs_release(&outputs);
    return ok;
}

bool quarry_mesh_write(const quarry_mesh *mesh, const char *path, quarry_job *job) {
    return quarry_mesh_write_local(mesh, (quarry_point){0}, path, job);
}
