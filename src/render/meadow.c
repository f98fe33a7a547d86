/* The meadow's stage. All lengths here are in the meadow's units. */
#include "render/meadow_grass.h"
#include "render/viewer.h"

#include "base/random.h"
#include "scene/framing.h"
#include "scene/meadow.h"

#include "depth.frag.glsl.h"
#include "meadow_grass.frag.glsl.h"
#include "meadow_grass.vert.glsl.h"
#include "meadow_ground.frag.glsl.h"
#include "meadow_ground.vert.glsl.h"
#include "meadow_rock.frag.glsl.h"
#include "meadow_rock.vert.glsl.h"
#include "meadow_sky.frag.glsl.h"
#include "meadow_sky.vert.glsl.h"
#include "meadow_trees.frag.glsl.h"
#include "meadow_trees.vert.glsl.h"

#include <string.h>

enum {
    SHADOW_SIZE = 2048,
    NOISE_SIZE = 128,
    /* These four are also in the shaders that use them. */
    GROUND_RINGS = 48,
    GROUND_SIDES = 512,
    TREE_VERTICES = 21,
    TREES = 9000,
};

enum {
    FOREST_SECTORS = 36
};

static const vec3s TO_SUN = {{-0.87f, 0.33f, 0.36633f}};
static const float SHADOW_REACH = 8.0f;
static const float FIELD_OF_VIEW = 0.62f; /* radians, over the canvas's height */
/* On a narrower canvas the view widens, to keep the hero in it. */
static const float NARROWEST_ASPECT = 0.95f;
static const float NEAR = 0.2f;
static const float FAR = 3000.0f;
/* Grass is thinned where its blades would be narrower than a pixel or so. */
static const float LUSH_DISTANCE_PER_PIXEL = 0.0036f;
static const float MOST_LUSH_DISTANCE = 5.0f;
/* What holds all the trees. */
static const float FOREST_RADII[] = {110.0f, 720.0f};
static const float FOREST_HEIGHTS[] = {-10.0f, 120.0f};

typedef enum {
    ROCKS,
    GRASS,
    GROUND,
    FOREST,
    SKY,
    ROCK_SHADOWS,
    GRASS_SHADOWS,
    PASS_COUNT,
} pass;

typedef enum {
    NORMAL_ATLAS,
    CAVITY_ATLAS,
    CLEARING_MAP,
    NOISE_MAP,
    SHADOW_MAP,
    TEXTURE_COUNT,
} texture_unit;

/* The uniform block of meadow.glsl. */
typedef struct {
    mat4s to_clip, to_shadow;
    vec3s eye;
    float seconds;
    vec3s to_sun;
    float unit;
    vec2s canvas;
    float lush_distance, pixel_angle;
} frame_block;

typedef struct {
    quarry_meadow meadow;
    quarry_meadow_motion motion;
    quarry_framing framing;
    GLuint programs[PASS_COUNT];
    GLint item_uniforms[PASS_COUNT]; /* what changes from one draw call to the next */
    GLuint textures[TEXTURE_COUNT];
    GLuint frame_buffer, no_attributes;
    quarry_gl_mesh rocks[QUARRY_MEADOW_ROCKS];
    quarry_gl_shadow_map shadows;
    bool is_prepared;
} meadow_stage;

static void configure(void *state, const quarry_scene *scene) {
    meadow_stage *stage = state;
    stage->meadow = quarry_meadow_of(scene);
    stage->framing = quarry_framing_of(scene);
}

static bool step(void *state, const quarry_input *input, bool first) {
    meadow_stage *stage = state;
    return quarry_meadow_step(&stage->motion, input, first);
}

/* White noise, which the sampler's filtering turns into four channels of value noise. */
static bool upload_noise(meadow_stage *stage, quarry_gl *gl, quarry_job *job) {
    quarry_image noise;
    if (!quarry_image_create(&noise, NOISE_SIZE, NOISE_SIZE, job))
        return false;
    for (uint32_t i = 0; i < NOISE_SIZE * NOISE_SIZE; i++) {
        uint32_t hash = quarry_hash(i + 1);
        memcpy(&noise.pixels[i], &hash, sizeof hash);
    }
    stage->textures[NOISE_MAP] = quarry_gl_texture(gl, &noise, GL_RGBA8, GL_REPEAT);
    quarry_image_free(&noise);
    return true;
}

static bool upload(void *state, const quarry_scene *scene, quarry_gl *gl, quarry_job *job) {
    static const char *const sources[PASS_COUNT][2] = {
        [ROCKS] = {meadow_rock_vert_glsl, meadow_rock_frag_glsl},
        [GRASS] = {meadow_grass_vert_glsl, meadow_grass_frag_glsl},
        [GROUND] = {meadow_ground_vert_glsl, meadow_ground_frag_glsl},
        [FOREST] = {meadow_trees_vert_glsl, meadow_trees_frag_glsl},
        [SKY] = {meadow_sky_vert_glsl, meadow_sky_frag_glsl},
        [ROCK_SHADOWS] = {meadow_rock_vert_glsl, depth_frag_glsl},
        [GRASS_SHADOWS] = {meadow_grass_vert_glsl, depth_frag_glsl},
    };
    meadow_stage *stage = state;
    const quarry_image *images[] = {
        [NORMAL_ATLAS] = quarry_scene_find_image(scene, QUARRY_MEADOW_NORMALS),
        [CAVITY_ATLAS] = quarry_scene_find_image(scene, QUARRY_MEADOW_CAVITY),
        [CLEARING_MAP] = quarry_scene_find_image(scene, QUARRY_MEADOW_CLEARING),
    };
    if (scene->mesh_count < QUARRY_MEADOW_ROCKS || stage->meadow.unit <= 0.0f ||
        stage->meadow.rocks[0].radius <= 0.0f || !images[0] || !images[1] || !images[2])
        return quarry_fail_with(
            job, QUARRY_BAD_FILE,
            "parts of the meadow are missing: make it again with quarry meadow");

    for (int k = 0; k < PASS_COUNT; k++)
        stage->programs[k] = quarry_gl_program(gl, sources[k][0], sources[k][1]);
    for (size_t k = 0; k < QUARRY_COUNT(images); k++)
        stage->textures[k] = quarry_gl_texture(gl, images[k], GL_RGBA8, GL_CLAMP_TO_EDGE);
    for (int k = 0; k < QUARRY_MEADOW_ROCKS; k++)
        stage->rocks[k] = quarry_gl_upload_mesh(gl, &scene->meshes[k]);
    stage->no_attributes = quarry_upload_grass(gl);
    stage->frame_buffer =
        quarry_gl_buffer(gl, GL_UNIFORM_BUFFER, NULL, sizeof(frame_block), GL_DYNAMIC_DRAW);
    stage->shadows = quarry_gl_create_shadow_map(gl, SHADOW_SIZE);
    stage->textures[SHADOW_MAP] = stage->shadows.texture;
    stage->is_prepared = false;
    return upload_noise(stage, gl, job);
}

static mat4s sun_to_clip(void) {
    mat4s view = glms_lookat(TO_SUN, glms_vec3_zero(), quarry_vec3(0.0f, 1.0f, 0.0f));
    float half_height = SHADOW_REACH * TO_SUN.y + 0.5f;
    float depth = 1.5f * SHADOW_REACH;
    return glms_mat4_mul(
        glms_ortho(-SHADOW_REACH, SHADOW_REACH, -half_height, half_height, -depth, depth), view);
}

/* From above, blades hide less of the ground, and less of the field is in view, so more are drawn.
 */
static float lush_distance(vec3s eye, float pixel_angle) {
    float steepness = eye.y / glms_vec3_norm(eye);
    float level = glm_min(LUSH_DISTANCE_PER_PIXEL / pixel_angle, MOST_LUSH_DISTANCE);
    return level * (1.0f + 0.8f * glm_smoothstep(0.3f, 0.7f, steepness));
}

static frame_block frame_of(const meadow_stage *stage, int width, int height) {
    float aspect = (float)width / (float)height;
    float half_height = tanf(0.5f * FIELD_OF_VIEW) * glm_max(NARROWEST_ASPECT / aspect, 1.0f);
    mat4s lens = glms_perspective(2.0f * atanf(half_height), aspect, NEAR, FAR);
    quarry_meadow_camera camera = quarry_meadow_camera_of(&stage->meadow, &stage->motion);
    mat4s view = glms_lookat(camera.eye, camera.target, quarry_vec3(0.0f, 1.0f, 0.0f));
    float pixel_angle = 2.0f * half_height / (height * stage->framing.zoom);
    return (frame_block){
        .to_clip = glms_mat4_mul(quarry_framing_apply(&stage->framing, lens), view),
        .to_shadow = sun_to_clip(),
        .eye = camera.eye,
        .seconds = (float)stage->motion.wind_seconds,
        .to_sun = TO_SUN,
        .unit = stage->meadow.unit,
        .canvas = quarry_vec2(width, height),
        .lush_distance = lush_distance(camera.eye, pixel_angle),
        .pixel_angle = pixel_angle,
    };
}

static void use_frame(const meadow_stage *stage, const frame_block *frame) {
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, stage->frame_buffer);
    glBufferSubData(GL_UNIFORM_BUFFER, 0, sizeof *frame, frame);
}

static void draw_rocks(const meadow_stage *stage, pass which) {
    glUseProgram(stage->programs[which]);
    for (int k = 0; k < QUARRY_MEADOW_ROCKS; k++) {
        const quarry_meadow_rock *rock = &stage->meadow.rocks[k];
        glUniform4fv(stage->item_uniforms[which], sizeof *rock / sizeof(vec4s),
                     (const float *)rock);
        quarry_gl_draw_mesh(&stage->rocks[k]);
    }
    glBindVertexArray(stage->no_attributes);
}

/* Trees are numbered by their bearing from the middle. */
static void draw_forest(mat4s to_clip) {
    vec4s planes[6];
    glms_frustum_planes(to_clip, planes);
    int vertices = TREES / FOREST_SECTORS * TREE_VERTICES;
    for (int sector = 0; sector < FOREST_SECTORS; sector++) {
        quarry_box box = quarry_empty_box();
        for (int corner = 0; corner < 4; corner++) {
            int end = corner / 2;
            float angle = (sector + corner % 2) * (2.0f * GLM_PIf / FOREST_SECTORS);
            box = quarry_box_with(box,
                                  quarry_vec3(FOREST_RADII[end] * cosf(angle), FOREST_HEIGHTS[end],
                                              FOREST_RADII[end] * sinf(angle)));
        }
        if (glms_aabb_frustum((vec3s[]){box.min, box.max}, planes))
            glDrawArrays(GL_TRIANGLES, sector * vertices, vertices);
    }
}

/* Neither the sun nor the stones move, and grass sways too little to show it, so shadows are drawn
 * once. Blades look theirs up where they stand at rest. */
static void prepare(meadow_stage *stage, frame_block frame) {
    static const char *const samplers[TEXTURE_COUNT] = {"u_normals", "u_cavity", "u_clearing",
                                                        "u_noise", "u_shadows"};
    for (int k = 0; k < PASS_COUNT; k++) {
        glUseProgram(stage->programs[k]);
        stage->item_uniforms[k] = glGetUniformLocation(stage->programs[k], "u_item");
        for (int unit = 0; unit < TEXTURE_COUNT; unit++)
            quarry_gl_bind_texture(stage->programs[k], samplers[unit], unit, stage->textures[unit]);
    }
    frame.to_clip = frame.to_shadow;
    use_frame(stage, &frame);
    quarry_gl_begin_shadows(&stage->shadows);
    draw_rocks(stage, ROCK_SHADOWS);
    glUseProgram(stage->programs[GRASS_SHADOWS]);
    quarry_draw_grass_shadows(SHADOW_REACH, stage->item_uniforms[GRASS_SHADOWS]);
    quarry_gl_end_shadows(&stage->shadows);
    stage->is_prepared = true;
}

/* From near to far, so that the depth test spares the shading of what is hidden. */
static void draw(void *state, int width, int height) {
    meadow_stage *stage = state;
    frame_block frame = frame_of(stage, width, height);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    if (!stage->is_prepared)
        prepare(stage, frame);
    for (int unit = 0; unit < TEXTURE_COUNT; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, stage->textures[unit]);
    }
    use_frame(stage, &frame);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    glEnable(GL_CULL_FACE);
    draw_rocks(stage, ROCKS);
    glDisable(GL_CULL_FACE);
    glUseProgram(stage->programs[GRASS]);
    quarry_grass_view grass = {frame.to_clip, frame.eye, frame.lush_distance};
    quarry_draw_grass(&grass, stage->item_uniforms[GRASS]);
    glUseProgram(stage->programs[FOREST]);
    draw_forest(frame.to_clip);
    glUseProgram(stage->programs[GROUND]);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (GROUND_SIDES + 1), GROUND_RINGS);
    glUseProgram(stage->programs[SKY]);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

const quarry_stage quarry_meadow_stage = {
    .state_size = sizeof(meadow_stage),
    .configure = configure,
    .step = step,
    .upload = upload,
    .draw = draw,
};
