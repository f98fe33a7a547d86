#include "jobs/generate/generate.h"
#include "cli/command.h"

static quarry_generate_def def;

static bool run_generate(quarry_run *run) {
    if (!quarry_generate(run->arguments[0], run->output, &def, run->job))
        return false;
    json_object_set_new(run->report, "output", json_string(run->output));
    json_object_set_new(run->report, "seed", json_integer(def.seed));
    quarry_say(run, "Wrote %s. Next: quarry statue %s --concept %s -o site/", run->output,
               quarry_shell_word(run->output), quarry_shell_word(run->arguments[0]));
    return true;
}

static const quarry_option_group options[] = {
    {quarry_generate_seed_options, &def},
    {quarry_generate_options, &def},
    {0},
};

static const quarry_option_group local_options[] = {
    {quarry_server_options, &def},
    {0},
};

const quarry_command quarry_generate_command = {
    .name = "generate",
    .summary = "Upload a picture to a TRELLIS.2 server, and save the figure that it makes.",
    .arguments = {"IMAGE"},
    .output = "FIGURE.glb",
    .examples = "quarry generate concept.png -o figure.glb\n"
                "quarry generate concept.png -o figure.glb --server http://127.0.0.1:7860 --seed 3",
    .options = options,
    .local_options = local_options,
    .run = run_generate,
};
