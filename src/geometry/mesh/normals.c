#include "geometry/mesh/normals.h"

#include "geometry/mesh/measure.h"
#include "geometry/mesh/weld.h"

#include <string.h>

static vec3s unit_or_up(vec3s sum) {
    vec3s unit = quarry_unit(sum);
    return glms_vec3_norm2(unit) > 0.0f ? unit : quarry_vec3(0.0f, 1.0f, 0.0f);
}

/* Each vertex adds to the normal of first[vertex], or to its own if `first` is NULL. */
static void average_faces(vec3s *normals, const vec3s *positions, quarry_triangles triangles,
                          const uint32_t *first) {
    memset(normals, 0, triangles.vertex_count * sizeof *normals);
    for (size_t t = 0; t < triangles.triangle_count; t++) {
        const uint32_t *corners = triangles.indices + 3 * t;
        vec3s face =
            quarry_area_normal(positions[corners[0]], positions[corners[1]], positions[corners[2]]);
        for (int c = 0; c < 3; c++) {
            uint32_t vertex = first ? first[corners[c]] : corners[c];
            normals[vertex] = glms_vec3_add(normals[vertex], face);
        }
    }
    for (size_t v = 0; v < triangles.vertex_count; v++)
        normals[v] = first && first[v] != v ? normals[first[v]] : unit_or_up(normals[v]);
}

void quarry_vertex_normals(vec3s *normals, const vec3s *positions, quarry_triangles triangles) {
    average_faces(normals, positions, triangles, NULL);
}

bool quarry_mesh_smooth_normals(quarry_mesh *mesh, quarry_job *job) {
    uint32_t *first = quarry_alloc(mesh->vertex_count, sizeof *first, job);
    bool ok = first && quarry_weld_map(first, mesh->positions, mesh->vertex_count, job);
    if (ok && !mesh->normals) {
        mesh->normals = quarry_alloc(mesh->vertex_count, sizeof *mesh->normals, job);
        ok = mesh->normals != NULL;
    }
    if (ok)
        average_faces(mesh->normals, mesh->positions, quarry_mesh_triangles(mesh), first);
    quarry_free(first);
    return ok;
}
