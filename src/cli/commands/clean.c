#include "jobs/mesh/clean.h"
#include "cli/command.h"

#include <string.h>

static quarry_clean_def def;
static const quarry_option_group options[] = {{quarry_clean_options, &def}, {0}};

#define PUT(member, make) json_object_set_new(object, #member, make(report->member))

static void put_report(json_t *object, const quarry_clean_report *report) {
    PUT(triangles_before, json_integer);
    PUT(triangles_after, json_integer);
    PUT(degenerate_triangles, json_integer);
    PUT(inner_triangles, json_integer);
    PUT(flipped_triangles, json_integer);
    PUT(floaters, json_integer);
    PUT(floater_triangles, json_integer);
    PUT(stitched_edges, json_integer);
    PUT(holes, json_integer);
    PUT(patch_triangles, json_integer);
    PUT(thickened_sheets, json_integer);
    PUT(united_crossings, json_integer);
    PUT(voids, json_integer);
    PUT(parts, json_integer);
    PUT(area_before, json_real);
    PUT(inner_area, json_real);
    PUT(floater_area, json_real);
    PUT(patch_area, json_real);
    PUT(volume_before, json_real);
    PUT(volume_after, json_real);
    PUT(thin_share, json_real);
    PUT(capped, json_boolean);
    PUT(remeshed, json_boolean);
    PUT(lost_share, json_real);
    PUT(hidden_share, json_real);
    PUT(crossings, json_integer);
    PUT(passed, json_boolean);
    if (!report->passed)
        PUT(fault, json_string);
}

static double inner_percent(const quarry_clean_report *report) {
    return report->inner_area > 0.0 ? 100.0 * report->inner_area / report->area_before : 0.0;
}

static bool say_count(const quarry_run *run, const char *what, size_t count) {
    if (count > 0)
        quarry_say(run, "%-30s %9zu", what, count);
    return count > 0;
}

static void say_report(const quarry_run *run, const quarry_clean_report *report) {
    bool mended = report->inner_triangles > 0 || report->remeshed;
    if (report->inner_triangles > 0)
        quarry_say(run, "%-30s %9zu  (%.1f%% of the area)", "Inner triangles removed",
                   report->inner_triangles, inner_percent(report));
    mended |= say_count(run, "Degenerate triangles dropped", report->degenerate_triangles);
    mended |= say_count(run, "Triangles turned outward", report->flipped_triangles);
    mended |= say_count(run, "Edges stitched", report->stitched_edges);
    mended |= say_count(run, "Holes filled", report->holes);
    mended |= say_count(run, "Single sheets thickened", report->thickened_sheets);
    mended |= say_count(run, "Crossing triangle pairs united", report->united_crossings);
    mended |= say_count(run, "Voids filled", report->voids);
    mended |= say_count(run, "Floaters dropped", report->floaters);
    if (report->capped)
        quarry_say(run, "The open underside was capped; --hollow leaves it open.");
    if (report->remeshed)
        quarry_say(run, def.remesh ? "The surface was rebuilt."
                                   : "It could not be patched, so it was rebuilt from its volume.");
    if (mended)
        quarry_say(run, "The volume was %.4g and is %.4g.", report->volume_before,
                   report->volume_after);
    else
        quarry_say(run, "Nothing needed removing or filling.");
    quarry_say(run,
               "Check: %.1f%% of the visible surface lost, %.0f%% inner wall left, %zu crossings.",
               100.0 * report->lost_share, 100.0 * report->hidden_share, report->crossings);
}

static bool clean_file(quarry_run *run, const char *output) {
    quarry_clean_report report;
    if (!quarry_clean_file(&report, run->arguments[0], output, &def, NULL, 0, run->job))
        return false;
    put_report(run->report, &report);
    say_report(run, &report);
    if (!report.passed)
        return quarry_fail_check(&report, run->arguments[0], output, run->job);
    quarry_say(run, "Wrote %s: %zu closed %s, %zu triangles. Next: quarry view %s", output,
               report.parts, report.parts == 1 ? "solid" : "solids", report.triangles_after,
               quarry_shell_word(output));
    return true;
}

static void report_item(quarry_run *run, json_t *files, const quarry_batch_item *item, int width) {
    static const char *const outcomes[] = {"cleaned", "skipped", "failed"};
    const quarry_clean_report *report = &item->report;
    const char *name = quarry_path_name(item->input);
    json_t *entry = json_pack("{s:s}", "outcome", outcomes[item->outcome]);
    json_object_set_new(entry, "input", json_string(item->input));
    json_array_append_new(files, entry);
    if (item->outcome == QUARRY_BATCH_FAILED) {
        json_object_set_new(entry, "error", json_string(item->message));
        quarry_warn(run->job, "%s", item->message);
    } else {
        json_object_set_new(entry, "output", json_string(item->output));
    }
    if (item->outcome != QUARRY_BATCH_CLEANED) {
        quarry_say(run, "%-*s  %s", width, name, outcomes[item->outcome]);
        return;
    }
    put_report(entry, report);
    quarry_say(run, "%-*s  %-8s %10zu %10zu %5.0f%% %7zu %8zu", width, name,
               report->remeshed ? "remeshed" : "cleaned", report->triangles_before,
               report->triangles_after, inner_percent(report), report->holes, report->floaters);
}

static bool report_batch(quarry_run *run, const quarry_batch *batch) {
    int width = (int)strlen("mesh");
    size_t failures = 0;
    for (size_t i = 0; i < batch->count; i++) {
        width = quarry_max(width, (int)strlen(quarry_path_name(batch->items[i].input)));
        failures += batch->items[i].outcome == QUARRY_BATCH_FAILED;
    }
    json_t *files = json_array();
    quarry_say(run, "%-*s  %-8s %10s %10s %6s %7s %8s", width, "mesh", "outcome", "triangles",
               "now", "inner", "holes", "floaters");
    for (size_t i = 0; i < batch->count; i++)
        report_item(run, files, &batch->items[i], width);
    json_object_set_new(run->report, "files", files);
    json_object_set_new(run->report, "contact_sheet", json_string(batch->contact_sheet));
    quarry_say(run, "The results are in %s. Next: look at %s", run->output, batch->contact_sheet);
    return failures == 0 || quarry_fail(run->job, QUARRY_BAD_MESH,
                                        "%s: %zu of %zu meshes failed; the others are done",
                                        run->arguments[0], failures, batch->count);
}

static bool run_clean(quarry_run *run) {
    const char *input = run->arguments[0];
    if (quarry_is_folder(input)) {
        quarry_batch batch = {0};
        bool ok = quarry_clean_folder(&batch, input, run->output, &def, run->job) &&
                  report_batch(run, &batch);
        quarry_batch_release(&batch);
        return ok;
    }
    if (!quarry_means_folder(run->output))
        return clean_file(run, run->output);
    char *output = quarry_clean_output_in(run->output, input, run->job);
    bool ok = output && clean_file(run, output);
    quarry_free(output);
    return ok;
}

const quarry_command quarry_clean_command = {
    .name = "clean",
    .summary = "Make a hollow, torn or nested mesh one closed solid, with its texture.",
    .arguments = {"MESH|DIR"},
    .output = "OUT|DIR/",
    .examples = "quarry clean raw.glb -o solid.glb\n"
                "quarry clean raw.glb -o figure.stl --print 100\n"
                "quarry clean downloads/ -o cleaned/ --triangles 20000",
    .explains = true,
    .options = options,
    .run = run_clean,
};
