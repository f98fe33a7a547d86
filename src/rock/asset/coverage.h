/* Which of a mesh's triangles covers each texel of a square map, and where. */
#pragma once

#include "geometry/mesh/mesh.h"

typedef struct {
    const quarry_mesh *mesh;
    int size;
    uint32_t *owners; /* one more than the triangle; free it with quarry_free */
} quarry_coverage;

/* The mesh's UVs must lie inside the map, unmirrored. A centre on a chart's edge is covered. */
bool quarry_cover_texels(quarry_coverage *coverage, const quarry_mesh *mesh, int size,
                         quarry_job *job);

/* A place on a mesh, as a mix of three vertices. */
typedef struct {
    const uint32_t *vertices; /* NULL where no triangle is */
    vec3s weights;
} quarry_mix;

quarry_mix quarry_mix_at(const quarry_coverage *coverage, int x, int y);

static inline vec3s quarry_mix_of(const quarry_mix *mix, const vec3s *values) {
    vec3s sum = glms_vec3_zero();
    for (int i = 0; i < 3; i++)
        sum = quarry_along(sum, values[mix->vertices[i]], mix->weights.raw[i]);
    return sum;
}
