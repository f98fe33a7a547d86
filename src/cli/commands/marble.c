#include "jobs/statue/marble.h"
#include "cli/command.h"

static quarry_statue_def def;
static const quarry_option_group options[] = {{quarry_marble_options, &def}, {0}};

static bool run_marble(quarry_run *run) {
    static const char *const relief_sources[] = {"normal", "height", "color"};
    quarry_marble_report report;
    if (!quarry_marble_prepare(&report, run->arguments[0], run->output, &def, run->job))
        return false;

    json_object_update_new(run->report, json_pack("{s:i, s:i, s:i, s:i, s:s, s:b}", "width",
                                                  report.width, "height", report.height, "specks",
                                                  (int)report.specks, "cracks", (int)report.cracks,
                                                  "relief_from", relief_sources[report.relief],
                                                  "flipped_green", report.flipped_green));
    quarry_say(run, "Painted out %zu specks and kept %zu cracks; the relief is from the %s map.",
               report.specks, report.cracks, relief_sources[report.relief]);
    quarry_say(run, "Wrote %s. Next: quarry statue FIGURE --marble %s --cracks scan -o site/",
               run->output, quarry_shell_word(run->output));
    return true;
}

const quarry_command quarry_marble_command = {
    .name = "marble",
    .summary = "Prepare a scan of marble: relief, cracks, and no specks.",
    .arguments = {"FOLDER|ZIP"},
    .output = "DIR",
    .examples = "quarry marble Marble019_1K-JPG.zip -o stone/",
    .explains = true,
    .options = options,
    .run = run_marble,
};
