/* Dust, smoke and shards. The shaders make each from its number and the clock, so there are no
 * buffers and no work for each particle here. */
#pragma once

#include "render/gpu/gpu.h"
#include "render/statue/uniforms.h"

typedef struct {
    quarry_gpu_pipeline dust, motes, smoke, shards;
} quarry_statue_particles;

quarry_statue_particles quarry_statue_particles_prepare(quarry_gpu *gpu,
                                                        const char *const *samplers);

/* In the statue's pass, after it. `movements` holds bits of quarry_particles. */
void quarry_statue_particles_draw(const quarry_statue_particles *particles, quarry_gpu *gpu,
                                  uint32_t movements, const quarry_statue_uniforms *frame,
                                  float amount);
