#include "cli/command.h"
#include "host/native/offscreen_render.h"
#include "jobs/scene/input.h"
#include "jobs/scene/pictures.h"

static quarry_render_def render;
static quarry_pictures_def pictures;

static bool report(quarry_run *run) {
    char *first = quarry_frame_path(run->output, &pictures, 0, run->job);
    if (!first)
        return false;
    int count = quarry_frame_count(&pictures);
    json_object_set_new(run->report, "output", json_string(first));
    json_object_set_new(run->report, "frames", json_integer(count));
    json_object_set_new(run->report, "width", json_integer(render.width));
    json_object_set_new(run->report, "height", json_integer(render.height));
    const char *scene = quarry_shell_word(run->arguments[0]);
    if (count > 1 && quarry_pictures_kind_of(run->output, &pictures) == QUARRY_SEQUENCE)
        quarry_say(run, "Wrote %d pictures, from %s. Next: quarry view %s", count, first, scene);
    else
        quarry_say(run, "Wrote %s. Next: quarry view %s", first, scene);
    quarry_free(first);
    return true;
}

static bool run_render(quarry_run *run) {
    quarry_pictures_kind kind = quarry_pictures_kind_of(run->output, &pictures);
    quarry_warn_of_idle(run, kind == QUARRY_ONE_PICTURE, "fps", "without --seconds or --frames");
    quarry_warn_of_idle(run, kind != QUARRY_FILM, "quality", "on pictures, only on a film");
    quarry_scene scene;
    bool ok = quarry_scene_open(&scene, run->arguments[0], run->job) &&
              quarry_pictures_write(&scene, &render, &pictures, run->output, run->job);
    quarry_scene_release(&scene);
    return ok && report(run);
}

const quarry_command quarry_render_command = {
    .name = "render",
    .summary = "Draw a scene or a mesh to a picture or a film, with no display.",
    .arguments = {"SCENE.glb"},
    .output = "SHOT.png|FILM.mp4",
    .examples = "quarry render site/scene.glb -o shot.png --pointer -0.6,0.2 --time 12\n"
                "quarry render site/scene.glb -o face.png --zoom 3 --center 0,0.5\n"
                "quarry render site/scene.glb -o fall.mp4 --seconds 6 --damage 0,1 --orbit -20,20\n"
                "quarry render site/scene.glb -o idle.webp --seconds 5 --loop --size 640x640",
    .options =
        (const quarry_option_group[]){
            QUARRY_RENDER_GROUPS(&render),
            {quarry_pictures_options, &pictures},
            {0},
        },
    .run = run_render,
};
