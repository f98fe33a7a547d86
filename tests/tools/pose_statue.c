/* Usage: pose_statue SCENE.glb [X Y SECONDS DAMAGE]...
 *
 * Writes floats to standard output. First, for each vertex of the skin, its place at rest, its
 * piece and its head weight. Then, for each four numbers, where the shader puts every vertex once
 * the pointer has been held at X,Y for that long. An X of "idle" holds no pointer. */
#include "formats/scene/scene_file.h"
#include "host/native/offscreen_context.h"
#include "render/statue/pieces.h"

#include "pose_statue.vert.glsl.h"

#include <GLES3/gl3.h>
#include <stdio.h>
#include <stdlib.h>

static quarry_statue_data statue;
static quarry_statue_body body;

static void write_rest(const quarry_scene_mesh *skin) {
    for (size_t i = 0; i < skin->vertex_count; i++) {
        vec3s place = skin->positions[i];
        const float row[] = {place.x, place.y, place.z, skin->pieces ? skin->pieces[i].own : 0.0f,
                             (float)skin->shade[i].b / UINT8_MAX};
        fwrite(row, sizeof row, 1, stdout);
    }
}

static quarry_statue_motion motion_after(char **words) {
    quarry_input input = {.pointer_active = strcmp(words[0], "idle") != 0,
                          .gaze = {{strtof(words[0], NULL), strtof(words[1], NULL)}}};
    quarry_statue_motion motion = {.wounded_side = statue.wounded_side};
    while (motion.seconds < strtod(words[2], NULL) - 0.5 * QUARRY_STEP)
        quarry_statue_step(&motion, &input, false);
    motion.stir_strength = 0.0f;
    return motion;
}

static void write_posed(quarry_gpu *gpu, quarry_gpu_pipeline pipeline, size_t count, char **words) {
    const int32_t part[4] = {0};
    quarry_statue_motion motion = motion_after(words);
    quarry_statue_uniforms frame = {0};
    quarry_statue_frame(&frame, &statue, &motion, strtof(words[3], NULL), 1, 1);
    quarry_statue_move_pieces(&body, gpu, &statue.pieces, &frame,
                              quarry_statue_drift_clock(&motion));
    quarry_gpu_begin_pass(gpu, &(quarry_gpu_pass){.width = 1, .height = 1});
    quarry_gpu_set_uniforms(gpu, QUARRY_GPU_FRAME, &frame, sizeof frame);
    quarry_gpu_set_uniforms(gpu, QUARRY_GPU_DRAW, part, sizeof part);
    quarry_gpu_set_textures(gpu, &body.piece_map, 1);
    quarry_gpu_draw(gpu, pipeline, &body.meshes[0], 0, 3, 1);

    /* The GPU layer has no transform feedback, so its program is linked again with some. */
    GLint program;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glTransformFeedbackVaryings(program, 1, &(const char *){"posed"}, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUniformBlockBinding(program, glGetUniformBlockIndex(program, "Draw"), QUARRY_GPU_DRAW);
    GLuint results;
    GLsizeiptr size = (GLsizeiptr)(count * sizeof(vec3s));
    glGenBuffers(1, &results);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, results);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, size, NULL, GL_STREAM_READ);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, (GLsizei)count);
    glEndTransformFeedback();
    fwrite(glMapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, size, GL_MAP_READ_BIT), size, 1,
           stdout);
    glDeleteBuffers(1, &results);
    quarry_gpu_end_pass(gpu);
}

static bool write_poses(const quarry_scene *scene, char **words, int count, quarry_job *job) {
    static const char *const samplers[] = {"piece_map", NULL};
    quarry_gpu *gpu = quarry_gpu_create(job);
    if (!gpu)
        return false;
    quarry_gpu_pipeline_def def = {pose_statue_vert_glsl, "void main() {}", samplers,
                                   .attributes = {QUARRY_GPU_MESH_ATTRIBUTES, QUARRY_GPU_FLOAT4}};
    quarry_gpu_pipeline pipeline = quarry_gpu_make_pipeline(gpu, &def);
    quarry_statue_data_read(&statue, scene);
    quarry_statue_make_piece_map(&body, gpu, &statue.pieces);
    bool ok =
        quarry_statue_body_upload(&body, gpu, scene, &statue, job) && quarry_gpu_check(gpu, job);
    write_rest(&scene->meshes[0]);
    for (int i = 0; ok && i + 4 <= count; i += 4)
        write_posed(gpu, pipeline, scene->meshes[0].vertex_count, words + i);
    quarry_gpu_free(gpu);
    return ok;
}

int main(int count, char **words) {
    quarry_job job = quarry_default_job();
    quarry_scene scene = {0};
    quarry_offscreen *offscreen = quarry_offscreen_open(1, 1, &job);
    bool ok = count > 1 && offscreen && quarry_scene_read(&scene, words[1], &job) &&
              write_poses(&scene, words + 2, count - 2, &job);
    if (!ok)
        fprintf(stderr, "pose_statue: %s\n", job.message);
    quarry_scene_release(&scene);
    quarry_offscreen_close(offscreen);
    return !ok;
}
