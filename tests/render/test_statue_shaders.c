/* The statue's shader functions, run by themselves. */
#include "formats/codecs/image_file.h"
#include "host/native/offscreen_context.h"
#include "image/relief.h"
#include "render/gpu/upload.h"
#include "render/statue/uniforms.h"
#include "support/check.h"

#include "depth.frag.glsl.h"
#include "probe.vert.glsl.h"
#include "shard.frag.glsl.h"
#include "shard_sheet.vert.glsl.h"

#include <GLES3/gl3.h>
#include <stdlib.h>

enum {
    SHARDS_A_ROW = 8,
    SHARD_PIXELS = 96,
    SHEET_PIXELS = SHARDS_A_ROW * SHARD_PIXELS,
    TILE_PIXELS = 64,
};

typedef struct {
    vec3s posed, posed_normal, stone_normal;
} probed;

static quarry_job job;
static quarry_offscreen *offscreen;
static quarry_gpu *gpu;
static GLuint probe_program;

static const vec3s pivot = {{0.0f, 0.6f, -0.03f}};

static void set_motion(quarry_statue_motion motion) {
    quarry_statue_data statue = {
        .landmarks = {.chest = {{0.0f, 0.36f, 0.1f}},
                      .collarbones = {{0.0f, 0.58f, 0.05f}},
                      .neck_pivot = pivot,
                      .neck_radius = 0.07f},
        .stance = {.yaw = {{-QUARRY_GAZE_YAW, 0.0f, QUARRY_GAZE_YAW}}, .pitch = QUARRY_GAZE_PITCH},
        .look = quarry_default_statue_look(),
        .framing = {.zoom = 1.0f, .aspect = 1.0f},
    };
    quarry_statue_uniforms frame;
    quarry_statue_frame(&frame, &statue, &motion, 0.0f, SHEET_PIXELS, SHEET_PIXELS);
    quarry_gpu_set_uniforms(gpu, QUARRY_GPU_FRAME, &frame, sizeof frame);
}

static int open_gl(void **state __attribute__((unused))) {
    job = quarry_default_job();
    offscreen = quarry_offscreen_open(SHEET_PIXELS, SHEET_PIXELS, &job);
    assert_ok(offscreen, &job);
    gpu = quarry_gpu_create(&job);
    quarry_gpu_pipeline pipeline = quarry_gpu_make_pipeline(
        gpu, &(quarry_gpu_pipeline_def){.vertex_shader = probe_vert_glsl,
                                        .fragment_shader = depth_frag_glsl});
    assert_ok(quarry_gpu_check(gpu, &job), &job);
    set_motion((quarry_statue_motion){0});
    quarry_gpu_begin_pass(gpu, &(quarry_gpu_pass){.width = SHEET_PIXELS, .height = SHEET_PIXELS});
    quarry_gpu_draw(gpu, pipeline, NULL, 0, 3, 1);

    /* The GPU layer has no transform feedback, so its program is linked again with some. */
    glGetIntegerv(GL_CURRENT_PROGRAM, (GLint *)&probe_program);
    const char *outputs[] = {"posed", "posed_normal", "stone_normal"};
    glTransformFeedbackVaryings(probe_program, 3, outputs, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(probe_program);
    assert_ok(quarry_gpu_check(gpu, &job), &job);
    GLuint results;
    glGenBuffers(1, &results);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, results);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, sizeof(probed), NULL, GL_STREAM_READ);
    return 0;
}

static int close_gl(void **state __attribute__((unused))) {
    quarry_gpu_free(gpu);
    quarry_offscreen_close(offscreen);
    return 0;
}

static probed probe(vec3s point, vec3s normal, float head) {
    glUseProgram(probe_program);
    glUniform3fv(glGetUniformLocation(probe_program, "point"), 1, point.raw);
    glUniform3fv(glGetUniformLocation(probe_program, "normal"), 1, normal.raw);
    glUniform1f(glGetUniformLocation(probe_program, "head"), head);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, 1);
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
    probed result = *(probed *)glMapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof result,
                                                GL_MAP_READ_BIT);
    glUnmapBuffer(GL_TRANSFORM_FEEDBACK_BUFFER);
    return result;
}

TEST(the_uniform_block_has_the_size_of_its_struct) {
    GLint size = 0;
    glGetActiveUniformBlockiv(probe_program, 0, GL_UNIFORM_BLOCK_DATA_SIZE, &size);
    assert_int_equal(size, sizeof(quarry_statue_uniforms));
}

TEST(the_head_turns_rigidly_with_its_normals) {
    set_motion((quarry_statue_motion){.seconds = 2.0, .gaze = {{1, 1}}, .torso = {{0.5f, 1}}});
    const vec3s rest[] = {{{0.0f, 0.82f, 0.15f}},
                          {{0.12f, 0.83f, 0.0f}},
                          {{0.0f, 0.55f, 0.12f}},
                          {{-0.1f, 0.99f, -0.1f}}};
    for (size_t i = 0; i < QUARRY_COUNT(rest); i++) {
        for (size_t j = 0; j < i; j++) {
            vec3s apart = glms_vec3_sub(rest[j], rest[i]);
            probed from = probe(rest[i], glms_vec3_normalize(apart), 1.0f);
            vec3s expected = quarry_along(from.posed, from.posed_normal, glms_vec3_norm(apart));
            assert_near(glms_vec3_distance(probe(rest[j], GLMS_ZUP, 1.0f).posed, expected), 0,
                        1e-4);
        }
    }
    vec3s facing = probe(rest[0], GLMS_ZUP, 1.0f).posed_normal;
    assert_between(facing.x, 0.38, 0.48);
    assert_between(facing.y, 0.14, 0.2);
}

TEST(the_shoulders_take_no_part_in_the_gaze) {
    set_motion((quarry_statue_motion){.gaze = {{1, 1}}});
    vec3s shoulder = {{0.25f, 0.6f, 0.0f}};
    probed moved = probe(shoulder, GLMS_YUP, 0.0f);
    assert_near(glms_vec3_distance(moved.posed, shoulder), 0.0, 1e-6);
    assert_near(moved.posed_normal.y, 1.0, 1e-6);
}

TEST(a_breath_lifts_the_shoulders_and_swells_the_chest) {
    set_motion((quarry_statue_motion){.seconds = 2.6});
    assert_near(probe(quarry_vec3(0.25f, 0.6f, 0.0f), GLMS_YUP, 0.0f).posed.y, 0.607, 1e-4);
    assert_near(probe(quarry_vec3(0.0f, 0.36f, 0.1f), GLMS_ZUP, 0.0f).posed.z, 0.109, 1e-4);
    assert_near(probe(quarry_vec3(0.1f, 0.0f, 0.1f), GLMS_ZUP, 0.0f).posed.y, 0.0, 1e-6);
}

/* A tile of one round hill, `depth` pixels high. Every projection meets one hill in each tile. */
static void use_hill(float depth) {
    float values[TILE_PIXELS * TILE_PIXELS];
    for (int y = 0; y < TILE_PIXELS; y++) {
        for (int x = 0; x < TILE_PIXELS; x++) {
            float reach = hypotf(x + 0.5f - 0.5f * TILE_PIXELS, y + 0.5f - 0.5f * TILE_PIXELS);
            values[y * TILE_PIXELS + x] = glm_smoothstep(0.25f * TILE_PIXELS, 0.0f, reach);
        }
    }
    quarry_image normals;
    quarry_float_image height = {TILE_PIXELS, TILE_PIXELS, values};
    assert_ok(quarry_normals_from_height(&normals, &height, depth, &job), &job);
    quarry_gpu_texture texture =
        quarry_gpu_upload_image(gpu, &normals, QUARRY_GPU_RGBA8, QUARRY_GPU_REPEAT);
    quarry_gpu_set_textures(gpu, &texture, 1);
    quarry_image_free(&normals);
}

TEST(a_flat_map_gives_the_normal_of_the_surface) {
    set_motion((quarry_statue_motion){0});
    use_hill(0.0f);
    for (int i = 0; i < 100; i++) {
        vec3s normal = glms_vec3_normalize(quarry_vec3(sinf(i), cosf(2.3f * i), sinf(0.7f * i)));
        assert_near(glms_vec3_distance(probe(normal, normal, 0.0f).stone_normal, normal), 0, 0.005);
    }
}

/* Adds up the slopes that the normals give along lines over one tile. Returns the most that the
 * ground rises above its mean less the most that it sinks: above zero for a hill on a plain. */
static float prominence(vec3s side, vec3s along, vec3s across) {
    enum {
        STEPS = 16
    };
    const float step = 1.0f / (QUARRY_STONE_SCALE * STEPS);
    float sum = 0.0f;
    for (int row = 0; row < STEPS; row++) {
        float height = 0.0f;
        float mean = 0.0f;
        float highest = -INFINITY;
        float lowest = INFINITY;
        for (int column = 0; column < STEPS; column++) {
            vec3s point = quarry_along(glms_vec3_scale(across, row * step), along, column * step);
            height -= glms_vec3_dot(probe(point, side, 0.0f).stone_normal, along);
            mean += height / STEPS;
            highest = glm_max(highest, height);
            lowest = glm_min(lowest, height);
        }
        sum += (highest - mean) - (mean - lowest);
    }
    return sum;
}

TEST(a_bump_is_raised_on_all_six_sides) {
    set_motion((quarry_statue_motion){0});
    use_hill(12.0f);
    const vec3s axes[] = {GLMS_XUP, GLMS_YUP, GLMS_ZUP};
    for (int i = 0; i < 6; i++) {
        vec3s side = glms_vec3_scale(axes[i % 3], i < 3 ? 1.0f : -1.0f);
        assert_true(prominence(side, axes[(i + 1) % 3], axes[(i + 2) % 3]) > 0.3f);
        assert_true(prominence(side, axes[(i + 2) % 3], axes[(i + 1) % 3]) > 0.3f);
    }
}

static bool is_covered(const quarry_image *sheet, int shard, int pixel) {
    int x = shard % SHARDS_A_ROW * SHARD_PIXELS + pixel % SHARD_PIXELS;
    int y = shard / SHARDS_A_ROW * SHARD_PIXELS + pixel / SHARD_PIXELS;
    return sheet->pixels[y * SHEET_PIXELS + x].a > 127;
}

/* Set QUARRY_SHARD_SHEET to a PNG's path to look at them. */
TEST(no_two_shards_are_alike) {
    set_motion((quarry_statue_motion){0});
    quarry_gpu_pipeline pipeline = quarry_gpu_make_pipeline(
        gpu, &(quarry_gpu_pipeline_def){shard_sheet_vert_glsl, shard_frag_glsl, .is_strip = true});
    quarry_gpu_begin_pass(gpu, &(quarry_gpu_pass){.width = SHEET_PIXELS, .height = SHEET_PIXELS});
    quarry_gpu_draw(gpu, pipeline, NULL, 0, 4, SHARDS_A_ROW * SHARDS_A_ROW);
    quarry_gpu_end_pass(gpu);
    quarry_image sheet;
    assert_ok(quarry_offscreen_read(offscreen, &sheet, &job), &job);
    if (getenv("QUARRY_SHARD_SHEET"))
        assert_ok(quarry_image_write(&sheet, getenv("QUARRY_SHARD_SHEET"), &job), &job);

    for (int one = 0; one < SHARDS_A_ROW * SHARDS_A_ROW; one++) {
        for (int other = 0; other < one; other++) {
            int shared = 0;
            int either = 0;
            for (int pixel = 0; pixel < SHARD_PIXELS * SHARD_PIXELS; pixel += 3) {
                shared += is_covered(&sheet, one, pixel) && is_covered(&sheet, other, pixel);
                either += is_covered(&sheet, one, pixel) || is_covered(&sheet, other, pixel);
            }
            assert_between((double)shared / either, 0.1, 0.93);
        }
    }
    quarry_image_free(&sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_uniform_block_has_the_size_of_its_struct),
        cmocka_unit_test(the_head_turns_rigidly_with_its_normals),
        cmocka_unit_test(the_shoulders_take_no_part_in_the_gaze),
        cmocka_unit_test(a_breath_lifts_the_shoulders_and_swells_the_chest),
        cmocka_unit_test(a_flat_map_gives_the_normal_of_the_surface),
        cmocka_unit_test(a_bump_is_raised_on_all_six_sides),
        cmocka_unit_test(no_two_shards_are_alike),
    };
    return cmocka_run_group_tests(tests, open_gl, close_gl);
}
