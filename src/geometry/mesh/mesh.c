#include "geometry/mesh/mesh.h"

#include "geometry/mesh/annex.h"

quarry_material quarry_default_material(void) {
    quarry_material material = {.color = glms_vec4_one(), .roughness = 1.0f, .alpha_cutoff = 0.5f};
    for (int map = 0; map < QUARRY_MAP_COUNT; map++)
        material.maps[map] = QUARRY_NO_INDEX;
    return material;
}

bool quarry_mesh_create(quarry_mesh *mesh, size_t vertex_count, size_t triangle_count,
                        quarry_job *job) {
    *mesh = (quarry_mesh){.vertex_count = vertex_count, .triangle_count = triangle_count};
    mesh->positions = quarry_alloc(vertex_count, sizeof *mesh->positions, job);
    mesh->indices = quarry_alloc(triangle_count, 3 * sizeof *mesh->indices, job);
    if (mesh->positions && mesh->indices)
        return true;
    quarry_mesh_release(mesh);
    return false;
}

void quarry_mesh_release(quarry_mesh *mesh) {
    for (size_t i = 0; i < mesh->texture_count; i++) {
        quarry_bytes_free(&mesh->textures[i].encoded);
        quarry_image_free(&mesh->textures[i].image);
    }
    quarry_annex_free(mesh->annex);
    quarry_free(mesh->textures);
    quarry_free(mesh->materials);
    quarry_free(mesh->triangle_materials);
    quarry_free(mesh->indices);
    quarry_free(mesh->cavity);
    quarry_free(mesh->colors);
    quarry_free(mesh->uvs);
    quarry_free(mesh->tangents);
    quarry_free(mesh->normals);
    quarry_free(mesh->positions);
    *mesh = (quarry_mesh){0};
}
