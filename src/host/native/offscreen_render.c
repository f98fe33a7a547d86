#include "host/native/offscreen_render.h"

#include "host/native/stages.h"
#include "scene/statue/look_options.h"

#define MEMBER(name) offsetof(quarry_render_def, name)

const quarry_option quarry_render_options[] = {
    {"size", QUARRY_OPTION_SIZE, MEMBER(width), "1024x1024", .min = 1, .max = 8192,
     .value_name = "WxH", .help = "The picture's size in pixels."},
    {"time", QUARRY_OPTION_NUMBER, MEMBER(time), "0", .max = 604800, .value_name = "SECONDS",
     .help = "How long the scene has been running."},
    {"theme", QUARRY_OPTION_CHOICE, MEMBER(theme), "dark", .choices = "dark|light",
     .value_name = "THEME", .help = "The kind of page that the picture is meant for."},
    {"background", QUARRY_OPTION_COLOR, MEMBER(background), .value_name = "COLOUR",
     .help =
         "Lay the picture on this colour, such as '#101012', rather than leave it transparent."},
    {0},
};

const quarry_option quarry_pose_limits[] = {
    {"pointer", QUARRY_OPTION_NUMBERS, MEMBER(pointer), .min = -1, .max = 1, .count = 2},
    {"orbit", QUARRY_OPTION_NUMBER, MEMBER(orbit), .fallback = "0"},
    {"damage", QUARRY_OPTION_NUMBERS, MEMBER(damage), .max = 1, .count = 1},
    {0},
};

const quarry_option quarry_tint_options[] = {
    {"stone-color", QUARRY_OPTION_COLOR, MEMBER(stone_color), .value_name = "COLOUR",
     .help = "Tint a statue's stone with this colour rather than the scene's."},
    {"inlay-color", QUARRY_OPTION_COLOR, MEMBER(inlay_color), .value_name = "COLOUR",
     .help = "Give its inlays this colour rather than the scene's."},
    {"particles", QUARRY_OPTION_SET, MEMBER(particles), .choices = "drift|bursts|smoke|shards",
     .value_name = "LIST", .help = "What it sheds, rather than what the scene says."},
    {0},
};

quarry_render_def quarry_render_defaults(void) {
    quarry_render_def def = {0};
    const quarry_option_group groups[] = {QUARRY_RENDER_GROUPS(&def)};
    for (size_t i = 0; i < QUARRY_COUNT(groups); i++)
        quarry_options_reset(groups[i].table, groups[i].def);
    return def;
}

/* The camera shows the scene's own meshes and pictures, with a copy of its numbers. */
static bool lay_look_over(quarry_camera *camera, const quarry_scene *scene, quarry_job *job) {
    quarry_scene *shown = &camera->shown;
    *shown = *scene;
    shown->numbers = NULL;
    shown->numbers_count = shown->numbers_capacity = 0;
    for (size_t i = 0; i < scene->numbers_count; i++) {
        const quarry_scene_numbers *numbers = &scene->numbers[i];
        const quarry_scene_binding binding[] = {{numbers->name, 0, numbers->count}, {0}};
        if (!quarry_scene_put(shown, binding, numbers->values, job))
            return false;
    }
    return quarry_look_store(shown, QUARRY_VIEWED_LOOK, quarry_look_options, &camera->def.look,
                             job) &&
           quarry_look_store(shown, QUARRY_VIEWED_LOOK, quarry_tint_options, &camera->def, job);
}

void quarry_camera_pose(quarry_camera *camera) {
    const quarry_render_def *def = &camera->def;
    quarry_input *input = &camera->input;
    input->orbit = glm_rad(fmodf(def->orbit, 360.0f));
    input->has_damage = def->damage.count > 0;
    input->damage = def->damage.values[0];
    input->pointer_active = def->pointer.count == 2;
    if (input->pointer_active)
        input->gaze = input->pointer = quarry_vec2(def->pointer.values[0], def->pointer.values[1]);
}

bool quarry_camera_open(quarry_camera *camera, const quarry_scene *scene,
                        const quarry_render_def *def, quarry_job *job) {
    *camera = (quarry_camera){.def = *def};
    camera->input.light_theme = def->theme == QUARRY_THEME_LIGHT;
    quarry_camera_pose(camera);
    if (!lay_look_over(camera, scene, job))
        return false;
    camera->offscreen = quarry_offscreen_open(def->width, def->height, job);
    if (camera->offscreen)
        camera->viewer = quarry_viewer_create(quarry_stage_for(scene->kind), &camera->shown, job);
    if (!camera->viewer || !quarry_viewer_finish(camera->viewer, job))
        return false;
    quarry_camera_wait(camera, def->time);
    return true;
}

void quarry_camera_wait(quarry_camera *camera, double seconds) {
    quarry_viewer_advance(camera->viewer, &camera->input, seconds);
}

static uint8_t unpremultiply(int channel, int alpha) {
    return (uint8_t)(alpha ? quarry_min((channel * 255 + alpha / 2) / alpha, 255) : 0);
}

static quarry_rgba with_straight_alpha(quarry_rgba pixel) {
    return (quarry_rgba){unpremultiply(pixel.r, pixel.a), unpremultiply(pixel.g, pixel.a),
                         unpremultiply(pixel.b, pixel.a), pixel.a};
}

/* In sRGB values, as a browser lays a canvas on its page. */
static quarry_rgba laid_on(quarry_rgba pixel, const float *background) {
    float showing = (float)(255 - pixel.a);
    return (quarry_rgba){quarry_to_byte((pixel.r + showing * background[0]) / 255.0f),
                         quarry_to_byte((pixel.g + showing * background[1]) / 255.0f),
                         quarry_to_byte((pixel.b + showing * background[2]) / 255.0f), 255};
}

bool quarry_camera_shoot(quarry_camera *camera, quarry_image *image, quarry_job *job) {
    quarry_viewer_draw(camera->viewer, camera->def.width, camera->def.height);
    if (!quarry_offscreen_read(camera->offscreen, image, job))
        return false;
    const quarry_numbers *background = &camera->def.background;
    for (size_t i = 0; i < quarry_image_area(image); i++) {
        image->pixels[i] = background->count ? laid_on(image->pixels[i], background->values)
                                             : with_straight_alpha(image->pixels[i]);
    }
    return true;
}

void quarry_camera_close(quarry_camera *camera) {
    quarry_viewer_free(camera->viewer);
    quarry_offscreen_close(camera->offscreen);
    quarry_scene_release(&(quarry_scene){.numbers = camera->shown.numbers,
                                         .numbers_count = camera->shown.numbers_count});
    *camera = (quarry_camera){0};
}

bool quarry_render_offscreen(quarry_image *image, const quarry_scene *scene,
                             const quarry_render_def *def, quarry_job *job) {
    quarry_camera camera;
    bool ok =
        quarry_camera_open(&camera, scene, def, job) && quarry_camera_shoot(&camera, image, job);
    quarry_camera_close(&camera);
    return ok;
}
