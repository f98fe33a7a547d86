#include "geometry/mesh/edit.h"

#include <string.h>

/* Where a mesh keeps one of its arrays, which may be NULL. */
typedef struct {
    size_t offset, size;
} mesh_array;

#define MESH_ARRAY(member, per_item)                                                               \
    { offsetof(quarry_mesh, member), (per_item) * sizeof *((quarry_mesh *)0)->member }

static const mesh_array vertex_arrays[] = {
    MESH_ARRAY(positions, 1), MESH_ARRAY(normals, 1), MESH_ARRAY(tangents, 1),
    MESH_ARRAY(uvs, 1),       MESH_ARRAY(colors, 1),  MESH_ARRAY(cavity, 1),
};
static const mesh_array triangle_arrays[] = {MESH_ARRAY(indices, 3),
                                             MESH_ARRAY(triangle_materials, 1)};

static uint8_t *values_of(const quarry_mesh *mesh, mesh_array array) {
    uint8_t *values;
    memcpy(&values, (const uint8_t *)mesh + array.offset, sizeof values);
    return values;
}

quarry_attributes quarry_mesh_attributes(const quarry_mesh *mesh) {
    quarry_attributes attributes = {0};
    for (size_t i = 1; i < QUARRY_COUNT(vertex_arrays); i++) {
        uint8_t *values = values_of(mesh, vertex_arrays[i]);
        if (!values)
            continue;
        attributes.items[attributes.count].values = values;
        attributes.items[attributes.count++].size = vertex_arrays[i].size;
    }
    return attributes;
}

static bool copy_array(quarry_mesh *to, const quarry_mesh *from, mesh_array array, size_t count,
                       quarry_job *job) {
    const uint8_t *values = values_of(from, array);
    if (!values)
        return true;
    void *copy = quarry_duplicate(values, count, array.size, job);
    memcpy((uint8_t *)to + array.offset, &copy, sizeof copy);
    return copy != NULL;
}

static bool copy_texture(quarry_texture *to, const quarry_texture *from, quarry_job *job) {
    memcpy(to->name, from->name, sizeof to->name);
    if (from->encoded.size > 0 &&
        !quarry_bytes_append(&to->encoded, from->encoded.data, from->encoded.size, job))
        return false;
    if (!from->image.pixels)
        return true;
    to->image = from->image;
    to->image.pixels = quarry_duplicate(from->image.pixels, quarry_image_area(&from->image),
                                        sizeof(quarry_rgba), job);
    return to->image.pixels != NULL;
}

bool quarry_mesh_copy_materials(quarry_mesh *to, const quarry_mesh *from, quarry_job *job) {
    quarry_mesh look = {0};
    bool ok =
        copy_array(&look, from, (mesh_array)MESH_ARRAY(materials, 1), from->material_count, job);
    if (ok && from->texture_count > 0) {
        look.textures = quarry_alloc(from->texture_count, sizeof *look.textures, job);
        ok = look.textures != NULL;
    }
    for (size_t i = 0; ok && i < from->texture_count; i++)
        ok = copy_texture(&look.textures[look.texture_count++], &from->textures[i], job);
    if (!ok) {
        quarry_mesh_release(&look);
        return false;
    }
    to->materials = look.materials;
    to->material_count = from->material_count;
    to->textures = look.textures;
    to->texture_count = look.texture_count;
    return true;
}

bool quarry_mesh_copy(quarry_mesh *copy, const quarry_mesh *mesh, quarry_job *job) {
    *copy =
        (quarry_mesh){.vertex_count = mesh->vertex_count, .triangle_count = mesh->triangle_count};
    bool ok = quarry_mesh_copy_materials(copy, mesh, job);
    for (size_t i = 0; ok && i < QUARRY_COUNT(vertex_arrays); i++)
        ok = copy_array(copy, mesh, vertex_arrays[i], mesh->vertex_count, job);
    for (size_t i = 0; ok && i < QUARRY_COUNT(triangle_arrays); i++)
        ok = copy_array(copy, mesh, triangle_arrays[i], mesh->triangle_count, job);
    if (!ok)
        quarry_mesh_release(copy);
    return ok;
}

bool quarry_mesh_gather_vertices(quarry_mesh *to, const quarry_mesh *from, const uint32_t *vertices,
                                 quarry_job *job) {
    for (size_t i = 0; i < QUARRY_COUNT(vertex_arrays); i++) {
        mesh_array array = vertex_arrays[i];
        const uint8_t *values = values_of(from, array);
        uint8_t *copy = values ? quarry_alloc(to->vertex_count, array.size, job) : NULL;
        if (values && !copy)
            return false;
        memcpy((uint8_t *)to + array.offset, &copy, sizeof copy);
        for (size_t v = 0; copy && v < to->vertex_count; v++)
            memcpy(copy + v * array.size, values + vertices[v] * array.size, array.size);
    }
    return true;
}

void quarry_mesh_strip(quarry_mesh *mesh) {
    quarry_mesh bare = {
        .vertex_count = mesh->vertex_count,
        .positions = mesh->positions,
        .triangle_count = mesh->triangle_count,
        .indices = mesh->indices,
    };
    mesh->positions = NULL;
    mesh->indices = NULL;
    quarry_mesh_release(mesh);
    *mesh = bare;
}

/* `places` is zeroed room for a number at each vertex. */
static void compact_vertices(quarry_mesh *mesh, uint32_t *places) {
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        places[mesh->indices[i]] = 1;
    uint32_t kept = 0;
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        if (places[v] == 0)
            continue;
        if (kept != v)
            quarry_mesh_copy_vertex(mesh, kept, v);
        places[v] = kept++;
    }
    if (kept == mesh->vertex_count)
        return;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        mesh->indices[i] = places[mesh->indices[i]];
    mesh->vertex_count = kept;
}

bool quarry_mesh_keep_triangles(quarry_mesh *mesh, const bool *keep, quarry_job *job) {
    uint32_t *places = quarry_alloc(mesh->vertex_count, sizeof *places, job);
    if (!places)
        return false;
    size_t kept = 0;
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        if (keep && !keep[t])
            continue;
        memmove(mesh->indices + 3 * kept, mesh->indices + 3 * t, 3 * sizeof *mesh->indices);
        if (mesh->triangle_materials)
            mesh->triangle_materials[kept] = mesh->triangle_materials[t];
        kept++;
    }
    mesh->triangle_count = kept;
    compact_vertices(mesh, places);
    quarry_free(places);
    return true;
}

bool quarry_mesh_drop_unused_vertices(quarry_mesh *mesh, quarry_job *job) {
    return quarry_mesh_keep_triangles(mesh, NULL, job);
}

static bool grow_array(quarry_mesh *mesh, mesh_array array, size_t count, size_t more,
                       quarry_job *job) {
    bool required = array.offset == offsetof(quarry_mesh, positions) ||
                    array.offset == offsetof(quarry_mesh, indices);
    if (more == 0 || (!required && !values_of(mesh, array)))
        return true;
    size_t capacity = 0; /* unknown, which also makes the new room exact */
    if (!quarry_reserve((uint8_t *)mesh + array.offset, &capacity, count + more, array.size, job))
        return false;
    memset(values_of(mesh, array) + count * array.size, 0, more * array.size);
    return true;
}

bool quarry_mesh_grow(quarry_mesh *mesh, size_t more_vertices, size_t more_triangles,
                      quarry_job *job) {
    if (mesh->vertex_count + more_vertices >= QUARRY_NO_INDEX ||
        mesh->triangle_count + more_triangles >= QUARRY_NO_INDEX / 3)
        return quarry_fail(job, QUARRY_TOO_LARGE, "the mesh would outgrow 32-bit indices");
    for (size_t i = 0; i < QUARRY_COUNT(vertex_arrays); i++)
        if (!grow_array(mesh, vertex_arrays[i], mesh->vertex_count, more_vertices, job))
            return false;
    for (size_t i = 0; i < QUARRY_COUNT(triangle_arrays); i++)
        if (!grow_array(mesh, triangle_arrays[i], mesh->triangle_count, more_triangles, job))
            return false;
    mesh->vertex_count += more_vertices;
    mesh->triangle_count += more_triangles;
    return true;
}

void quarry_mesh_copy_vertex(quarry_mesh *mesh, size_t to, size_t from) {
    mesh->positions[to] = mesh->positions[from];
    if (mesh->normals)
        mesh->normals[to] = mesh->normals[from];
    if (mesh->tangents)
        mesh->tangents[to] = mesh->tangents[from];
    if (mesh->uvs)
        mesh->uvs[to] = mesh->uvs[from];
    if (mesh->colors)
        mesh->colors[to] = mesh->colors[from];
    if (mesh->cavity)
        mesh->cavity[to] = mesh->cavity[from];
}

static uint8_t mix_bytes(uint8_t a, uint8_t b, float share) {
    return quarry_to_byte(glm_lerp(a, b, share) / 255.0f);
}

static vec3s mix_directions(vec3s a, vec3s b, float share) {
    vec3s mixed = glms_vec3_lerp(a, b, share);
    return glms_vec3_norm2(mixed) > FLT_EPSILON ? glms_vec3_normalize(mixed) : a;
}

void quarry_mesh_mix_vertices(quarry_mesh *mesh, size_t to, size_t a, size_t b, float share) {
    mesh->positions[to] = glms_vec3_lerp(mesh->positions[a], mesh->positions[b], share);
    if (mesh->normals)
        mesh->normals[to] = mix_directions(mesh->normals[a], mesh->normals[b], share);
    if (mesh->tangents) {
        vec3s along =
            mix_directions(glms_vec3(mesh->tangents[a]), glms_vec3(mesh->tangents[b]), share);
        mesh->tangents[to] = glms_vec4(along, mesh->tangents[a].w);
    }
    if (mesh->uvs)
        mesh->uvs[to] = glms_vec2_lerp(mesh->uvs[a], mesh->uvs[b], share);
    if (mesh->colors) {
        quarry_rgba from = mesh->colors[a];
        quarry_rgba end = mesh->colors[b];
        mesh->colors[to] =
            (quarry_rgba){mix_bytes(from.r, end.r, share), mix_bytes(from.g, end.g, share),
                          mix_bytes(from.b, end.b, share), mix_bytes(from.a, end.a, share)};
    }
    if (mesh->cavity)
        mesh->cavity[to] = glm_lerp(mesh->cavity[a], mesh->cavity[b], share);
}

bool quarry_mesh_append(quarry_mesh *mesh, const quarry_mesh *other, quarry_job *job) {
    size_t first_vertex = mesh->vertex_count;
    size_t first_corner = 3 * mesh->triangle_count;
    if (!quarry_mesh_grow(mesh, other->vertex_count, other->triangle_count, job))
        return false;
    for (size_t i = 0; i < QUARRY_COUNT(vertex_arrays); i++) {
        size_t size = vertex_arrays[i].size;
        uint8_t *to = values_of(mesh, vertex_arrays[i]);
        const uint8_t *from = values_of(other, vertex_arrays[i]);
        if (to && from)
            memcpy(to + first_vertex * size, from, other->vertex_count * size);
    }
    for (size_t i = 0; i < 3 * other->triangle_count; i++)
        mesh->indices[first_corner + i] = other->indices[i] + (uint32_t)first_vertex;
    return true;
}

/* The linear part at about unit size, so that its inverse is finite in any units. */
static mat3s turn_of(mat4s matrix) {
    mat3s linear = glms_mat4_pick3(matrix);
    float largest = FLT_MIN;
    for (int column = 0; column < 3; column++)
        largest = glm_max(largest, glms_vec3_max(glms_vec3_abs(linear.col[column])));
    return glms_mat3_scale(linear, 1.0f / largest);
}

void quarry_mesh_transform(quarry_mesh *mesh, mat4s matrix) {
    mat3s turn = turn_of(matrix);
    float handedness = glms_mat3_det(turn) < 0.0f ? -1.0f : 1.0f;
    /* The cofactors turn normals as the inverse transpose does, and exist for any matrix. */
    mat3s cofactors;
    for (int column = 0; column < 3; column++)
        cofactors.col[column] = glms_vec3_scale(
            glms_vec3_cross(turn.col[(column + 1) % 3], turn.col[(column + 2) % 3]), handedness);

    for (size_t v = 0; v < mesh->vertex_count; v++) {
        mesh->positions[v] = glms_mat4_mulv3(matrix, mesh->positions[v], 1.0f);
        if (mesh->normals)
            mesh->normals[v] = glms_vec3_normalize(glms_mat3_mulv(cofactors, mesh->normals[v]));
        if (mesh->tangents) {
            vec3s along = glms_vec3_normalize(glms_mat3_mulv(turn, glms_vec3(mesh->tangents[v])));
            mesh->tangents[v] = glms_vec4(along, mesh->tangents[v].w * handedness);
        }
    }
    for (size_t t = 0; handedness < 0.0f && t < mesh->triangle_count; t++)
        quarry_flip_triangle(mesh->indices, t);
}
