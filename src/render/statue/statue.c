/* The statue's stage: a shadow pass, the stone, then the particles. */
#include "render/statue/particles.h"
#include "render/statue/uniforms.h"
#include "render/viewer/viewer.h"

#include "depth.frag.glsl.h"
#include "statue.frag.glsl.h"
#include "statue.vert.glsl.h"
#include "statue_depth.vert.glsl.h"

/* The map fits the figure closely, and the penumbra is a dozen of its texels wide. */
enum {
    SHADOW_MAP_SIZE = 1024
};

/* In the order of their texture units. Each sampler is called after its picture. */
static const struct {
    const char *image, *sampler;
    GLenum format, wrap;
} maps[] = {
    {QUARRY_STONE_IMAGE, "stone_map", GL_SRGB8_ALPHA8, GL_REPEAT},
    {QUARRY_RELIEF_IMAGE, "relief_map", GL_RGBA8, GL_REPEAT},
    {QUARRY_VEINS_IMAGE, "vein_map", GL_RGBA8, GL_REPEAT},
    {QUARRY_MASKS_IMAGE, "mask_map", GL_RGBA8, GL_CLAMP_TO_EDGE},
};

typedef struct {
    quarry_statue_data statue;
    quarry_statue_motion motion;

    GLuint depth_program, stone_program, uniform_buffer;
    GLuint textures[QUARRY_COUNT(maps)];
    quarry_gl_mesh mesh;
    quarry_gl_shadow_map shadow;
    quarry_statue_particles particles;
} statue_state;

static void configure(void *state, const quarry_scene *scene) {
    statue_state *self = state;
    quarry_statue_data_read(&self->statue, scene);
}

static bool step(void *state, const quarry_input *input, bool first) {
    statue_state *self = state;
    return quarry_statue_step(&self->motion, input, first);
}

static bool upload(void *state, const quarry_scene *scene, quarry_gl *gl, quarry_job *job) {
    statue_state *self = state;
    if (!quarry_scene_find_image(scene, QUARRY_STONE_IMAGE) ||
        !quarry_scene_find_image(scene, QUARRY_RELIEF_IMAGE))
        return quarry_fail_with(job, QUARRY_BAD_FILE, "the statue's scene has no stone");

    self->stone_program = quarry_gl_program(gl, statue_vert_glsl, statue_frag_glsl);
    self->depth_program = quarry_gl_program(gl, statue_depth_vert_glsl, depth_frag_glsl);
    self->particles = quarry_statue_particles_upload(gl);

    quarry_image blank = {1, 1, &(quarry_rgba){0}};
    for (size_t i = 0; i < QUARRY_COUNT(maps); i++) {
        const quarry_image *image = quarry_scene_find_image(scene, maps[i].image);
        self->textures[i] =
            quarry_gl_texture(gl, image ? image : &blank, maps[i].format, maps[i].wrap);
    }
    self->mesh = quarry_gl_upload_mesh(gl, &scene->meshes[0]);
    self->shadow = quarry_gl_create_shadow_map(gl, SHADOW_MAP_SIZE);
    self->uniform_buffer = quarry_gl_buffer(gl, GL_UNIFORM_BUFFER, NULL,
                                            sizeof(quarry_statue_uniforms), GL_DYNAMIC_DRAW);
    return true;
}

static void draw_stone(const statue_state *self, int width, int height) {
    glViewport(0, 0, width, height);
    glClearColor(0.0f, 0.0f, 0.0f, 0.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(self->stone_program);
    for (size_t i = 0; i < QUARRY_COUNT(maps); i++)
        quarry_gl_bind_texture(self->stone_program, maps[i].sampler, (int)i, self->textures[i]);
    quarry_gl_bind_texture(self->stone_program, "shadow_map", QUARRY_COUNT(maps),
                           self->shadow.texture);
    quarry_gl_draw_mesh(&self->mesh);
}

static void draw(void *state, int width, int height) {
    statue_state *self = state;
    quarry_statue_uniforms frame;
    quarry_statue_frame(&frame, &self->statue, &self->motion, width, height);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, self->uniform_buffer);
    glBufferSubData(GL_UNIFORM_BUFFER, 0, sizeof frame, &frame);

    glEnable(GL_CULL_FACE);
    quarry_gl_begin_shadows(&self->shadow);
    glUseProgram(self->depth_program);
    quarry_gl_draw_mesh(&self->mesh);
    quarry_gl_end_shadows(&self->shadow);

    draw_stone(self, width, height);
    uint32_t movements = self->motion.at_rest ? 0 : (uint32_t)self->statue.look.particles;
    quarry_statue_particles_draw(&self->particles, movements, self->statue.emitter_count);
}

static vec2s focus(const void *state, float aspect) {
    const statue_state *self = state;
    return quarry_statue_focus(&self->statue, &self->motion, aspect);
}

const quarry_stage quarry_statue_stage = {
    sizeof(statue_state), configure, step, upload, draw, focus,
};
