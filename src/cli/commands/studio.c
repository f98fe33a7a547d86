#include "jobs/studio/studio.h"
#include "cli/serving.h"

static int port;

static bool write_studio(quarry_run *run, const char *folder) {
    if (port >= 0)
        quarry_warn(run->job, "--port has no effect with -o");
    if (!quarry_studio_write(folder, run->output, run->job))
        return false;
    json_object_set_new(run->report, "output", json_string(run->output));
    quarry_say(run, "Wrote the studio to %s, for any static host. Next: quarry serve %s",
               run->output, quarry_shell_word(run->output));
    return true;
}

static bool run_studio(quarry_run *run) {
    char *folder = quarry_studio_find(run->job);
    bool ok = folder && (run->output ? write_studio(run, folder)
                                     : quarry_serve(run, folder, "the studio", port));
    quarry_free(folder);
    return ok;
}

const quarry_command quarry_studio_command = {
    .name = "studio",
    .summary = "Make statues, solids and rocks by pointing, in a browser.",
    .output = "DIR/",
    .output_is_optional = true,
    .examples = "quarry studio\n"
                "quarry studio -o public/studio/",
    .local_options = (const quarry_option_group[]){{quarry_port_option, &port}, {0}},
    .run = run_studio,
};
