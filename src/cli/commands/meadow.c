#include "jobs/rock/meadow.h"
#include "cli/command.h"
#include "rock/sculpt/options.h"

static quarry_rock_def def;
static quarry_rock_sources sources;
static quarry_site_def site;
static const quarry_option_group options[] = {
    {quarry_rock_kind_options, &def},
    {quarry_rock_paint_options, &def},
    {quarry_rock_texture_set_option, &sources},
    {quarry_site_options, &site},
    {0},
};

static bool run_meadow(quarry_run *run) {
    quarry_warn_of_idle(run, !quarry_is_site_path(run->output), "title alt",
                        "on a scene file, which has no page");
    if (!quarry_meadow_write(&def, &sources, &site, run->output, run->job))
        return false;
    json_object_update_new(run->report, json_pack("{s:I}", "seed", (json_int_t)def.seed));
    quarry_say(run, "Wrote %s. Next: quarry %s %s", run->output,
               quarry_is_site_path(run->output) ? "serve" : "view", quarry_shell_word(run->output));
    return true;
}

const quarry_command quarry_meadow_command = {
    .name = "meadow",
    .summary = "Set a rock in a meadow, on a page that carves new ones.",
    .output = "SITE/|SCENE.glb",
    .examples = "quarry meadow -o meadow/\n"
                "quarry meadow --seed 7 --preset sandstone -o meadow.glb",
    .options = options,
    .run = run_meadow,
};
