#include "cli/command.h"
#include "host/native/window.h"
#include "jobs/scene/input.h"

static quarry_window_def window;

static const quarry_option options[] = {
    {"size", QUARRY_OPTION_SIZE, offsetof(quarry_window_def, width), "1100x800", .min = 16,
     .max = 8192, .value_name = "WxH", .help = "The window's size at first."},
    {0},
};

static bool run_view(quarry_run *run) {
    window.title = run->arguments[0];
    quarry_scene scene;
    bool ok = quarry_scene_open(&scene, run->arguments[0], run->job) &&
              quarry_window_show(&scene, &window, run->job);
    quarry_scene_release(&scene);
    return ok;
}

const quarry_command quarry_view_command = {
    .name = "view",
    .summary = "Show a scene or a mesh in a window.",
    .arguments = {"SCENE.glb"},
    .examples = "quarry view site/scene.glb\n"
                "quarry view rock.glb --size 800x600",
    .local_options = (const quarry_option_group[]){{options, &window}, {0}},
    .run = run_view,
};
