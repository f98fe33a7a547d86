/* The cells of a grid that a surface passes through. Cells join where they touch, so eyes, a helmet
 * or an arm that is a part of its own in the file still belongs to what it is set into. */
#pragma once

#include "geometry/mesh/topology.h"

/* Starts as {0}. */
typedef struct {
    vec3s origin;
    float spacing;
    int size[3];
    uint32_t *numbers; /* for each place in the grid: its cell, or QUARRY_NO_INDEX */
    size_t count;
    uint32_t *places; /* for each cell */
    int steps[26];    /* from a place to its neighbours */
} quarry_crust;

/* `spacing` is widened if the grid would be very large. */
bool quarry_crust_create(quarry_crust *crust, const quarry_mesh *mesh, float spacing,
                         quarry_job *job);
void quarry_crust_release(quarry_crust *crust);

vec3s quarry_crust_centre(const quarry_crust *crust, uint32_t cell);

/* The cell that a point of the surface lies in. */
uint32_t quarry_crust_cell(const quarry_crust *crust, vec3s point);

/* Neighbour 0 to 25, or QUARRY_NO_INDEX. */
static inline uint32_t quarry_crust_neighbour(const quarry_crust *crust, uint32_t cell, int which) {
    return crust->numbers[(int)crust->places[cell] + crust->steps[which]];
}

/* Writes for each cell the lowest one that it is joined to through cells of its own kind. `kinds`
 * may be NULL, for all alike. */
void quarry_crust_group(uint32_t *groups, const quarry_crust *crust, const uint8_t *kinds);

/* Blends the values of the cells round a point of the surface, with no kinks. */
float quarry_crust_sample(const quarry_crust *crust, const float *values, vec3s point);
