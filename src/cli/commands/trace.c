#include "jobs/statue/trace.h"
#include "cli/command.h"
#include "statue/surface/surface.h"

static quarry_statue_def def;
static const quarry_option_group options[] = {
    {quarry_trace_options, &def}, {quarry_inlay_options, &def}, {quarry_pose_options, &def}, {0}};

static json_t *report_as_json(const quarry_trace_report *report) {
    json_t *align = json_array();
    for (size_t i = 0; i < QUARRY_COUNT(report->align); i++)
        json_array_append_new(align, json_real(report->align[i]));
    return json_pack("{s:f, s:b, s:o, s:i, s:i, s:f, s:i}", "fit", report->fit, "fit_is_poor",
                     report->fit_is_poor, "align", align, "inlays", (int)report->inlays, "shadows",
                     (int)report->shadows, "vein_length", report->vein_length, "continuations",
                     (int)report->continuations);
}

static bool run_trace(quarry_run *run) {
    quarry_trace_report report;

    def.concept_art = run->arguments[1];
    if (!quarry_trace_file(&report, run->arguments[0], run->output, &def, run->job))
        return false;

    json_object_update_new(run->report, report_as_json(&report));
    quarry_say(run,
               "Inlays: %zu. Shadows left out: %zu. Veins: %.1f heights long. Continuations: %zu.",
               report.inlays, report.shadows, report.vein_length, report.continuations);
    quarry_say(run, "Wrote %s. Paint on it if you like, then: quarry statue %s --masks %s -o site/",
               run->output, quarry_shell_word(run->arguments[0]), quarry_shell_word(run->output));
    return true;
}

const quarry_command quarry_trace_command = {
    .name = "trace",
    .summary = "Trace a concept picture's cracks into masks for a figure.",
    .arguments = {"FIGURE", "IMAGE"},
    .output = "MASKS.png",
    .examples = "quarry trace figure.glb concept.jpg -o masks.png --explain why/\n"
                "quarry trace figure.glb kintsugi.png -o masks.png --inlay gold",
    .explains = true,
    .options = options,
    .run = run_trace,
};
