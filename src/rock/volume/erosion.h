/* Breaks and weathers a body. The patterns lie in world metres: a larger rock shows more of them,
 * and neighbours share them. */
#pragma once

#include "geometry/remesh/sparse_grid.h"
#include "rock/volume/columns.h"

/* Octave n has a wavelength of QUARRY_FIRST_WAVELENGTH / QUARRY_OCTAVE_RATIO^n. */
#define QUARRY_FIRST_WAVELENGTH 39.0625f
#define QUARRY_OCTAVE_RATIO 2.5f

typedef struct {
    const quarry_body *body;
    quarry_geology geology; /* with the roughness applied */
    float3 foliation;
    float3 dip; /* as strata_levelled takes it */
    bool breaks_edges, has_treads, drops_pegs;
    float spared_edge; /* in metres: what is taken off the depth of every chamfer */
    column_frame columns;
    float step; /* in widths: the most that a fracture steps back from one column to the next */
    float
        cutting; /* above 0, more fractures cut across the columns, and fewer follow their joints */
    uint32_t seed;
    int first_octave, end_octave;
    float wavelength; /* of the first octave */
} quarry_erosion;

quarry_erosion quarry_plan_erosion(const quarry_body *body, const quarry_rock_def *def);

/* Writes about the signed distance from the finished stone, negative inside, at a brick of nodes a
 * voxel apart. The floor plays no part. */
void quarry_erode_brick(float distances[QUARRY_BRICK_NODES], const quarry_erosion *erosion,
                        vec3s origin);

/* Likewise for the body cut into columns, before it is eroded. */
void quarry_cut_columns(float distances[QUARRY_BRICK_NODES], const quarry_erosion *erosion,
                        vec3s origin);
