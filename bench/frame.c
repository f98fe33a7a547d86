/* GPU time for a frame of a scene at 1920x1080 with 4x MSAA, from EXT_disjoint_timer_query.
 * usage: frame SCENE.glb [FIRST-FRAME.png]
 * It needs only the renderer and the scene reader, so it can be copied to a machine with a GPU. */
#include "formats/codecs/image_file.h"
#include "formats/scene/scene_file.h"
#include "host/native/offscreen_render.h"
#include "render/statue/particles.h"
#include "scene/statue/statue.h"

#include <GLES3/gl3.h>

#include <GLES2/gl2ext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    WARM_UP_FRAMES = 50,
    FRAMES = 200,
};

#define START_SECONDS 9.0f

typedef struct {
    quarry_camera *camera;
    quarry_gpu *gpu;
    quarry_statue_particles particles;
    quarry_statue_data statue;
} subject;

/* What any frame of this size costs. */
static void draw_nothing(const subject *self) {
    (void)self;
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void draw_scene(const subject *self) {
    quarry_viewer_draw(self->camera->viewer, WIDTH, HEIGHT);
}

/* Drawing the particles again shows what they add, dust included. They go on in the state that the
 * scene left, since a pass of their own would be charged for clearing the depth. */
static void draw_particles_twice(const subject *self) {
    draw_scene(self);
    quarry_statue_particles_draw(
        &self->particles, self->gpu, (uint32_t)self->statue.look.particles,
        &(quarry_statue_uniforms){.emitter_count = self->statue.emitter_count}, 1.0f);
}

static int by_value(const void *a, const void *b) {
    return (*(const GLuint *)a > *(const GLuint *)b) - (*(const GLuint *)a < *(const GLuint *)b);
}

static double median_ms(const subject *self, void (*draw)(const subject *)) {
    GLuint queries[WARM_UP_FRAMES + FRAMES];
    glGenQueries(QUARRY_COUNT(queries), queries);
    for (size_t i = 0; i < QUARRY_COUNT(queries); i++) {
        quarry_camera_wait(self->camera, 1.0 / 60.0);
        glBeginQuery(GL_TIME_ELAPSED_EXT, queries[i]);
        draw(self);
        quarry_offscreen_resolve(self->camera->offscreen);
        glEndQuery(GL_TIME_ELAPSED_EXT);
    }
    GLuint nanoseconds[FRAMES];
    for (int i = 0; i < FRAMES; i++)
        glGetQueryObjectuiv(queries[WARM_UP_FRAMES + i], GL_QUERY_RESULT, &nanoseconds[i]);
    glDeleteQueries(QUARRY_COUNT(queries), queries);
    qsort(nanoseconds, FRAMES, sizeof nanoseconds[0], by_value);
    GLuint median = nanoseconds[FRAMES / 2];
    return median * 1e-6;
}

static void measure(quarry_camera *camera, const quarry_scene *scene) {
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    printf("{\"renderer\": \"%s\"", renderer);
    bool has_timer = strstr((const char *)glGetString(GL_EXTENSIONS), "EXT_disjoint_timer_query");
    if (has_timer && !strstr(renderer, "llvmpipe")) {
        subject self = {.camera = camera};
        double frame_ms = median_ms(&self, draw_scene);
        printf(", \"frame_ms\": %.4f, \"empty_ms\": %.4f", frame_ms,
               median_ms(&self, draw_nothing));
        if (scene->kind == QUARRY_SCENE_STATUE) {
            self.gpu = quarry_gpu_create(NULL);
            self.particles = quarry_statue_particles_prepare(self.gpu, NULL);
            quarry_statue_data_read(&self.statue, scene);
            printf(", \"particles_ms\": %.4f", median_ms(&self, draw_particles_twice) - frame_ms);
            quarry_gpu_free(self.gpu);
            camera->input.has_damage = true;
            for (int half = 1; half <= 2; half++) {
                camera->input.damage = 0.5f * (float)half;
                printf(", \"%s_ms\": %.4f", half == 1 ? "half_broken" : "broken",
                       median_ms(&self, draw_scene));
            }
            camera->input.orbit = GLM_PIf;
            printf(", \"behind_ms\": %.4f", median_ms(&self, draw_scene));
        }
    }
    puts("}");
}

int main(int count, char **words) {
    if (count < 2) {
        fputs("usage: frame SCENE.glb [FIRST-FRAME.png]\n", stderr);
        return 2;
    }
    quarry_job job = quarry_default_job();
    quarry_render_def def = quarry_render_defaults();
    def.width = WIDTH;
    def.height = HEIGHT;
    def.time = START_SECONDS;
    quarry_scene scene;
    quarry_camera camera = {0};
    quarry_image image = {0};
    bool ok = quarry_scene_read(&scene, words[1], &job) &&
              quarry_camera_open(&camera, &scene, &def, &job);
    if (ok && count > 2)
        ok = quarry_camera_shoot(&camera, &image, &job) &&
             quarry_image_write(&image, words[2], &job);
    if (ok)
        measure(&camera, &scene);
    else
        fprintf(stderr, "%s\n", job.message);
    quarry_image_free(&image);
    quarry_camera_close(&camera);
    quarry_scene_release(&scene);
    return ok ? 0 : 1;
}
