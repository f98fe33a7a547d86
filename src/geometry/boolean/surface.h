/* The boundary of a union as a manifold in floats, and the steps that finish it. */
#pragma once

#include "base/memory.h"
#include "geometry/boolean/arrangement.h"
#include "geometry/boolean/half_edges.h"

/* In grid steps: the gap between floats at the largest coordinate. */
#define QUARRY_FLOAT_STEP ((float)(1 << (QUARRY_GRID_BITS - 24)))

/* Keeping to whole coordinates lets the result pass through a union again unchanged. */
static inline vec3s quarry_on_grid(vec3s point) {
    return quarry_vec3((int64_t)point.x, (int64_t)point.y, (int64_t)point.z);
}

/* A face that names a vertex twice has been removed. Release `memory` with quarry_scratch_free. */
typedef struct {
    quarry_half_edges edges;
    uint32_t *sources; /* for each face, the grid's triangle that gives it its look */
    size_t vertex_count;
    vec3s *positions;
    bool *is_new; /* for each vertex: not one of the grid's, or a second use of one */
    quarry_scratch memory;
} quarry_surface;

/* Rounds the points, and gives each sheet its own edges and vertices where several meet. Parts and
 * cavities too thin for floats are removed, as are crumbs that cuts set loose. */
bool quarry_surface_create(quarry_surface *surface, const quarry_arrangement *boundary,
                           quarry_job *job);

/* Makes small changes until no faces cross, touch or lack area. Counts those that still do. */
bool quarry_surface_untangle(quarry_surface *surface, const quarry_grid *grid, size_t *faults,
                             bool *changed, quarry_job *job);

/* Makes a mesh of the surface, scaled by 2 to the power `exponent`, with the attributes of `input`
 * but not its materials. The grid's triangle i is the input's triangle originals[i]. */
bool quarry_surface_to_mesh(quarry_mesh *mesh, const quarry_surface *surface, int exponent,
                            const quarry_mesh *input, const uint32_t *originals, quarry_job *job);
