/* The meadow's stage. All lengths here are in the meadow's units. */
#include "render/meadow/frame.h"
#include "render/meadow/grass.h"
#include "render/viewer/viewer.h"

#include "base/random.h"

#include "depth.frag.glsl.h"
#include "flat.frag.glsl.h"
#include "grass.vert.glsl.h"
#include "land.frag.glsl.h"
#include "land.vert.glsl.h"
#include "paint.frag.glsl.h"
#include "rock.frag.glsl.h"
#include "rock.vert.glsl.h"
#include "sky.frag.glsl.h"
#include "sky.vert.glsl.h"
#include "trees.vert.glsl.h"
#include "turf.frag.glsl.h"
#include "turf.vert.glsl.h"

#include <string.h>

enum {
    SHADOW_SIZE = 2048,
    NOISE_SIZE = 128,
    FOREST_SECTORS = 36,
    /* These are also in the shaders that use them. */
    TURF_RINGS = 44,
    TURF_SIDES = 96,
    LAND_RINGS = 34,
    LAND_SIDES = 512,
    TREE_VERTICES = 21,
    TREES = 9000,
};

/* What holds all the trees. */
static const float FOREST_RADII[] = {110.0f, 720.0f};
static const float FOREST_HEIGHTS[] = {-10.0f, 120.0f};

/* The stones are painted and lit once, into an atlas whose size is counted in quarters of the
 * scene's own. At one quarter, a texel on the hero is about this wide. */
static const float COARSEST_TEXEL = 0.027f;
static const int MOST_QUARTERS = 12;
/* From closer by than the atlas allows, give or take this factor, each pixel is painted anew. */
static const float MOST_MAGNIFICATION = 1.45f;
static const float USUAL_HERO_DISTANCE = 4.2f;
static const float HERO_RADIUS = 0.7f;

typedef enum {
    PAINT,
    ROCKS,
    GRASS,
    TURF,
    FOREST,
    LAND,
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
    LITTER_MAP,
    SHADOW_MAP,
    PAINTED_ATLAS,
    TEXTURE_COUNT,
} texture_unit;

typedef struct {
    quarry_meadow meadow;
    quarry_meadow_motion motion;
    quarry_framing framing;
    GLuint programs[PASS_COUNT];
    GLint rock_uniforms[PASS_COUNT];
    GLuint textures[TEXTURE_COUNT];
    GLuint frame_buffer, no_attributes;
    quarry_gl_mesh rocks[QUARRY_MEADOW_ROCKS];
    quarry_grass grass;
    quarry_gl_shadow_map shadows, no_shadows;

    int painted_quarters; /* 0 until the first frame */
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

/* White noise, which the sampler's filtering turns into four channels of value noise; and leaf
 * litter.
 */
static bool upload_patterns(meadow_stage *stage, quarry_gl *gl, quarry_job *job) {
    quarry_image noise = {0};
    quarry_image litter = {0};
    bool ok = quarry_image_create(&noise, NOISE_SIZE, NOISE_SIZE, job) &&
              quarry_make_leaf_litter(&litter, job);
    if (ok) {
        for (uint32_t i = 0; i < NOISE_SIZE * NOISE_SIZE; i++) {
            uint32_t hash = quarry_hash(i + 1);
            memcpy(&noise.pixels[i], &hash, sizeof hash);
        }
        stage->textures[NOISE_MAP] = quarry_gl_texture(gl, &noise, GL_RGBA8, GL_REPEAT);
        stage->textures[LITTER_MAP] = quarry_gl_texture(gl, &litter, GL_RGBA8, GL_REPEAT);
    }
    quarry_image_free(&noise);
    quarry_image_free(&litter);
    return ok;
}

static bool upload(void *state, const quarry_scene *scene, quarry_gl *gl, quarry_job *job) {
    static const char *const sources[PASS_COUNT][2] = {
        [PAINT] = {rock_vert_glsl, paint_frag_glsl},
        [ROCKS] = {rock_vert_glsl, rock_frag_glsl},
        [GRASS] = {grass_vert_glsl, flat_frag_glsl},
        [TURF] = {turf_vert_glsl, turf_frag_glsl},
        [FOREST] = {trees_vert_glsl, flat_frag_glsl},
        [LAND] = {land_vert_glsl, land_frag_glsl},
        [SKY] = {sky_vert_glsl, sky_frag_glsl},
        [ROCK_SHADOWS] = {rock_vert_glsl, depth_frag_glsl},
        [GRASS_SHADOWS] = {grass_vert_glsl, depth_frag_glsl},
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
    quarry_image unpainted = {1, 1, &(quarry_rgba){0}};
    stage->textures[PAINTED_ATLAS] = quarry_gl_texture(gl, &unpainted, GL_RGBA8, GL_CLAMP_TO_EDGE);
    for (int k = 0; k < QUARRY_MEADOW_ROCKS; k++)
        stage->rocks[k] = quarry_gl_upload_mesh(gl, &scene->meshes[k]);
    quarry_upload_grass(&stage->grass, gl);
    stage->no_attributes = quarry_gl_vertex_array(gl);
    stage->frame_buffer =
        quarry_gl_buffer(gl, GL_UNIFORM_BUFFER, NULL, sizeof(quarry_meadow_frame), GL_DYNAMIC_DRAW);
    stage->shadows = quarry_gl_create_shadow_map(gl, SHADOW_SIZE);
    stage->no_shadows = quarry_gl_create_shadow_map(gl, 1);
    stage->textures[SHADOW_MAP] = stage->shadows.texture;
    stage->painted_quarters = 0;
    return upload_patterns(stage, gl, job);
}

static void begin_passes(const meadow_stage *stage, quarry_meadow_frame frame,
                         quarry_meadow_target target) {
    frame.target = target;
    if (target == QUARRY_ONTO_SHADOWS)
        frame.to_clip = frame.to_shadow;
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, stage->frame_buffer);
    glBufferSubData(GL_UNIFORM_BUFFER, 0, sizeof frame, &frame);
    for (int unit = 0; unit < TEXTURE_COUNT; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, stage->textures[unit]);
    }
}

static void draw_rock(const meadow_stage *stage, pass which, int rock) {
    const quarry_meadow_rock *numbers = &stage->meadow.rocks[rock];
    glUseProgram(stage->programs[which]);
    glUniform4fv(stage->rock_uniforms[which], sizeof *numbers / sizeof(vec4s),
                 (const float *)numbers);
    quarry_gl_draw_mesh(&stage->rocks[rock]);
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

static void find_uniforms(meadow_stage *stage) {
    static const char *const samplers[TEXTURE_COUNT] = {
        "u_normals", "u_cavity", "u_clearing", "u_noise", "u_litter", "u_shadows", "u_painted"};
    for (int k = 0; k < PASS_COUNT; k++) {
        glUseProgram(stage->programs[k]);
        stage->rock_uniforms[k] = glGetUniformLocation(stage->programs[k], "u_rock");
        for (int unit = 0; unit < TEXTURE_COUNT; unit++)
            glUniform1i(glGetUniformLocation(stage->programs[k], samplers[unit]), unit);
    }
}

/* Neither the sun nor the stones move, and grass sways too little to show it, so shadows are drawn
 * once. Blades look theirs up where they stand at rest. */
static void draw_shadows(meadow_stage *stage, quarry_meadow_frame frame) {
    begin_passes(stage, frame, QUARRY_ONTO_SHADOWS);
    /* The blades' shader reads shadows, so it is given another texture than the one it fills. */
    glActiveTexture(GL_TEXTURE0 + SHADOW_MAP);
    glBindTexture(GL_TEXTURE_2D, stage->no_shadows.texture);
    quarry_gl_begin_shadows(&stage->shadows);
    for (int rock = 0; rock < QUARRY_MEADOW_ROCKS; rock++)
        draw_rock(stage, ROCK_SHADOWS, rock);
    glUseProgram(stage->programs[GRASS_SHADOWS]);
    quarry_draw_grass_shadows(&stage->grass, QUARRY_MEADOW_SHADOW_REACH);
    quarry_gl_end_shadows(&stage->shadows);
}

static void paint_atlas(meadow_stage *stage, quarry_meadow_frame frame, int quarters) {
    int width = quarters * QUARRY_MEADOW_ATLAS_WIDTH / 4;
    int height = quarters * QUARRY_MEADOW_ATLAS_HEIGHT / 4;
    begin_passes(stage, frame, QUARRY_ONTO_ATLAS);
    glActiveTexture(GL_TEXTURE0 + PAINTED_ATLAS);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    GLint outer;
    GLuint framebuffer;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &outer);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           stage->textures[PAINTED_ATLAS], 0);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT);
    /* The atlas shows rocks mirrored. Triangles that wrap round the underside face the other way.
     */
    glFrontFace(GL_CW);
    for (int rock = 0; rock < QUARRY_MEADOW_ROCKS; rock++)
        draw_rock(stage, PAINT, rock);
    glFrontFace(GL_CCW);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)outer);
    glDeleteFramebuffers(1, &framebuffer);
    glGenerateMipmap(GL_TEXTURE_2D);
    stage->painted_quarters = quarters;
}

/* From near to far, so that the depth test spares the shading of what is hidden. */
static void draw(void *state, int width, int height) {
    meadow_stage *stage = state;
    quarry_meadow_frame frame =
        quarry_meadow_frame_of(&stage->meadow, &stage->motion, &stage->framing, width, height);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    if (stage->painted_quarters == 0) {
        find_uniforms(stage);
        draw_shadows(stage, frame);
    }
    glEnable(GL_CULL_FACE);
    float sharpness = COARSEST_TEXEL / frame.pixel_angle;
    int quarters = (int)glm_clamp(ceilf(sharpness / USUAL_HERO_DISTANCE), 1.0f, MOST_QUARTERS);
    if (quarters > stage->painted_quarters)
        paint_atlas(stage, frame, quarters);

    begin_passes(stage, frame, QUARRY_ONTO_CANVAS);
    glViewport(0, 0, width, height);
    glClear(GL_DEPTH_BUFFER_BIT); /* the sky fills whatever is left */
    float distance = glms_vec3_norm(frame.eye) - HERO_RADIUS;
    bool is_close = sharpness / distance > MOST_MAGNIFICATION * stage->painted_quarters;
    for (int rock = 0; rock < QUARRY_MEADOW_ROCKS; rock++)
        draw_rock(stage, is_close ? PAINT : ROCKS, rock);
    glDisable(GL_CULL_FACE);
    glUseProgram(stage->programs[GRASS]);
    quarry_draw_grass(&stage->grass, frame.to_clip, frame.eye, frame.lush_distance);

    glBindVertexArray(stage->no_attributes);
    glUseProgram(stage->programs[TURF]);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (TURF_SIDES + 1), TURF_RINGS);
    glUseProgram(stage->programs[FOREST]);
    draw_forest(frame.to_clip);
    glUseProgram(stage->programs[LAND]);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (LAND_SIDES + 1), LAND_RINGS);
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
