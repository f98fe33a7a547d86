/* The oriented points that Poisson reconstruction integrates over. */
#pragma once

#include "geometry/mesh/mesh.h"

/* In the units of a grid's cells. */
typedef struct {
    vec3s position;
    vec3s normal; /* as long as the area that the sample stands for */
} quarry_oriented_point;

/* Starts as {0}, and can be filled again. Free `items`. */
typedef struct {
    quarry_oriented_point *items;
    size_t count, capacity;
} quarry_oriented_points;

/* Covers each triangle, moved by its `lift` along its normal and then scaled about the origin, with
 * points less than a unit apart. */
bool quarry_sample_faces(quarry_oriented_points *points, const quarry_mesh *mesh,
                         const float *lifts, float scale, quarry_job *job);
