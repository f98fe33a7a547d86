#include "formats/annex/carry_lines.h"

#include "geometry/mesh/edit.h"

/* NULL stays NULL. */
static bool copy_array(void *array_address, const void *from, size_t count, size_t size,
                       quarry_job *job) {
    void *copy = from ? quarry_duplicate(from, count, size, job) : NULL;
    memcpy(array_address, &copy, sizeof copy);
    return copy || !from;
}

static bool copy_lines(quarry_annex *to, const quarry_annex *from, quarry_job *job) {
    size_t points = to->line_point_count = from->line_point_count;
    size_t lines = to->line_count = from->line_count;
    const quarry_bytes *values = &from->line_point_values;
    return copy_array(&to->line_points, from->line_points, points, sizeof(vec3s), job) &&
           copy_array(&to->line_point_colors, from->line_point_colors, points, sizeof(vec4s),
                      job) &&
           copy_array(&to->line_point_normals, from->line_point_normals, points, sizeof(vec3s),
                      job) &&
           copy_array(&to->line_point_uvs, from->line_point_uvs, points, sizeof(vec2s), job) &&
           copy_array(&to->line_point_tangents, from->line_point_tangents, points, sizeof(vec4s),
                      job) &&
           copy_array(&to->line_point_cavities, from->line_point_cavities, points, sizeof(float),
                      job) &&
           copy_array(&to->line_point_vertices, from->line_point_vertices, points, sizeof(uint32_t),
                      job) &&
           copy_array(&to->line_ends, from->line_ends, 2 * lines, sizeof(uint32_t), job) &&
           copy_array(&to->line_colors, from->line_colors, lines, sizeof(vec4s), job) &&
           copy_array(&to->line_materials, from->line_materials, lines, sizeof(uint32_t), job) &&
           (values->size == 0 ||
            quarry_bytes_append(&to->line_point_values, values->data, values->size, job));
}

/* Sets `*map`, a number of one of the textures of `before`, to that of the same in the mesh. */
static bool find_texture(uint32_t *map, quarry_mesh *mesh, const quarry_mesh *before,
                         quarry_job *job) {
    const quarry_texture *old = &before->textures[*map];
    size_t count = mesh->texture_count, size = old->encoded.size;
    /* One that was dropped, for an output that holds no textures. */
    if (size == 0) {
        *map = QUARRY_NO_INDEX;
        return true;
    }
    for (*map = 0; *map < count; ++*map) {
        const quarry_bytes *own = &mesh->textures[*map].encoded;
        if (own->size == size && memcmp(own->data, old->encoded.data, size) == 0)
            return true;
    }
    if (!quarry_reserve(&mesh->textures, &(size_t){count}, count + 1, sizeof *old, job))
        return false;
    quarry_texture *copy = &mesh->textures[mesh->texture_count++];
    *copy = (quarry_texture){0};
    memcpy(copy->name, old->name, sizeof copy->name);
    return quarry_bytes_append(&copy->encoded, old->encoded.data, size, job);
}

static bool are_alike(const quarry_material *a, const quarry_material *b) {
    return strcmp(a->name, b->name) == 0 && a->remainder == b->remainder &&
           memcmp(a->maps, b->maps, sizeof a->maps) == 0 && glms_vec4_eqv(a->color, b->color) &&
           glms_vec3_eqv(a->emissive, b->emissive) && a->metallic == b->metallic &&
           a->roughness == b->roughness && a->alpha_mode == b->alpha_mode;
}

/* Sets `*place` to one more than the mesh's number for a material of `before`. */
static bool find_material(uint32_t *place, quarry_mesh *mesh, const quarry_mesh *before, size_t old,
                          quarry_job *job) {
    quarry_material material = before->materials[old];
    for (int map = 0; map < QUARRY_MAP_COUNT; map++) {
        if (material.maps[map] != QUARRY_NO_INDEX &&
            !find_texture(&material.maps[map], mesh, before, job))
            return false;
    }
    size_t count = mesh->material_count;
    for (*place = 1; *place <= count; ++*place) {
        if (are_alike(&mesh->materials[*place - 1], &material))
            return true;
    }
    if (!quarry_reserve(&mesh->materials, &(size_t){count}, count + 2, sizeof material, job))
        return false;
    /* Faces without a material would take the first. */
    if (count == 0)
        mesh->materials[mesh->material_count++] = quarry_default_material();
    mesh->materials[mesh->material_count++] = material;
    *place = (uint32_t)mesh->material_count;
    return true;
}

bool quarry_carry_lines(quarry_mesh *mesh, const quarry_mesh *before, quarry_job *job) {
    quarry_annex *annex = mesh->annex;
    uint32_t *places = quarry_alloc(before->material_count, sizeof *places, job);
    bool ok = places && copy_lines(annex, quarry_annex_of(before), job);
    for (size_t i = 0; ok && annex->line_materials && i < annex->line_count; i++) {
        if (!annex->line_materials[i])
            continue;
        size_t old = annex->line_materials[i] - 1;
        ok = places[old] || find_material(&places[old], mesh, before, old, job);
        annex->line_materials[i] = places[old];
    }
    quarry_free(places);
    return ok;
}
