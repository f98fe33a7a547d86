#include "render/statue/particles.h"

#include "scene/statue/statue.h"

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
    MOTE_GRIT,
    MOTE_CHIP,
} mote_kind;

enum {
    DUST_MOTES = 900,
    /* From all the pieces, of which a few at a time are coming away. */
    GRIT_MOTES = 2600,
    CHIPS = 260,
    /* For each share of the emitters. */
    DRIFT_MOTES = 48,
    BURST_MOTES = 64,
    SMOKE_MOTES = 60,
    SHARDS = 6,
    WISPS = 2,
    /* As in smoke.vert.glsl. */
    WISP_SEGMENTS = 56,
};

quarry_statue_particles quarry_statue_particles_prepare(quarry_gpu *gpu,
                                                        const char *const *samplers) {
    quarry_statue_particles particles;
    quarry_gpu_pipeline_def motes = {mote_vert_glsl, mote_frag_glsl, samplers,
                                     .blend = QUARRY_GPU_OVER, .keeps_depth = true};
    particles.motes = quarry_gpu_make_pipeline(gpu, &motes);

    /* Laid under what is there, so that dust shows through the statue only where that fades. */
    quarry_gpu_pipeline_def dust = motes;
    dust.blend = QUARRY_GPU_UNDER;
    dust.depth_test = QUARRY_GPU_ALWAYS;
    particles.dust = quarry_gpu_make_pipeline(gpu, &dust);

    quarry_gpu_pipeline_def smoke = motes;
    smoke.vertex_shader = smoke_vert_glsl;
    smoke.fragment_shader = smoke_frag_glsl;
    smoke.is_strip = true;
    particles.smoke = quarry_gpu_make_pipeline(gpu, &smoke);

    quarry_gpu_pipeline_def shards = motes;
    shards.vertex_shader = shard_vert_glsl;
    shards.fragment_shader = shard_frag_glsl;
    particles.shards = quarry_gpu_make_pipeline(gpu, &shards);
    return particles;
}

/* Triangles rather than points, whose size some GPUs cap. Instances of so few vertices would leave
 * most of a GPU's lanes idle. */
static void draw_sprites(quarry_gpu *gpu, quarry_gpu_pipeline pipeline, int count) {
    quarry_gpu_draw(gpu, pipeline, NULL, 0, 6 * count, 1);
}

static void draw_motes(quarry_gpu *gpu, quarry_gpu_pipeline pipeline, mote_kind kind, int count) {
    const int32_t block[4] = {kind};
    quarry_gpu_set_uniforms(gpu, QUARRY_GPU_DRAW, block, sizeof block);
    draw_sprites(gpu, pipeline, count);
}

static int scaled(int count, float amount) {
    return (int)((float)count * amount + 0.5f);
}

void quarry_statue_particles_draw(const quarry_statue_particles *particles, quarry_gpu *gpu,
                                  uint32_t movements, const quarry_statue_uniforms *frame,
                                  float amount) {
    draw_motes(gpu, particles->dust, MOTE_DUST, scaled(DUST_MOTES, amount));
    if (movements && frame->piece_count > 0) {
        draw_motes(gpu, particles->motes, MOTE_GRIT, scaled(GRIT_MOTES, amount));
        if (movements & QUARRY_PARTICLES_SHARDS)
            draw_motes(gpu, particles->shards, MOTE_CHIP, scaled(CHIPS, amount));
    }
    int shares = frame->emitter_count / QUARRY_EMITTERS_A_SHARE;
    if (shares == 0)
        return;
    if (movements & QUARRY_PARTICLES_SMOKE) {
        quarry_gpu_draw(gpu, particles->smoke, NULL, 0, 2 * (WISP_SEGMENTS + 1),
                        scaled(WISPS * shares, amount));
        draw_motes(gpu, particles->motes, MOTE_SMOKE, scaled(SMOKE_MOTES * shares, amount));
    }
    if (movements & QUARRY_PARTICLES_DRIFT)
        draw_motes(gpu, particles->motes, MOTE_DRIFT, scaled(DRIFT_MOTES * shares, amount));
    if (movements & QUARRY_PARTICLES_BURSTS)
        draw_motes(gpu, particles->motes, MOTE_BURST, scaled(BURST_MOTES * shares, amount));
    if (movements & QUARRY_PARTICLES_SHARDS)
        draw_motes(gpu, particles->shards, MOTE_DRIFT, scaled(SHARDS * shares, amount));
}
