#include "geometry/mesh/merge.h"

#include "geometry/mesh/edit.h"
#include "geometry/mesh/normals.h"

#include <string.h>

bool quarry_mesh_split(quarry_mesh *part, quarry_mesh *mesh, bool *marks, quarry_job *job) {
    bool ok = quarry_mesh_copy(part, mesh, job) && quarry_mesh_keep_triangles(part, marks, job);
    for (size_t t = 0; t < mesh->triangle_count; t++)
        marks[t] = !marks[t];
    return ok && quarry_mesh_keep_triangles(mesh, marks, job);
}

static bool add_attributes(quarry_mesh *mesh, const quarry_mesh *like, quarry_job *job) {
    size_t count = mesh->vertex_count;
    if (like->normals && !mesh->normals && !quarry_mesh_smooth_normals(mesh, job))
        return false;
    if (like->uvs && !mesh->uvs && !(mesh->uvs = quarry_alloc(count, sizeof *mesh->uvs, job)))
        return false;
    if (like->colors && !mesh->colors) {
        if (!(mesh->colors = quarry_alloc(count, sizeof *mesh->colors, job)))
            return false;
        memset(mesh->colors, UINT8_MAX, count * sizeof *mesh->colors);
    }
    return true;
}

static bool give_materials(quarry_mesh *mesh, quarry_job *job) {
    if (mesh->material_count == 0) {
        quarry_material plain = quarry_default_material();
        quarry_free(mesh->materials);
        mesh->materials = quarry_duplicate(&plain, 1, sizeof plain, job);
        mesh->material_count = mesh->materials != NULL;
    }
    if (!mesh->triangle_materials)
        mesh->triangle_materials = quarry_alloc(mesh->triangle_count, sizeof(uint32_t), job);
    return mesh->materials && mesh->triangle_materials;
}

/* Moves the texture over, unless the mesh has the same file. There is room for it. */
static uint32_t take_texture(quarry_mesh *mesh, quarry_texture *texture) {
    const quarry_bytes *file = &texture->encoded;
    for (uint32_t i = 0; file->size > 0 && i < mesh->texture_count; i++)
        if (mesh->textures[i].encoded.size == file->size &&
            memcmp(mesh->textures[i].encoded.data, file->data, file->size) == 0)
            return i;
    mesh->textures[mesh->texture_count] = *texture;
    *texture = (quarry_texture){0};
    return (uint32_t)mesh->texture_count++;
}

/* `places` has, for each of the other's materials and then its textures, its new number plus one.
 */
static uint32_t take_material(quarry_mesh *mesh, quarry_mesh *other, uint32_t index,
                              uint32_t *places) {
    if (places[index] == 0) {
        quarry_material material = other->materials[index];
        for (uint32_t *map = material.maps; map < material.maps + QUARRY_MAP_COUNT; map++) {
            if (*map == QUARRY_NO_INDEX)
                continue;
            uint32_t *place = &places[other->material_count + *map];
            if (*place == 0)
                *place = take_texture(mesh, &other->textures[*map]) + 1;
            *map = *place - 1;
        }
        mesh->materials[mesh->material_count++] = material;
        places[index] = (uint32_t)mesh->material_count;
    }
    return places[index] - 1;
}

bool quarry_mesh_merge(quarry_mesh *mesh, quarry_mesh *other, quarry_job *job) {
    if (!other->tangents) {
        quarry_free(mesh->tangents); /* a reader derives them, as it would have for `other` */
        mesh->tangents = NULL;
    }
    size_t first = mesh->triangle_count;
    bool ok =
        add_attributes(mesh, other, job) && add_attributes(other, mesh, job) &&
        give_materials(mesh, job) && give_materials(other, job) &&
        quarry_mesh_append(mesh, other, job) &&
        quarry_reserve(&mesh->materials, &(size_t){mesh->material_count},
                       mesh->material_count + other->material_count, sizeof *mesh->materials,
                       job) &&
        quarry_reserve(&mesh->textures, &(size_t){mesh->texture_count},
                       mesh->texture_count + other->texture_count, sizeof *mesh->textures, job);
    uint32_t *places =
        ok ? quarry_alloc(other->material_count + other->texture_count, sizeof *places, job) : NULL;
    for (size_t t = 0; places && t < other->triangle_count; t++)
        mesh->triangle_materials[first + t] =
            take_material(mesh, other, other->triangle_materials[t], places);
    quarry_free(places);
    return places != NULL;
}
