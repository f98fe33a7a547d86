#include "cli/command.h"
#include "jobs/statue/export_file.h"

static quarry_export_def def;

static const quarry_option_group options[] = {
    {quarry_export_options, &def},
    {0},
};

static bool run_export(quarry_run *run) {
    quarry_export_report report;
    if (!quarry_export_file(&report, run->arguments[0], run->output, &def, run->job))
        return false;
    json_object_update_new(run->report,
                           json_pack("{s:I, s:I, s:I, s:i, s:I}", "triangles",
                                     (json_int_t)report.triangles, "pieces",
                                     (json_int_t)report.pieces, "joints", (json_int_t)report.joints,
                                     "texture", report.texture, "bytes", (json_int_t)report.bytes));
    quarry_say(run, "Wrote %s, %.1f MB with %zu triangles and %zu joints. Next: %s", run->output,
               (double)report.bytes / 1e6, report.triangles, report.joints,
               def.compress ? "load it with quarry-scene/three"
                            : "import it in Blender or three.js");
    return true;
}

const quarry_command quarry_export_command = {
    .name = "export",
    .summary = "Write a statue as ordinary glTF, with maps, a skin and clips.",
    .arguments = {"SCENE.glb"},
    .output = "STATUE.glb",
    .examples = "quarry export site/scene.glb -o statue.glb\n"
                "quarry export site/scene.glb -o public/statue.glb --compress",
    .options = options,
    .run = run_export,
};
