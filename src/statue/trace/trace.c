#include "statue/trace/trace.h"

#include "geometry/raster/draw.h"
#include "image/resize.h"
#include "statue/trace/continuations.h"
#include "statue/trace/explain.h"
#include "statue/trace/seams.h"
#include "statue/trace/veins.h"

#include <string.h>

const quarry_option quarry_trace_options[] = {
    {.name = "align",
     .type = QUARRY_OPTION_NUMBERS,
     .offset = offsetof(quarry_statue_def, align),
     .min = -100,
     .max = 100,
     .count = 6,
     .fewest = 4,
     .value_name = "LEFT,TOP,RIGHT,BOTTOM",
     .help = "Where the masks' edges lie in the concept, as shares of its width and height; or the "
             "six numbers of an affine transform, as `trace --json` reports them."},
    {.name = "exclude",
     .type = QUARRY_OPTION_LIST,
     .offset = offsetof(quarry_statue_def, exclude),
     .value_name = "U0,V0,U1,V1",
     .help = "Trace nothing in this box of the masks: u runs from 0 to 1 to the right, v upwards."},
    {0},
};

static const float POOR_FIT = 0.78f;
static const float COARSE_SOFTNESS = 3.0f; /* pixels of the masks for each of the picture */

static bool parse_box(double box[4], const char *text, quarry_job *job) {
    bool ok = quarry_parse_numbers(text, box, 4) == 4 && box[0] != box[2] && box[1] != box[3];
    for (int i = 0; ok && i < 4; i++)
        ok = box[i] >= 0.0 && box[i] <= 1.0;
    return ok || quarry_fail(job, QUARRY_BAD_OPTION,
                             "--exclude takes two opposite corners of a box as U0,V0,U1,V1, each "
                             "from 0 to 1, not \"%s\"",
                             text);
}

static bool check_align(const quarry_numbers *align, quarry_job *job) {
    const float least_area = 1e-4f; /* of the picture, that the masks cover */
    const float *n = align->values;
    if (align->count == 5)
        return quarry_fail(job, QUARRY_BAD_OPTION, "--align takes four numbers or six, not five");
    float area = align->count == 4 ? (n[2] - n[0]) * (n[3] - n[1]) : n[0] * n[4] - n[1] * n[3];
    return align->count == 0 || fabsf(area) > least_area ||
           quarry_fail(job, QUARRY_BAD_OPTION,
                       "--align covers none of the picture: give LEFT,TOP,RIGHT,BOTTOM, such as "
                       "0.1,0.05,0.9,1");
}

bool quarry_trace_check(const quarry_statue_def *def, quarry_job *job) {
    bool ok = quarry_options_check(quarry_trace_options, def, job) && check_align(&def->align, job);
    double box[4];
    for (int i = 0; ok && i < def->exclude.count; i++)
        ok = parse_box(box, def->exclude.items[i], job);
    return ok;
}

static bool exclude_boxes(quarry_byte_image *set, const quarry_text_list *boxes, quarry_job *job) {
    for (int i = 0; i < boxes->count; i++) {
        double box[4];
        if (!parse_box(box, boxes->items[i], job))
            return false;
        int left = (int)(fmin(box[0], box[2]) * set->width);
        int right = (int)(fmax(box[0], box[2]) * set->width);
        int top = (int)((1.0 - fmax(box[1], box[3])) * set->height);
        int bottom = (int)((1.0 - fmin(box[1], box[3])) * set->height);
        for (int y = top; y < bottom; y++)
            memset(set->values + (size_t)y * set->width + left, 0, right - left);
    }
    return true;
}

static bool check_found(const quarry_placement *placement, quarry_job *job) {
    return placement->is_found ||
           quarry_fail(job, QUARRY_BAD_IMAGE,
                       "no figure %s: use a front view on a plain or transparent background, or "
                       "look at --explain and say where the figure is with --align",
                       placement->has_silhouette ? "in the picture is shaped like the mesh"
                                                 : "stands out from the picture's background");
}

static void report_fit(quarry_trace_report *report, const quarry_projection *projection,
                       const quarry_gbuffer *gbuffer, const quarry_statue_def *def,
                       quarry_job *job) {
    const float mostly_shown = 0.8f;
    quarry_agreement agreement = quarry_placement_agreement(&projection->placement, gbuffer);
    quarry_alignment_to_numbers(report->align, &projection->placement.alignment, gbuffer);
    report->fit = projection->fit;
    report->fit_is_poor = report->fit < POOR_FIT;
    if (report->fit_is_poor && def->align.count == 0)
        quarry_warn(job,
                    "the concept fits the figure poorly (%.0f%%), so cracks may be misplaced: look "
                    "at --explain, and place it with --align",
                    100.0f * report->fit);
    else
        quarry_note(job, "the concept's outline overlaps the figure's by %.0f%%",
                    100.0f * report->fit);
    if (agreement.shown < mostly_shown)
        quarry_note(job,
                    "the concept shows %.0f%% of the figure's height, and the rest stays plain",
                    100.0f * agreement.shown);
    if (projection->softness > COARSE_SOFTNESS)
        quarry_warn(job,
                    "the figure is only %.0f pixels tall in the concept: a larger picture "
                    "would give finer veins",
                    (float)gbuffer->height / projection->softness);
}

static bool compose(quarry_image *masks, quarry_trace_report *report, const quarry_inlays *inlays,
                    const quarry_veins *veins, const quarry_gold_seams *seams, quarry_job *job) {
    if (!quarry_image_create(masks, inlays->set.width, inlays->set.height, job))
        return false;
    for (size_t i = 0; i < quarry_image_area(masks); i++)
        masks->pixels[i].a = UINT8_MAX;
    if (!quarry_continuations_draw(masks, &report->continuations, &veins->skeleton, &inlays->set,
                                   job))
        return false;
    for (size_t i = 0; i < quarry_image_area(masks); i++) {
        masks->pixels[i].r = inlays->level.values[i];
        masks->pixels[i].g = veins->level.values[i];
        masks->pixels[i].b = (uint8_t)quarry_max(masks->pixels[i].b, seams->level.values[i]);
    }
    report->inlays = inlays->count;
    report->shadows = inlays->shadow_count;
    report->vein_length =
        (float)quarry_byte_image_count(&veins->skeleton) / (float)masks->height + seams->length;
    return true;
}

static void note_no_inlays(const quarry_statue_def *def, quarry_job *job) {
    bool is_gold = quarry_is_gold(def->inlay);
    quarry_note(job,
                "the concept has no inlays of %s, so only veins are traced; --inlay %s looks for "
                "the other kind",
                is_gold ? "gold" : "obsidian", is_gold ? "obsidian" : "gold");
}

bool quarry_trace(quarry_image *masks, quarry_trace_report *report, const quarry_image *concept_art,
                  const quarry_figure *figure, const quarry_statue_def *def, quarry_job *job) {
    *masks = (quarry_image){0};
    *report = (quarry_trace_report){0};
    quarry_scratch scratch = {0};
    quarry_gbuffer gbuffer;
    quarry_projection projection;
    quarry_inlays inlays;
    quarry_gold_seams seams;
    quarry_veins veins;
    bool ok = quarry_trace_check(def, job) && quarry_progress(job, "Tracing", 0.0f) &&
              quarry_gbuffer_render(&gbuffer, figure, &scratch, job) &&
              quarry_project(&projection, concept_art, &gbuffer, def, &scratch, job) &&
              exclude_boxes(&projection.visible, &def->exclude, job);
    if (ok && projection.placement.is_found)
        report_fit(report, &projection, &gbuffer, def, job);
    ok = ok && (!job->explain || quarry_explain_alignment(&projection, &gbuffer, job)) &&
         check_found(&projection.placement, job) && quarry_progress(job, "Tracing", 0.6f) &&
         quarry_inlays_find(&inlays, &projection, &gbuffer, &scratch, job) &&
         quarry_gold_seams_find(&seams, &projection, &inlays, &scratch, job) &&
         quarry_veins_find(&veins, &projection, &inlays, &seams, &gbuffer, &scratch, job) &&
         compose(masks, report, &inlays, &veins, &seams, job) &&
         (!job->explain || quarry_explain_masks(masks, &inlays, &projection, job));
    if (ok && report->inlays == 0 && seams.length == 0.0f)
        note_no_inlays(def, job);
    if (!ok)
        quarry_image_free(masks);
    quarry_scratch_free(&scratch);
    return ok;
}

bool quarry_masks_from_painting(quarry_image *masks, const quarry_image *painting,
                                const quarry_figure *figure, quarry_job *job) {
    const float most_stretch = 0.02f;
    *masks = (quarry_image){0};
    int height = QUARRY_MASK_HEIGHT, width = quarry_mask_width(figure, height);
    float stretch =
        (float)painting->width * (float)height / ((float)painting->height * (float)width);
    if (fabsf(stretch - 1.0f) > most_stretch)
        return quarry_fail(
            job, QUARRY_BAD_IMAGE,
            "the masks are %d by %d pixels, but this figure's have the shape of %d by "
            "%d: trace them with the same --cut, --up and --front",
            painting->width, painting->height, width, height);
    if (!quarry_image_create(masks, width, height, job) ||
        !quarry_image_resample(masks, painting, QUARRY_EDGES_CLAMP, job)) {
        quarry_image_free(masks);
        return false;
    }
    size_t inlaid = 0;
    for (size_t i = 0; i < quarry_image_area(masks); i++) {
        quarry_rgba *pixel = &masks->pixels[i];
        *pixel = quarry_mix_colors((quarry_rgba){0}, *pixel, pixel->a / 255.0f);
        pixel->a = UINT8_MAX;
        inlaid += pixel->r > UINT8_MAX / 2;
    }
    if (2 * inlaid > quarry_image_area(masks))
        quarry_warn(job, "most of the masks is inlay: masks are painted on black, and concept art "
                         "goes to --concept");
    return true;
}
