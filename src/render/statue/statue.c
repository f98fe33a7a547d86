/* The statue's stage: a shadow pass, the stone, then the particles. */
#include "render/statue/particles.h"
#include "render/statue/pieces.h"
#include "render/statue/uniforms.h"
#include "render/viewer/viewer.h"

/* The map fits the figure closely, and the penumbra is a dozen of its texels wide. */
enum {
    SHADOW_MAP_SIZE = 1024
};

/* Texture slots. The scene's pictures come first. */
enum {
    STONE_MAP,
    RELIEF_MAP,
    VEIN_MAP,
    MASK_MAP,
    SHADOW_MAP,
    PIECE_MAP,
    TEXTURE_COUNT,
};

static const char *const samplers[TEXTURE_COUNT + 1] = {
    [STONE_MAP] = "stone_map", [RELIEF_MAP] = "relief_map", [VEIN_MAP] = "vein_map",
    [MASK_MAP] = "mask_map",   [SHADOW_MAP] = "shadow_map", [PIECE_MAP] = "piece_map",
};

static const struct {
    const char *image;
    quarry_gpu_format format;
    quarry_gpu_wrap wrap;
} maps[] = {
    [STONE_MAP] = {QUARRY_STONE_IMAGE, QUARRY_GPU_SRGBA8, QUARRY_GPU_REPEAT},
    [RELIEF_MAP] = {QUARRY_RELIEF_IMAGE, QUARRY_GPU_RGBA8, QUARRY_GPU_REPEAT},
    [VEIN_MAP] = {QUARRY_VEINS_IMAGE, QUARRY_GPU_RGBA8, QUARRY_GPU_REPEAT},
    [MASK_MAP] = {QUARRY_MASKS_IMAGE, QUARRY_GPU_RGBA8, QUARRY_GPU_CLAMP},
};

typedef struct {
    quarry_statue_data statue;
    quarry_statue_motion motion;

    quarry_statue_body body;
    quarry_statue_particles particles;
    quarry_gpu_texture textures[TEXTURE_COUNT];
} statue_state;

static void configure(void *state, const quarry_scene *scene) {
    statue_state *self = state;
    quarry_statue_data_read(&self->statue, scene);
}

static bool step(void *state, const quarry_input *input, bool first) {
    statue_state *self = state;
    self->motion.wounded_side = self->statue.wounded_side;
    return quarry_statue_step(&self->motion, input, first);
}

static void prepare(void *state, quarry_gpu *gpu) {
    statue_state *self = state;
    quarry_statue_body_prepare(&self->body, gpu, samplers);
    self->particles = quarry_statue_particles_prepare(gpu, samplers);
}

static bool upload_meshes(void *state, const quarry_scene *scene, quarry_gpu *gpu,
                          quarry_job *job) {
    statue_state *self = state;
    return quarry_statue_body_upload(&self->body, gpu, scene, &self->statue, job);
}

static bool upload(void *state, const quarry_scene *scene, quarry_gpu *gpu, quarry_job *job) {
    statue_state *self = state;
    if (!quarry_scene_find_image(scene, QUARRY_STONE_IMAGE) ||
        !quarry_scene_find_image(scene, QUARRY_RELIEF_IMAGE))
        return quarry_fail_with(job, QUARRY_BAD_FILE, "the statue's scene has no stone");

    quarry_image blank = {1, 1, &(quarry_rgba){0}};
    for (size_t i = 0; i < QUARRY_COUNT(maps); i++) {
        const quarry_image *image = quarry_scene_find_image(scene, maps[i].image);
        self->textures[i] =
            quarry_gpu_upload_image(gpu, image ? image : &blank, maps[i].format, maps[i].wrap);
    }
    self->textures[SHADOW_MAP] = quarry_gpu_make_shadow_map(gpu, SHADOW_MAP_SIZE);
    self->textures[PIECE_MAP] =
        quarry_statue_make_piece_map(&self->body, gpu, &self->statue.pieces);
    self->body.mesh_count = 0;
    return upload_meshes(state, scene, gpu, job);
}

static void begin_pass(const statue_state *self, quarry_gpu *gpu,
                       const quarry_statue_uniforms *frame, quarry_gpu_pass pass) {
    quarry_gpu_begin_pass(gpu, &pass);
    quarry_gpu_set_uniforms(gpu, QUARRY_GPU_FRAME, frame, sizeof *frame);
    quarry_gpu_set_textures(gpu, self->textures, TEXTURE_COUNT);
}

/* A statue whose hidden walls are still on their way stays at rest. */
static float damage_of(const statue_state *self) {
    bool is_driven =
        self->motion.has_damage && (float)self->body.mesh_count >= self->statue.mesh_count;
    return self->statue.pieces.count == 0 ? 0.0f
           : is_driven                    ? self->motion.damage
                                          : self->statue.damage;
}

static void draw(void *state, quarry_gpu *gpu, int width, int height) {
    statue_state *self = state;
    quarry_statue_uniforms frame;
    quarry_statue_frame(&frame, &self->statue, &self->motion, damage_of(self), width, height);
    quarry_statue_move_pieces(&self->body, gpu, &self->statue.pieces, &frame,
                              quarry_statue_drift_clock(&self->motion));

    begin_pass(self, gpu, &frame,
               (quarry_gpu_pass){self->textures[SHADOW_MAP], .width = SHADOW_MAP_SIZE,
                                 .height = SHADOW_MAP_SIZE});
    quarry_statue_body_draw(&self->body, gpu, QUARRY_GPU_ONTO_DEPTH, frame.damage);
    quarry_gpu_end_pass(gpu);

    begin_pass(self, gpu, &frame, (quarry_gpu_pass){.width = width, .height = height});
    quarry_statue_body_draw(&self->body, gpu, QUARRY_GPU_ONTO_CANVAS, frame.damage);
    uint32_t movements = self->motion.at_rest ? 0 : (uint32_t)self->statue.look.particles;
    quarry_statue_particles_draw(&self->particles, gpu, movements, &frame,
                                 self->statue.light.particle_amount);
    quarry_gpu_end_pass(gpu);
}

static vec2s focus(const void *state, float aspect) {
    const statue_state *self = state;
    return quarry_statue_focus(&self->statue, &self->motion, damage_of(self), aspect);
}

const quarry_stage quarry_statue_stage = {
    sizeof(statue_state), configure, step, prepare, upload, draw, focus, upload_meshes,
};
