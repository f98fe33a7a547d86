/* The stage of a plain mesh: it turns under studio lights that stay with the camera. */
#include "scene/model.h"
#include "render/viewer/viewer.h"
#include "scene/framing.h"
#include "scene/orbit.h"

#include "depth.frag.glsl.h"
#include "model.frag.glsl.h"
#include "model.vert.glsl.h"

#include <string.h>

enum {
    SHADOW_MAP_SIZE = 2048
};

/* The tangent of half the angle of view, and how much of it the model fills. */
static const float VIEW_SLOPE = 0.22f, FILL = 0.92f;
static const float HOME_ELEVATION = 0.3f;                   /* radians */
static const vec3s TO_KEY_LIGHT = {{-0.56f, 0.62f, 0.55f}}; /* as the camera sees it */

enum {
    SHADOW_MAP = QUARRY_MODEL_MAPS, /* the slot after a material's */
    TEXTURE_COUNT,
};

static const char *const samplers[TEXTURE_COUNT + 1] = {
    "color_map", "metal_rough_map", "normal_map", "occlusion_map", "emissive_map", "shadow_map"};

typedef enum {
    SHADOW_PASS,
    SOLID_PASS,
    BLENDED_PASS,
    PASS_COUNT,
} pass;

typedef struct {
    mat4s view, projection, to_shadow;
    vec3s to_key;
} frame_uniforms;

typedef struct {
    float color[4], emissive[3];
    float metallic, roughness, alpha_cutoff, is_blended, has_normal_map;
} material_uniforms;

typedef struct {
    const quarry_model_part *parts; /* in the scene */
    size_t part_count;
    quarry_framing framing;
    quarry_orbit orbit;
    vec2s fitting_distance; /* at which it fits a square's width and height, however it is turned */

    quarry_gpu_pipeline pipelines[PASS_COUNT];
    quarry_gpu_texture textures[QUARRY_MOST_MODEL_IMAGES], white, shadow_map;
    quarry_gpu_mesh mesh;
} model_state;

static vec2s fitting_distance(const quarry_scene_mesh *mesh) {
    float level = cosf(HOME_ELEVATION), rise = sinf(HOME_ELEVATION), slope = FILL * VIEW_SLOPE;
    vec2s distance = glms_vec2_zero();
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        vec3s point = mesh->positions[i];
        float reach = sqrtf(point.x * point.x + point.z * point.z);
        distance.x = glm_max(distance.x, reach / slope + point.y * rise);
        /* A point is highest and lowest on screen when it is farthest and nearest. */
        for (int side = -1; side <= 1; side += 2) {
            float up = point.y * level - (float)side * reach * rise;
            float forward = point.y * rise + (float)side * reach * level;
            distance.y = glm_max(distance.y, fabsf(up) / slope + forward);
        }
    }
    return distance;
}

static void configure(void *state, const quarry_scene *scene) {
    model_state *self = state;
    const quarry_scene_numbers *parts = quarry_scene_find_numbers(scene, QUARRY_MODEL_PARTS);
    self->parts = parts ? (const quarry_model_part *)parts->values : NULL;
    self->part_count = parts ? parts->count / QUARRY_PART_FLOATS : 0;
    self->framing = quarry_framing_of(scene);
    self->fitting_distance = fitting_distance(&scene->meshes[0]);
    self->orbit.home = (quarry_orbit_pose){.elevation = HOME_ELEVATION};
    self->orbit.least = (quarry_orbit_pose){.elevation = -1.5f, .zoom = -2.0f};
    self->orbit.most = (quarry_orbit_pose){.elevation = 1.5f, .zoom = 5.0f};
}

static bool step(void *state, const quarry_input *input, bool first) {
    model_state *self = state;
    return quarry_orbit_step(&self->orbit, input, first);
}

static void prepare(void *state, quarry_gpu *gpu) {
    model_state *self = state;
    quarry_gpu_pipeline_def def = {
        model_vert_glsl,
        model_frag_glsl,
        samplers,
        .attributes = {QUARRY_GPU_MESH_ATTRIBUTES, QUARRY_GPU_FLOAT2, QUARRY_GPU_FLOAT4},
    };
    self->pipelines[SOLID_PASS] = quarry_gpu_make_pipeline(gpu, &def);
    def.blend = QUARRY_GPU_OVER;
    self->pipelines[BLENDED_PASS] = quarry_gpu_make_pipeline(gpu, &def);
    def.blend = QUARRY_GPU_OPAQUE;
    def.fragment_shader = depth_frag_glsl;
    def.target = QUARRY_GPU_ONTO_DEPTH;
    self->pipelines[SHADOW_PASS] = quarry_gpu_make_pipeline(gpu, &def);
}

static bool upload(void *state, const quarry_scene *scene, quarry_gpu *gpu, quarry_job *job) {
    model_state *self = state;
    int widest = quarry_gpu_largest_texture(gpu);
    for (size_t i = 0; i < scene->image_count; i++) {
        const quarry_scene_image *picture = &scene->images[i];
        if (quarry_max(picture->image.width, picture->image.height) > widest)
            return quarry_fail(job, QUARRY_TOO_LARGE,
                               "this graphics driver takes no texture over %d pixels wide", widest);
        quarry_gpu_format format = picture->exact ? QUARRY_GPU_RGBA8 : QUARRY_GPU_SRGBA8;
        self->textures[i] =
            quarry_gpu_upload_image(gpu, &picture->image, format, QUARRY_GPU_REPEAT);
    }
    quarry_image white = {1, 1, &(quarry_rgba){UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
    self->white = quarry_gpu_upload_image(gpu, &white, QUARRY_GPU_RGBA8, QUARRY_GPU_REPEAT);
    self->mesh = quarry_gpu_upload_mesh(gpu, &scene->meshes[0]);
    self->shadow_map = quarry_gpu_make_shadow_map(gpu, SHADOW_MAP_SIZE);
    return true;
}

static void set_material(const model_state *self, quarry_gpu *gpu, const quarry_model_part *part) {
    material_uniforms material = {
        .metallic = part->metallic,
        .roughness = part->roughness,
        .alpha_cutoff = part->alpha_cutoff,
        .is_blended = part->is_blended,
        .has_normal_map = part->maps[QUARRY_MODEL_NORMAL_MAP] >= 0.0f ? 1.0f : 0.0f,
    };
    memcpy(material.color, part->color, sizeof material.color);
    memcpy(material.emissive, part->emissive, sizeof material.emissive);
    quarry_gpu_set_uniforms(gpu, QUARRY_GPU_DRAW, &material, sizeof material);

    quarry_gpu_texture textures[TEXTURE_COUNT] = {[SHADOW_MAP] = self->shadow_map};
    for (int map = 0; map < QUARRY_MODEL_MAPS; map++)
        textures[map] = part->maps[map] < 0.0f ? self->white : self->textures[(int)part->maps[map]];
    quarry_gpu_set_textures(gpu, textures, TEXTURE_COUNT);
}

/* Only what is opaque throughout casts a shadow. */
static bool is_in_pass(const quarry_model_part *part, pass which) {
    if (part->is_blended != 0.0f)
        return which == BLENDED_PASS;
    return which == SOLID_PASS || (which == SHADOW_PASS && part->alpha_cutoff == 0.0f);
}

static void draw_parts(const model_state *self, quarry_gpu *gpu, pass which) {
    int first = 0;
    for (size_t i = 0; i < self->part_count; i++) {
        const quarry_model_part *part = &self->parts[i];
        int count = 3 * (int)part->triangle_count;
        if (is_in_pass(part, which)) {
            if (which != SHADOW_PASS)
                set_material(self, gpu, part);
            quarry_gpu_draw(gpu, self->pipelines[which], &self->mesh, first, count, 1);
        }
        first += count;
    }
}

/* Zooming narrows the view rather than moving the camera, which so never enters the model. */
static mat4s projection_for(const model_state *self, float aspect, float distance) {
    float slope = VIEW_SLOPE * exp2f(-self->orbit.shown.zoom);
    mat4s projection =
        glms_perspective(2.0f * atanf(slope), aspect, distance - 1.05f, distance + 1.05f);
    return quarry_framing_apply(&self->framing, projection);
}

static void draw(void *state, quarry_gpu *gpu, int width, int height) {
    model_state *self = state;
    const vec3s up = {{0.0f, 1.0f, 0.0f}}, origin = {{0.0f}};
    float aspect = (float)width / (float)height;
    float distance = glm_max(self->fitting_distance.x / aspect + 0.2f, self->fitting_distance.y);
    distance = glm_max(distance, 2.0f);
    vec3s eye = glms_vec3_scale_as(quarry_orbit_offset(&self->orbit, 1.0f), distance);
    mat4s view = glms_lookat(eye, origin, up);
    mat4s turn = glms_lookat(origin, glms_vec3_negate(eye), up);
    mat4s light = glms_mat4_mul(glms_ortho(-1.05f, 1.05f, -1.05f, 1.05f, -1.05f, 1.05f),
                                glms_lookat(origin, glms_vec3_negate(TO_KEY_LIGHT), up));

    frame_uniforms frame = {.view = turn, .projection = light};
    quarry_gpu_begin_pass(gpu, &(quarry_gpu_pass){self->shadow_map, .width = SHADOW_MAP_SIZE,
                                                  .height = SHADOW_MAP_SIZE});
    quarry_gpu_set_uniforms(gpu, QUARRY_GPU_FRAME, &frame, sizeof frame);
    draw_parts(self, gpu, SHADOW_PASS);
    quarry_gpu_end_pass(gpu);

    frame = (frame_uniforms){view, projection_for(self, aspect, distance),
                             glms_translate_z(light, distance), TO_KEY_LIGHT};
    quarry_gpu_begin_pass(gpu, &(quarry_gpu_pass){.width = width, .height = height});
    quarry_gpu_set_uniforms(gpu, QUARRY_GPU_FRAME, &frame, sizeof frame);
    draw_parts(self, gpu, SOLID_PASS);
    draw_parts(self, gpu, BLENDED_PASS);
    quarry_gpu_end_pass(gpu);
}

const quarry_stage quarry_model_stage = {
    sizeof(model_state), configure, step, prepare, upload, draw, NULL, NULL,
};
