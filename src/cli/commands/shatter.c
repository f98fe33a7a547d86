#include "cli/command.h"
#include "jobs/shatter/shatter_file.h"
#include "system/path.h"

static quarry_shatter_def def;

static const quarry_option_group options[] = {
    {quarry_shatter_options, &def},
    {0},
};

static bool run_shatter(quarry_run *run) {
    quarry_warn_of_idle(run, quarry_means_folder(run->output), "engine",
                        "on a folder of STL files");
    quarry_shatter_report report;
    if (!quarry_shatter_file(&report, run->arguments[0], run->output, &def, run->job))
        return false;
    json_object_update_new(
        run->report, json_pack("{s:I, s:I, s:f, s:f, s:f, s:b}", "pieces",
                               (json_int_t)report.pieces, "triangles", (json_int_t)report.triangles,
                               "volume", report.volume, "smallest_volume", report.smallest,
                               "largest_volume", report.largest, "cleaned", report.cleaned));
    if (report.cleaned)
        quarry_say(run, "Cleaned the mesh first, as it was not one sound solid.");
    if (quarry_means_folder(run->output))
        quarry_say(run, "Wrote %zu STL files to %s. Next: open them together in a slicer",
                   report.pieces, run->output);
    else
        quarry_say(run,
                   "Wrote %s, with %zu pieces and %zu triangles. Next: import it in your engine",
                   run->output, report.pieces, report.triangles);
    return true;
}

const quarry_command quarry_shatter_command = {
    .name = "shatter",
    .summary = "Break a mesh into closed pieces, with colliders, for a game or a printer.",
    .arguments = {"MESH"},
    .output = "PIECES.glb|DIR/",
    .examples = "quarry shatter vase.glb -o pieces.glb\n"
                "quarry shatter wall.glb --pieces 200 --impact 0,1.2,0.1 --engine godot -o "
                "wall_pieces.glb\n"
                "quarry shatter bust.stl --pieces 12 --roughness 0 -o pieces/",
    .options = options,
    .run = run_shatter,
};
