#include "formats/ply/ply.h"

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
    at = in_doubles ? quarry_put(at, &point, sizeof point)
                    : quarry_put(at, &mesh->positions[vertex], sizeof(vec3s));
    if (mesh->normals)
        at = quarry_put(at, &mesh->normals[vertex], sizeof(vec3s));
    if (mesh->uvs) {
        vec2s uv = quarry_vec2(mesh->uvs[vertex].x, 1 - mesh->uvs[vertex].y);
        at = quarry_put(at, &uv, sizeof uv);
    }
    return mesh->colors ? quarry_put(at, &mesh->colors[vertex], sizeof(quarry_rgba)) : at;
}

bool quarry_write_ply(quarry_bytes *file, const quarry_mesh_target *target, quarry_job *job) {
    const quarry_mesh *mesh = target->mesh;
    bool in_doubles = !quarry_is_zero_point(target->origin);
    size_t vertex_size = (in_doubles ? sizeof(quarry_point) : sizeof(vec3s)) +
                         (mesh->normals ? sizeof(vec3s) : 0) + (mesh->uvs ? sizeof(vec2s) : 0) +
                         (mesh->colors ? sizeof(quarry_rgba) : 0);
    if (mesh->material_count > 0)
        quarry_warn(job, "PLY holds no materials or textures; GLB and OBJ keep them");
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
        at = quarry_put(at, &mesh->indices[3 * i], corners_size);
    }
    return true;
}
