/* Finds the sculpt behind a place on a LOD. A star-shaped rock is sampled afresh, straight out from
 * its centre; a volume's dense mesh is found by rays. */
#pragma once

#include "geometry/rays/rays.h"
#include "geometry/unwrap/bake.h"
#include "rock/paint/paint.h"

/* Starts as {0}, and must not move once made. */
typedef struct {
    const quarry_sculpture *sculpture;
    quarry_painter painter;
    quarry_triplanar scan;
    quarry_rock_sampler sampler; /* of a star-shaped rock */
    quarry_rays *rays;           /* of a volume */
    float reach;
    const quarry_mesh *occluded; /* the mesh whose vertices `occlusion` is for */
    float *occlusion;
} quarry_probe;

/* `blur` is a texel's width, and `error` the farthest that the LOD lies from the sculpt. Release it
 * even after a failure. */
bool quarry_probe_create(quarry_probe *probe, const quarry_sculpture *sculpture,
                         const quarry_rock_def *rock, float blur, float error, quarry_job *job);
void quarry_probe_release(quarry_probe *probe);

/* Without this, nothing is occluded. Texels must then lie on `stack`. The ground casts none. */
bool quarry_probe_occlusion(quarry_probe *probe, const quarry_mesh *stack,
                            const quarry_mesh *finest, quarry_job *job);

/* Safe to call from several threads. An occlusion of 1 is open. */
void quarry_probe_texels(quarry_rock_sample *samples, float *occlusion, const quarry_probe *probe,
                         const quarry_texel *texels, size_t count);
