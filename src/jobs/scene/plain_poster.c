#include "jobs/scene/plain_poster.h"

#include "geometry/raster/raster.h"
#include "render/meadow/frame.h"
#include "render/statue/uniforms.h"

enum {
    SAMPLES_ACROSS = 2 /* of one pixel */
};

/* Linear colours. */
static const vec3s SKY = {{0.42f, 0.58f, 0.78f}}, GRASS = {{0.13f, 0.19f, 0.04f}};
static const float MARBLE = 0.8f, KEY_LIGHT = 0.85f, SKY_LIGHT = 0.22f;
/* How far past the terminator light reaches, as it does in translucent stone. */
static const float WRAP = 0.25f;

typedef struct {
    mat4s to_clip;
    vec3s to_light;
    bool is_statue;
    vec3s stone_color;
    float fade_height;
    float horizon; /* in clip units */
} setting;

/* Premultiplied linear colour, and the reciprocal of its distance. */
typedef struct {
    vec4s color;
    float nearness;
} fragment;

static setting statue_setting(const quarry_scene *scene, int width, int height) {
    quarry_statue_data statue;
    quarry_statue_uniforms frame = {0};
    quarry_statue_data_read(&statue, scene);
    quarry_statue_frame(&frame, &statue, &(quarry_statue_motion){0}, 0.0f, width, height);
    return (setting){frame.to_clip, frame.to_key, true, glms_vec3_scale(frame.stone_color, MARBLE),
                     .fade_height = statue.look.fade_height};
}

static setting meadow_setting(const quarry_scene *scene, int width, int height) {
    quarry_meadow meadow = quarry_meadow_of(scene);
    quarry_framing framing = quarry_framing_of(scene);
    quarry_meadow_motion motion = {0};
    quarry_meadow_step(&motion, &(quarry_input){0}, true);
    quarry_meadow_frame frame = quarry_meadow_frame_of(&meadow, &motion, &framing, width, height);
    vec4s ahead = glms_mat4_mulv(frame.to_clip, (vec4s){{-frame.eye.x, 0.0f, -frame.eye.z, 0.0f}});
    return (setting){glms_scale_uni(frame.to_clip, 1.0f / meadow.unit), frame.to_sun,
                     .horizon = ahead.y / ahead.w};
}

static vec4s shade_vertex(const quarry_scene_mesh *mesh, size_t vertex, const setting *set) {
    quarry_rgba baked = mesh->shade[vertex];
    vec3s own = glms_vec3_divs(quarry_vec3(baked.r, baked.g, baked.b), 255.0f);
    float open = set->is_statue ? own.x : 1.0f;
    float facing = (glms_vec3_dot(mesh->normals[vertex], set->to_light) + WRAP) / (1.0f + WRAP);
    float light = open * (SKY_LIGHT * open + KEY_LIGHT * glm_max(facing, 0.0f));
    float fade = set->fade_height;
    float alpha =
        fade > 0.0f ? glm_smoothstep(0.25f * fade, fade, mesh->positions[vertex].y) : 1.0f;
    vec3s color = glms_vec3_scale(set->is_statue ? set->stone_color : own, light * alpha);
    return glms_vec4(color, alpha);
}

static void lay_samples(fragment *fragments, const quarry_raster *raster, const quarry_mesh *seen,
                        const quarry_scene_mesh *mesh, const setting *set) {
    for (size_t i = 0; i < (size_t)raster->width * (size_t)raster->height; i++) {
        const quarry_sample *sample = &raster->samples[i];
        if (sample->triangle == QUARRY_NO_INDEX || sample->depth <= fragments[i].nearness)
            continue;
        /* A meadow's rocks are sunk into its ground. */
        if (!set->is_statue && quarry_sample_blend(sample, seen, mesh->positions).y < 0.0f)
            continue;
        fragments[i] = (fragment){.nearness = sample->depth};
        for (int corner = 0; corner < 3; corner++) {
            vec4s color = shade_vertex(mesh, mesh->indices[3 * sample->triangle + corner], set);
            fragments[i].color = glms_vec4_muladds(color, quarry_sample_weights(sample).raw[corner],
                                                   fragments[i].color);
        }
    }
}

/* The rasteriser is orthographic, so it is given the mesh as the camera has projected it. */
static bool draw_mesh(fragment *fragments, const quarry_view *view, const quarry_scene_mesh *mesh,
                      const setting *set, quarry_job *job) {
    quarry_mesh seen = {.vertex_count = mesh->vertex_count,
                        .positions = quarry_alloc(mesh->vertex_count, sizeof(vec3s), job),
                        .triangle_count = mesh->triangle_count,
                        .indices = mesh->indices};
    bool is_in_front = seen.positions != NULL;
    for (size_t i = 0; is_in_front && i < mesh->vertex_count; i++) {
        vec4s clip = glms_mat4_mulv(set->to_clip, glms_vec4(mesh->positions[i], 1.0f));
        vec3s place = quarry_vec3(0.5f * view->width * clip.x, 0.5f * view->height * clip.y, 1.0f);
        seen.positions[i] = glms_vec3_divs(place, clip.w);
        is_in_front = clip.w > 0.0f;
    }
    quarry_raster raster = {0};
    bool ok = seen.positions && (!is_in_front || quarry_rasterize(&raster, &seen, view, job));
    if (ok)
        lay_samples(fragments, &raster, &seen, mesh, set);
    quarry_raster_release(&raster);
    quarry_free(seen.positions);
    return ok;
}

static void draw_meadow_behind(fragment *fragments, const quarry_view *view, const setting *set) {
    for (int y = 0; y < view->height; y++) {
        bool is_sky = 1.0f - 2.0f * (float)y / (float)view->height > set->horizon;
        for (int x = 0; x < view->width; x++)
            fragments[(size_t)y * view->width + x].color = glms_vec4(is_sky ? SKY : GRASS, 1.0f);
    }
}

static quarry_rgba resolve(const fragment *first, int row_length) {
    vec4s sum = glms_vec4_zero();
    for (int y = 0; y < SAMPLES_ACROSS; y++) {
        for (int x = 0; x < SAMPLES_ACROSS; x++)
            sum = glms_vec4_add(sum, first[y * row_length + x].color);
    }
    if (sum.w <= 0.0f)
        return (quarry_rgba){0};
    return (quarry_rgba){quarry_to_byte(quarry_linear_to_srgb(sum.x / sum.w)),
                         quarry_to_byte(quarry_linear_to_srgb(sum.y / sum.w)),
                         quarry_to_byte(quarry_linear_to_srgb(sum.z / sum.w)),
                         quarry_to_byte(sum.w / (SAMPLES_ACROSS * SAMPLES_ACROSS))};
}

bool quarry_plain_poster(quarry_image *image, const quarry_scene *scene, int width, int height,
                         quarry_job *job) {
    setting set = scene->kind == QUARRY_SCENE_STATUE ? statue_setting(scene, width, height)
                                                     : meadow_setting(scene, width, height);
    quarry_view view = {GLMS_XUP,
                        GLMS_YUP,
                        GLMS_ZUP,
                        .pixels_per_unit = 1.0f,
                        .width = width * SAMPLES_ACROSS,
                        .height = height * SAMPLES_ACROSS};
    fragment *fragments = quarry_alloc((size_t)view.width * view.height, sizeof *fragments, job);
    bool ok = fragments && quarry_image_create(image, width, height, job);
    if (ok && !set.is_statue)
        draw_meadow_behind(fragments, &view, &set);
    /* A meadow's last mesh is its turf. */
    for (size_t i = 0; ok && i < scene->mesh_count - !set.is_statue; i++)
        ok = draw_mesh(fragments, &view, &scene->meshes[i], &set, job);
    for (int y = 0; ok && y < height; y++) {
        const fragment *row = &fragments[(size_t)y * SAMPLES_ACROSS * view.width];
        for (int x = 0; x < width; x++)
            image->pixels[(size_t)y * width + x] = resolve(row + x * SAMPLES_ACROSS, view.width);
    }
    quarry_free(fragments);
    return ok;
}
