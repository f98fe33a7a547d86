#include "render/statue/particles.h"

#include "scene/statue.h"

#include "mote.frag.glsl.h"
#include "mote.vert.glsl.h"
#include "shard.frag.glsl.h"
#include "shard.vert.glsl.h"
#include "smoke.frag.glsl.h"
#include "smoke.vert.glsl.h"

#include <quarry/particles.h>

/* As in mote.vert.glsl. */
typedef enum {
    MOTE_DUST,
    MOTE_DRIFT,
    MOTE_BURST,
    MOTE_SMOKE,
} mote_kind;

enum {
    DUST_MOTES = 900,
    /* For each share of the emitters. */
    DRIFT_MOTES = 48,
    BURST_MOTES = 64,
    SMOKE_MOTES = 34,
    SHARDS = 6,
    WISPS = 2,
    /* As in smoke.vert.glsl. */
    WISP_SEGMENTS = 56,
};

quarry_statue_particles quarry_statue_particles_upload(quarry_gl *gl) {
    return (quarry_statue_particles){
        .motes = quarry_gl_program(gl, mote_vert_glsl, mote_frag_glsl),
        .smoke = quarry_gl_program(gl, smoke_vert_glsl, smoke_frag_glsl),
        .shards = quarry_gl_program(gl, shard_vert_glsl, shard_frag_glsl),
        .no_attributes = quarry_gl_vertex_array(gl),
    };
}

/* Triangles rather than points, whose size some GPUs cap. Instances of so few vertices would leave
 * most of a GPU's lanes idle. */
static void draw_sprites(int count) {
    glDrawArrays(GL_TRIANGLES, 0, 6 * count);
}

static void draw_motes(GLuint program, mote_kind kind, int count) {
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "kind"), kind);
    draw_sprites(count);
}

void quarry_statue_particles_draw(const quarry_statue_particles *particles, uint32_t movements,
                                  int emitter_count) {
    int shares = emitter_count / QUARRY_EMITTERS_A_SHARE;
    glBindVertexArray(particles->no_attributes);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);

    /* Laid under what is there, so that dust shows through the statue only where that fades. */
    glDisable(GL_DEPTH_TEST);
    glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
    draw_motes(particles->motes, MOTE_DUST, DUST_MOTES);

    glEnable(GL_DEPTH_TEST);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (shares > 0 && movements & QUARRY_PARTICLES_SMOKE) {
        glUseProgram(particles->smoke);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (WISP_SEGMENTS + 1), WISPS * shares);
        draw_motes(particles->motes, MOTE_SMOKE, SMOKE_MOTES * shares);
    }
    if (shares > 0 && movements & QUARRY_PARTICLES_DRIFT)
        draw_motes(particles->motes, MOTE_DRIFT, DRIFT_MOTES * shares);
    if (shares > 0 && movements & QUARRY_PARTICLES_BURSTS)
        draw_motes(particles->motes, MOTE_BURST, BURST_MOTES * shares);
    if (shares > 0 && movements & QUARRY_PARTICLES_SHARDS) {
        glUseProgram(particles->shards);
        draw_sprites(SHARDS * shares);
    }
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}
