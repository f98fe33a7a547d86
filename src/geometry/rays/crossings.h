/* The pairs of a mesh's triangles that cross or touch, as quarry_triangles_cross decides. */
#pragma once

#include "geometry/rays/rays.h"

typedef struct {
    size_t count;
    uint32_t (*pairs)[2]; /* the lower triangle first, in rising order; free with quarry_free */
    bool too_many;        /* then `count` is the limit, and there is no list */
} quarry_crossings;

/* The search ends beyond `most` pairs, since a heap of triangles has them by the square of its
 * size. A limit of 0 only asks whether there is any. */
bool quarry_find_crossings(quarry_crossings *crossings, const quarry_rays *rays, size_t most,
                           quarry_job *job);

/* The same for a mesh that has no hierarchy yet. */
bool quarry_mesh_crossings(quarry_crossings *crossings, const quarry_mesh *mesh, size_t most,
                           quarry_job *job);
