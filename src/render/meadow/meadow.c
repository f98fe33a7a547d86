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
    PAINT_ATLAS,
    ROCKS,
    GRASS,
    TURF,
    FOREST,
    LAND,
    SKY,
    ROCK_SHADOWS,
    GRASS_SHADOWS,
    PIPELINE_COUNT,
} pipeline_name;

typedef enum {
    NORMAL_ATLAS,
    CAVITY_ATLAS,
    CLEARING_MAP,
    SCAN_COLOR,
    SCAN_RELIEF,
    NOISE_MAP,
    LITTER_MAP,
    SHADOW_MAP,
    PAINTED_ATLAS,
    TEXTURE_COUNT,
} texture_slot;

static const char *const samplers[TEXTURE_COUNT + 1] = {
    "u_normals", "u_cavity", "u_clearing", "u_scan_color", "u_scan_relief",
    "u_noise",   "u_litter", "shadow_map", "u_painted"};

/* Put together ahead: if draw_rocks copies them in its loop, GCC 12 takes it for a pure function
 * and drops every call. */
typedef struct {
    quarry_meadow_rock rock;
    quarry_meadow_finish finish;
} rock_uniforms;

typedef struct {
    quarry_meadow meadow;
    rock_uniforms uniforms[QUARRY_MEADOW_ROCKS];
    quarry_meadow_motion motion;
    quarry_framing framing;
    quarry_gpu_pipeline pipelines[PIPELINE_COUNT];
    quarry_gpu_texture textures[TEXTURE_COUNT], no_shadows;
    quarry_gpu_mesh rocks[QUARRY_MEADOW_ROCKS];
    quarry_grass grass;

    int painted_quarters; /* 0 until the first frame */
    int most_quarters;
} meadow_stage;

static void configure(void *state, const quarry_scene *scene) {
    meadow_stage *stage = state;
    stage->meadow = quarry_meadow_of(scene);
    stage->framing = quarry_framing_of(scene);
    for (int rock = 0; rock < QUARRY_MEADOW_ROCKS; rock++)
        stage->uniforms[rock] = (rock_uniforms){stage->meadow.rocks[rock], stage->meadow.finish};
}

static bool step(void *state, const quarry_input *input, bool first) {
    meadow_stage *stage = state;
    return quarry_meadow_step(&stage->motion, input, first);
}

/* White noise, which the sampler's filtering turns into four channels of value noise; and leaf
 * litter.
 */
static bool upload_patterns(meadow_stage *stage, quarry_gpu *gpu, quarry_job *job) {
    quarry_image noise = {0};
    quarry_image litter = {0};
    bool ok = quarry_image_create(&noise, NOISE_SIZE, NOISE_SIZE, job) &&
              quarry_make_leaf_litter(&litter, job);
    if (ok) {
        for (uint32_t i = 0; i < NOISE_SIZE * NOISE_SIZE; i++) {
            uint32_t hash = quarry_hash(i + 1);
            memcpy(&noise.pixels[i], &hash, sizeof hash);
        }
        stage->textures[NOISE_MAP] =
            quarry_gpu_upload_image(gpu, &noise, QUARRY_GPU_RGBA8, QUARRY_GPU_REPEAT);
        stage->textures[LITTER_MAP] =
            quarry_gpu_upload_image(gpu, &litter, QUARRY_GPU_RGBA8, QUARRY_GPU_REPEAT);
    }
    quarry_image_free(&noise);
    quarry_image_free(&litter);
    return ok;
}

static void prepare(void *state, quarry_gpu *gpu) {
    static const quarry_gpu_pipeline_def defs[PIPELINE_COUNT] = {
        [PAINT] = {rock_vert_glsl, paint_frag_glsl, .cull = QUARRY_GPU_CULL_BACK},
        /* The atlas shows rocks mirrored. Triangles that wrap round the underside face the other
           way. */
        [PAINT_ATLAS] = {rock_vert_glsl, paint_frag_glsl, .target = QUARRY_GPU_ONTO_COLOR,
                         .cull = QUARRY_GPU_CULL_FRONT},
        [ROCKS] = {rock_vert_glsl, rock_frag_glsl, .cull = QUARRY_GPU_CULL_BACK},
        [GRASS] = {grass_vert_glsl, flat_frag_glsl, .is_strip = false},
        [TURF] = {turf_vert_glsl, turf_frag_glsl, .is_strip = true},
        [FOREST] = {trees_vert_glsl, flat_frag_glsl, .is_strip = false},
        [LAND] = {land_vert_glsl, land_frag_glsl, .is_strip = true},
        [SKY] = {sky_vert_glsl, sky_frag_glsl, .is_strip = false},
        [ROCK_SHADOWS] = {rock_vert_glsl, depth_frag_glsl, .target = QUARRY_GPU_ONTO_DEPTH},
        [GRASS_SHADOWS] = {grass_vert_glsl, depth_frag_glsl, .target = QUARRY_GPU_ONTO_DEPTH},
    };
    static const quarry_gpu_attribute of_rocks[] = {QUARRY_GPU_MESH_ATTRIBUTES};
    meadow_stage *stage = state;
    for (int k = 0; k < PIPELINE_COUNT; k++) {
        quarry_gpu_pipeline_def def = defs[k];
        def.samplers = samplers;
        def.depth_test = QUARRY_GPU_LESS_EQUAL;
        if (def.vertex_shader == rock_vert_glsl)
            memcpy(def.attributes, of_rocks, sizeof of_rocks);
        else if (def.vertex_shader == grass_vert_glsl)
            def.attributes[0] = QUARRY_GPU_INSTANCE_SINT16X4;
        stage->pipelines[k] = quarry_gpu_make_pipeline(gpu, &def);
    }
}

static bool has_discs(const meadow_stage *stage) {
    return stage->meadow.finish.wavelength == 0.0f;
}

static bool upload(void *state, const quarry_scene *scene, quarry_gpu *gpu, quarry_job *job) {
    meadow_stage *stage = state;
    const quarry_image *images[] = {
        [NORMAL_ATLAS] = quarry_scene_find_image(scene, QUARRY_MEADOW_NORMALS),
        [CAVITY_ATLAS] = quarry_scene_find_image(scene, QUARRY_MEADOW_CAVITY),
        [CLEARING_MAP] = quarry_scene_find_image(scene, QUARRY_MEADOW_CLEARING),
        [SCAN_COLOR] = quarry_scene_find_image(scene, QUARRY_MEADOW_SCAN_COLOR),
        [SCAN_RELIEF] = quarry_scene_find_image(scene, QUARRY_MEADOW_SCAN_RELIEF),
    };
    bool has_maps = images[CLEARING_MAP] &&
                    (!has_discs(stage) || (images[NORMAL_ATLAS] && images[CAVITY_ATLAS])) &&
                    (stage->meadow.finish.scan_repeats.x == 0.0f ||
                     (images[SCAN_COLOR] && images[SCAN_RELIEF]));
    if (scene->mesh_count < QUARRY_MEADOW_ROCKS || stage->meadow.unit <= 0.0f ||
        stage->meadow.rocks[0].radius <= 0.0f || !has_maps)
        return quarry_fail_with(
            job, QUARRY_BAD_FILE,
            "parts of the meadow are missing: make it again with quarry meadow");

    for (size_t k = 0; k < QUARRY_COUNT(images); k++)
        stage->textures[k] = images[k] ? quarry_gpu_upload_image(gpu, images[k], QUARRY_GPU_RGBA8,
                                                                 k < SCAN_COLOR ? QUARRY_GPU_CLAMP
                                                                                : QUARRY_GPU_REPEAT)
                                       : (quarry_gpu_texture){0};
    stage->textures[PAINTED_ATLAS] = (quarry_gpu_texture){0};
    for (int k = 0; k < QUARRY_MEADOW_ROCKS; k++)
        stage->rocks[k] = quarry_gpu_upload_mesh(gpu, &scene->meshes[k]);
    quarry_upload_grass(&stage->grass, gpu);
    stage->textures[SHADOW_MAP] = quarry_gpu_make_shadow_map(gpu, SHADOW_SIZE);
    stage->no_shadows = quarry_gpu_make_shadow_map(gpu, 1);
    stage->painted_quarters = 0;
    stage->most_quarters =
        quarry_min(MOST_QUARTERS, 4 * quarry_gpu_largest_texture(gpu) / QUARRY_MEADOW_ATLAS_WIDTH);
    return upload_patterns(stage, gpu, job);
}

static void begin_pass(const meadow_stage *stage, quarry_gpu *gpu, quarry_meadow_frame frame,
                       quarry_meadow_target target, quarry_gpu_pass pass) {
    quarry_gpu_texture textures[TEXTURE_COUNT];
    memcpy(textures, stage->textures, sizeof textures);
    frame.target = target;
    if (target == QUARRY_ONTO_SHADOWS) {
        frame.to_clip = frame.to_shadow;
        /* The blades' shader reads shadows, so it is given another texture than the one it fills.
         */
        textures[SHADOW_MAP] = stage->no_shadows;
    }
    quarry_gpu_begin_pass(gpu, &pass);
    quarry_gpu_set_uniforms(gpu, QUARRY_GPU_FRAME, &frame, sizeof frame);
    quarry_gpu_set_textures(gpu, textures, TEXTURE_COUNT);
}

static void draw_rocks(const meadow_stage *stage, quarry_gpu *gpu, pipeline_name which) {
    for (int rock = 0; rock < QUARRY_MEADOW_ROCKS; rock++) {
        quarry_gpu_set_uniforms(gpu, QUARRY_GPU_DRAW, &stage->uniforms[rock],
                                sizeof(rock_uniforms));
        quarry_gpu_draw_mesh(gpu, stage->pipelines[which], &stage->rocks[rock]);
    }
}

/* Trees are numbered by their bearing from the middle. */
static void draw_forest(const meadow_stage *stage, quarry_gpu *gpu, mat4s to_clip) {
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
            quarry_gpu_draw(gpu, stage->pipelines[FOREST], NULL, sector * vertices, vertices, 1);
    }
}

/* Neither the sun nor the stones move, and grass sways too little to show it, so shadows are drawn
 * once. Blades look theirs up where they stand at rest. */
static void draw_shadows(meadow_stage *stage, quarry_gpu *gpu, quarry_meadow_frame frame) {
    begin_pass(stage, gpu, frame, QUARRY_ONTO_SHADOWS,
               (quarry_gpu_pass){stage->textures[SHADOW_MAP], .width = SHADOW_SIZE,
                                 .height = SHADOW_SIZE});
    draw_rocks(stage, gpu, ROCK_SHADOWS);
    quarry_draw_grass_shadows(&stage->grass, gpu, stage->pipelines[GRASS_SHADOWS],
                              QUARRY_MEADOW_SHADOW_REACH);
    quarry_gpu_end_pass(gpu);
}

static void paint_atlas(meadow_stage *stage, quarry_gpu *gpu, quarry_meadow_frame frame,
                        int quarters) {
    quarry_gpu_texture_def def = {.width = quarters * QUARRY_MEADOW_ATLAS_WIDTH / 4,
                                  .height = quarters * QUARRY_MEADOW_ATLAS_HEIGHT / 4};
    quarry_gpu_texture atlas = quarry_gpu_make_texture(gpu, &def);
    if (!atlas.id)
        return;
    quarry_gpu_free_texture(gpu, stage->textures[PAINTED_ATLAS]);
    stage->textures[PAINTED_ATLAS] = atlas;
    begin_pass(stage, gpu, frame, QUARRY_ONTO_ATLAS,
               (quarry_gpu_pass){atlas, .width = def.width, .height = def.height});
    draw_rocks(stage, gpu, PAINT_ATLAS);
    quarry_gpu_end_pass(gpu);
    stage->painted_quarters = quarters;
}

/* From near to far, so that the depth test spares the shading of what is hidden. */
static void draw(void *state, quarry_gpu *gpu, int width, int height) {
    meadow_stage *stage = state;
    quarry_meadow_frame frame =
        quarry_meadow_frame_of(&stage->meadow, &stage->motion, &stage->framing, width, height);
    if (stage->painted_quarters == 0)
        draw_shadows(stage, gpu, frame);
    float sharpness = COARSEST_TEXEL / frame.pixel_angle;
    int quarters =
        (int)glm_clamp(ceilf(sharpness / USUAL_HERO_DISTANCE), 1.0f, stage->most_quarters);
    if (!has_discs(stage))
        stage->painted_quarters = quarters;
    else if (quarters > stage->painted_quarters)
        paint_atlas(stage, gpu, frame, quarters);

    begin_pass(stage, gpu, frame, QUARRY_ONTO_CANVAS,
               (quarry_gpu_pass){.width = width, .height = height, .covers_all = true});
    float distance = glms_vec3_norm(frame.eye) - HERO_RADIUS;
    bool is_close = sharpness / distance > MOST_MAGNIFICATION * stage->painted_quarters;
    draw_rocks(stage, gpu, is_close || !has_discs(stage) ? PAINT : ROCKS);
    const quarry_gpu_pipeline *pipelines = stage->pipelines;
    quarry_draw_grass(&stage->grass, gpu, pipelines[GRASS], frame.to_clip, frame.eye,
                      frame.lush_distance);
    quarry_gpu_draw(gpu, pipelines[TURF], NULL, 0, 2 * (TURF_SIDES + 1), TURF_RINGS);
    draw_forest(stage, gpu, frame.to_clip);
    quarry_gpu_draw(gpu, pipelines[LAND], NULL, 0, 2 * (LAND_SIDES + 1), LAND_RINGS);
    quarry_gpu_draw(gpu, pipelines[SKY], NULL, 0, 3, 1);
    quarry_gpu_end_pass(gpu);
}

const quarry_stage quarry_meadow_stage = {
    .state_size = sizeof(meadow_stage),
    .configure = configure,
    .step = step,
    .prepare = prepare,
    .upload = upload,
    .draw = draw,
};
