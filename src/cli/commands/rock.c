#include "cli/command.h"
#include "io/mesh_file.h"
#include "rock/options.h"
#include "rock/sculpt.h"

static quarry_rock_def def = {.size = sizeof def};
static bool bare;

static const quarry_option bare_option[] = {
    {"bare", QUARRY_OPTION_FLAG, 0, "false",
     .help = "Write the sculpted mesh alone, with normals and cavity: no maps, LODs or collider."},
    {0},
};
static const quarry_option_group options[] = {
    {quarry_rock_kind_options, &def},
    {quarry_rock_look_options, &def},
    {quarry_rock_mesh_options, &def},
    {bare_option, &bare},
    {0},
};

static bool run_rock(quarry_run *run) {
    if (!quarry_check_mesh_output(run->output, NULL, run->job))
        return false;
    quarry_rock_shape shape = quarry_plan_rock(&def);
    quarry_mesh mesh = {0};
    bool ok = quarry_sculpt_rock(&mesh, &shape, def.detail, run->job) &&
              quarry_mesh_write(&mesh, run->output, run->job);
    if (ok) {
        json_object_set_new(run->report, "triangles",
                            json_integer((json_int_t)mesh.triangle_count));
        quarry_say(run, "Wrote %s, with %zu triangles. Next: quarry view %s", run->output,
                   mesh.triangle_count, quarry_shell_word(run->output));
    }
    quarry_mesh_release(&mesh);
    return ok;
}

const quarry_command quarry_rock_command = {
    .name = "rock",
    .summary = "Make a rock from a seed.",
    .output = "ROCK.glb",
    .examples = "quarry rock --bare --seed 7 --detail 7 -o rock.glb",
    .options = options,
    .run = run_rock,
};
