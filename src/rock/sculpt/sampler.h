/* Samples a star-shaped rock's surface without a mesh, to bake maps from. */
#pragma once

#include "rock/sculpt/sculpt.h"

typedef struct {
    vec3s position, normal;
    float cavity;
} quarry_rock_sample;

/* Starts as {0}. Cavity is measured across several texels, so it is kept in a cube map, where each
 * carved point serves five measurements. */
typedef struct {
    const quarry_rock_shape *shape;
    float spacing;
    int side;
    float *cavity; /* six faces of `side` by `side` */
} quarry_rock_sampler;

/* The normal is measured over `spacing` radians: about a texel. The shape must outlive it.
 * Release it even after a failure. */
bool quarry_rock_sampler_create(quarry_rock_sampler *sampler, const quarry_rock_shape *shape,
                                float spacing, quarry_job *job);
void quarry_rock_sampler_release(quarry_rock_sampler *sampler);

/* Directions may have any length but zero. Safe to call from several threads. */
void quarry_sample_rock(quarry_rock_sample *samples, const quarry_rock_sampler *sampler,
                        const vec3s *directions, size_t count);
