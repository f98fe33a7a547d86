#include "cli/command.h"
#include "jobs/mesh/mesh_files.h"

static bool run_convert(quarry_run *run) {
    quarry_convert_report report;
    if (!quarry_convert_file(&report, run->arguments[0], run->output, run->job))
        return false;
    json_object_update_new(run->report,
                           json_pack("{s:I, s:I}", "triangles", (json_int_t)report.triangles,
                                     "vertices", (json_int_t)report.vertices));
    quarry_say(run, "Wrote %s, with %zu triangles. Next: quarry info %s", run->output,
               report.triangles, quarry_shell_word(run->output));
    return true;
}

const quarry_command quarry_convert_command = {
    .name = "convert",
    .summary = "Write a mesh as an uncompressed GLB, OBJ, PLY or STL.",
    .arguments = {"MESH"},
    .output = "OUT",
    .examples = "quarry convert scan.ply -o scan.glb\n"
                "quarry convert draco.glb -o plain.obj",
    .run = run_convert,
};
