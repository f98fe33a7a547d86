/* Dust, smoke and shards. The shaders make each from its number and the clock, so there are no
 * buffers and no work for each particle here. */
#pragma once

#include "render/gpu/gl.h"

typedef struct {
    GLuint motes, smoke, shards;
    GLuint no_attributes;
} quarry_statue_particles;

quarry_statue_particles quarry_statue_particles_upload(quarry_gl *gl);

/* After the statue, with its uniforms bound. `movements` holds bits of quarry_particles. */
void quarry_statue_particles_draw(const quarry_statue_particles *particles, uint32_t movements,
                                  int emitter_count);
