/* Changes to a mesh that carry every attribute and material along. One that fails leaves the mesh
 * as it was. */
#pragma once

#include "geometry/mesh/mesh.h"

/* The vertex arrays that a mesh has besides its positions. */
typedef struct {
    int count;
    struct {
        void *values;
        size_t size; /* of one value: a multiple of four bytes */
    } items[5];
} quarry_attributes;

quarry_attributes quarry_mesh_attributes(const quarry_mesh *mesh);

/* Copies everything but the annex, textures too. */
bool quarry_mesh_copy(quarry_mesh *copy, const quarry_mesh *mesh, quarry_job *job);

/* Gives `to`, which has none, copies of the materials and textures of `from`. */
bool quarry_mesh_copy_materials(quarry_mesh *to, const quarry_mesh *from, quarry_job *job);

/* Fills the vertex arrays of `to`, which has its count, with the listed vertices of `from`. */
bool quarry_mesh_gather_vertices(quarry_mesh *to, const quarry_mesh *from, const uint32_t *vertices,
                                 quarry_job *job);

/* Frees everything but positions and indices. */
void quarry_mesh_strip(quarry_mesh *mesh);

/* Keeps the triangles that are marked and the vertices that they use, both in their order. */
bool quarry_mesh_keep_triangles(quarry_mesh *mesh, const bool *keep, quarry_job *job);
bool quarry_mesh_drop_unused_vertices(quarry_mesh *mesh, quarry_job *job);

/* Appends zeroed vertices and triangles. Each call may move every array, so count first. */
bool quarry_mesh_grow(quarry_mesh *mesh, size_t more_vertices, size_t more_triangles,
                      quarry_job *job);

void quarry_mesh_copy_vertex(quarry_mesh *mesh, size_t to, size_t from);
/* Sets vertex `to`, in every attribute, to the point `share` of the way from `a` to `b`. */
void quarry_mesh_mix_vertices(quarry_mesh *mesh, size_t to, size_t a, size_t b, float share);

/* Appends the vertices and triangles of `other`, in the first material. Attributes that `other`
 * lacks are zero, and those that `mesh` lacks are left out. */
bool quarry_mesh_append(quarry_mesh *mesh, const quarry_mesh *other, quarry_job *job);

/* Moves positions, normals and tangents. A mirroring matrix also reverses the triangles, so that
 * outside stays outside. */
void quarry_mesh_transform(quarry_mesh *mesh, mat4s matrix);

/* Reverses the triangle's winding; its vertices stay as they are. */
static inline void quarry_flip_triangle(uint32_t *indices, size_t triangle) {
    uint32_t second = indices[3 * triangle + 1];
    indices[3 * triangle + 1] = indices[3 * triangle + 2];
    indices[3 * triangle + 2] = second;
}
