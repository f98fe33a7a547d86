#include "api/rock/boundary.h"
#include "geometry/mesh/mesh.h"

#include <quarry/mesh.h>

quarry_mesh_view quarry_mesh_get_view(const quarry_mesh *mesh) {
    if (!mesh)
        return (quarry_mesh_view){0};
    return (quarry_mesh_view){
        .vertex_count = mesh->vertex_count,
        .triangle_count = mesh->triangle_count,
        .indices = mesh->indices,
        .positions = (const float *)mesh->positions,
        .normals = (const float *)mesh->normals,
        .tangents = (const float *)mesh->tangents,
        .uvs = (const float *)mesh->uvs,
        .colors = (const uint8_t *)mesh->colors,
        .cavity = mesh->cavity,
    };
}

void quarry_mesh_free(quarry_mesh *mesh) {
    if (mesh)
        quarry_mesh_release(mesh);
    quarry_free(mesh);
}
