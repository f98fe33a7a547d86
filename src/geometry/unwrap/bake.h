/* Baking: visits the place on a mesh that each texel of its map shows, then pads the maps. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Starts as {0}. */
typedef struct {
    const quarry_mesh *mesh;
    int size;
    uint32_t *triangles; /* for each texel, or QUARRY_NO_INDEX */
    uint32_t *sources;   /* the texel that each copies in padding, or QUARRY_NO_INDEX */
} quarry_baker;

typedef struct {
    size_t index; /* y * size + x */
    uint32_t triangle;
    vec3s weights; /* of its corners */
    vec3s position, normal;
    /* Unit, and square to the normal; the bitangent points up the picture. Zero if the mesh has no
     * tangents. */
    vec3s tangent, bitangent;
} quarry_texel;

/* Rasterises the UVs, which lie in the unit square. A triangle also gets the free texels that
 * bilinear filtering reads at its edges, so even the smallest has some. The mesh must outlive the
 * baker; without normals, its faces' are used. */
bool quarry_baker_create(quarry_baker *baker, const quarry_mesh *mesh, int size, quarry_job *job);
/* For a mesh that holds several LODs: the first `finest` triangles take their texels before the
 * rest. */
bool quarry_baker_create_for_lods(quarry_baker *baker, const quarry_mesh *mesh, size_t finest,
                                  int size, quarry_job *job);
void quarry_baker_release(quarry_baker *baker);

/* Returns false if no triangle has the texel. */
bool quarry_baker_texel(const quarry_baker *baker, int x, int y, quarry_texel *texel);

/* Calls `visit` once for each texel that a triangle has, from several threads at once. Fails only
 * if cancelled. */
typedef void quarry_texel_fn(void *user, const quarry_texel *texel);
bool quarry_bake(const quarry_baker *baker, quarry_texel_fn *visit, void *user, quarry_job *job);

/* Spreads the charts' edges into the gutters of a map of the baker's size, and fills what is far
 * from any chart with the mean. */
void quarry_baker_pad(const quarry_baker *baker, quarry_image *map);

/* A unit direction as a texel of a tangent-space normal map. */
static inline quarry_rgba quarry_encode_normal(const quarry_texel *texel, vec3s direction) {
    return (quarry_rgba){quarry_to_byte(0.5f + 0.5f * glms_vec3_dot(direction, texel->tangent)),
                         quarry_to_byte(0.5f + 0.5f * glms_vec3_dot(direction, texel->bitangent)),
                         quarry_to_byte(0.5f + 0.5f * glms_vec3_dot(direction, texel->normal)),
                         255};
}

/* The value between a triangle's vertices. */
static inline vec3s quarry_interpolate(const vec3s *values, const uint32_t corners[3],
                                       vec3s weights) {
    vec3s sum = glms_vec3_scale(values[corners[0]], weights.x);
    return quarry_along(quarry_along(sum, values[corners[1]], weights.y), values[corners[2]],
                        weights.z);
}

/* Fills in all of the texel but its index, from its triangle and weights. */
void quarry_locate_texel(quarry_texel *texel, const quarry_mesh *mesh);
