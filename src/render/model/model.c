/* The stage of a plain mesh: it turns under studio lights that stay with the camera. */
#include "scene/model.h"
#include "render/viewer/viewer.h"
#include "scene/framing.h"
#include "scene/orbit.h"

#include "depth.frag.glsl.h"
#include "model.frag.glsl.h"
#include "model.vert.glsl.h"

enum {
    SHADOW_MAP_SIZE = 2048
};

/* The tangent of half the angle of view, and how much of it the model fills. */
static const float VIEW_SLOPE = 0.22f, FILL = 0.92f;
static const float HOME_ELEVATION = 0.3f;                   /* radians */
static const vec3s TO_KEY_LIGHT = {{-0.56f, 0.62f, 0.55f}}; /* as the camera sees it */

static const char *const samplers[QUARRY_MODEL_MAPS] = {
    "color_map", "metal_rough_map", "normal_map", "occlusion_map", "emissive_map"};

typedef struct {
    const quarry_model_part *parts; /* in the scene */
    size_t part_count;
    quarry_framing framing;
    quarry_orbit orbit;
    vec2s fitting_distance; /* at which it fits a square's width and height, however it is turned */

    GLuint program, depth_program, white;
    GLuint textures[QUARRY_MOST_MODEL_IMAGES];
    quarry_gl_mesh mesh;
    quarry_gl_shadow_map shadow;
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

static bool upload(void *state, const quarry_scene *scene, quarry_gl *gl, quarry_job *job) {
    model_state *self = state;
    self->program = quarry_gl_program(gl, model_vert_glsl, model_frag_glsl);
    self->depth_program = quarry_gl_program(gl, model_vert_glsl, depth_frag_glsl);
    GLint widest;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &widest);
    for (size_t i = 0; i < scene->image_count; i++) {
        const quarry_scene_image *picture = &scene->images[i];
        if (quarry_max(picture->image.width, picture->image.height) > widest)
            return quarry_fail(job, QUARRY_TOO_LARGE,
                               "this graphics driver takes no texture over %d pixels wide", widest);
        GLenum format = picture->exact ? GL_RGBA8 : GL_SRGB8_ALPHA8;
        self->textures[i] = quarry_gl_texture(gl, &picture->image, format, GL_REPEAT);
    }
    quarry_image white = {1, 1, &(quarry_rgba){UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
    self->white = quarry_gl_texture(gl, &white, GL_RGBA8, GL_REPEAT);
    self->mesh = quarry_gl_upload_mesh(gl, &scene->meshes[0]);
    self->shadow = quarry_gl_create_shadow_map(gl, SHADOW_MAP_SIZE);
    return true;
}

static void set_matrix(GLuint program, const char *name, mat4s matrix) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, matrix.raw[0]);
}

static void set_material(const model_state *self, const quarry_model_part *part) {
    GLuint program = self->program;
    glUniform4fv(glGetUniformLocation(program, "base_color"), 1, part->color);
    glUniform3fv(glGetUniformLocation(program, "emissive"), 1, part->emissive);
    glUniform1f(glGetUniformLocation(program, "metallic"), part->metallic);
    glUniform1f(glGetUniformLocation(program, "roughness"), part->roughness);
    glUniform1f(glGetUniformLocation(program, "alpha_cutoff"), part->alpha_cutoff);
    glUniform1i(glGetUniformLocation(program, "is_blended"), part->is_blended != 0.0f);
    glUniform1i(glGetUniformLocation(program, "has_normal_map"),
                part->maps[QUARRY_MODEL_NORMAL_MAP] >= 0.0f);
    for (int map = 0; map < QUARRY_MODEL_MAPS; map++) {
        GLuint texture =
            part->maps[map] < 0.0f ? self->white : self->textures[(int)part->maps[map]];
        quarry_gl_bind_texture(program, samplers[map], map, texture);
    }
}

typedef enum {
    SHADOW_PASS,
    SOLID_PASS,
    BLENDED_PASS,
} pass;

/* Only what is opaque throughout casts a shadow. */
static bool is_in_pass(const quarry_model_part *part, pass which) {
    if (part->is_blended != 0.0f)
        return which == BLENDED_PASS;
    return which == SOLID_PASS || (which == SHADOW_PASS && part->alpha_cutoff == 0.0f);
}

static void draw_parts(const model_state *self, pass which) {
    glBindVertexArray(self->mesh.vertex_array);
    size_t offset = 0;
    for (size_t i = 0; i < self->part_count; i++) {
        const quarry_model_part *part = &self->parts[i];
        GLsizei count = 3 * (GLsizei)part->triangle_count;
        if (is_in_pass(part, which)) {
            if (which != SHADOW_PASS)
                set_material(self, part);
            glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_INT, (const void *)offset);
        }
        offset += count * sizeof(uint32_t);
    }
}

/* Zooming narrows the view rather than moving the camera, which so never enters the model. */
static mat4s projection_for(const model_state *self, float aspect, float distance) {
    float slope = VIEW_SLOPE * exp2f(-self->orbit.shown.zoom);
    mat4s projection =
        glms_perspective(2.0f * atanf(slope), aspect, distance - 1.05f, distance + 1.05f);
    return quarry_framing_apply(&self->framing, projection);
}

static void draw(void *state, int width, int height) {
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

    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    quarry_gl_begin_shadows(&self->shadow);
    glUseProgram(self->depth_program);
    set_matrix(self->depth_program, "view", turn);
    set_matrix(self->depth_program, "projection", light);
    draw_parts(self, SHADOW_PASS);
    quarry_gl_end_shadows(&self->shadow);

    glViewport(0, 0, width, height);
    glClearColor(0.0f, 0.0f, 0.0f, 0.0f);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(self->program);
    set_matrix(self->program, "view", view);
    set_matrix(self->program, "projection", projection_for(self, aspect, distance));
    set_matrix(self->program, "to_shadow", glms_translate_z(light, distance));
    glUniform3fv(glGetUniformLocation(self->program, "to_key"), 1, TO_KEY_LIGHT.raw);
    quarry_gl_bind_texture(self->program, "shadow_map", QUARRY_MODEL_MAPS, self->shadow.texture);
    draw_parts(self, SOLID_PASS);

    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    draw_parts(self, BLENDED_PASS);
    glDisable(GL_BLEND);
}

const quarry_stage quarry_model_stage = {
    sizeof(model_state), configure, step, upload, draw, NULL,
};
