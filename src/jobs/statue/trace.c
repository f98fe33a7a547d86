#include "jobs/statue/trace.h"

#include "formats/codecs/image_file.h"
#include "jobs/statue/statue.h"
#include "system/file.h"

static const char *picture_path(const quarry_statue_def *def) {
    return def->masks ? def->masks : def->concept_art;
}

bool quarry_front_picture_read(quarry_image *picture, const quarry_statue_def *def,
                               quarry_job *job) {
    *picture = (quarry_image){0};
    return !picture_path(def) || quarry_image_read(picture, picture_path(def), job);
}

bool quarry_front_masks_make(quarry_image *masks, quarry_trace_report *report,
                             const quarry_image *picture, const quarry_figure *figure,
                             const quarry_statue_def *def, quarry_job *job) {
    *report = (quarry_trace_report){0};
    bool ok = def->masks ? quarry_masks_from_painting(masks, picture, figure, job)
                         : quarry_trace(masks, report, picture, figure, def, job);
    return ok || (job->status == QUARRY_BAD_IMAGE && quarry_blame(job, picture_path(def)));
}

static bool check_output(const char *output, const char *figure_path, const quarry_statue_def *def,
                         quarry_job *job) {
    quarry_image_format format = quarry_image_format_named(output);
    if (format != QUARRY_IMAGE_PNG && format != QUARRY_IMAGE_WEBP)
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "%s: masks are stored without loss: end the name in .png or .webp",
                           output);
    return quarry_check_not_input(output, figure_path, job) &&
           quarry_check_not_input(output, def->concept_art, job) &&
           quarry_check_output_file(output, job);
}

bool quarry_trace_file(quarry_trace_report *report, const char *figure_path, const char *output,
                       const quarry_statue_def *def, quarry_job *job) {
    quarry_image picture = {0}, masks = {0};
    quarry_figure figure = {0};
    quarry_statue_def still = *def;
    quarry_options_reset(quarry_figure_options, &still);
    bool ok = quarry_trace_check(def, job) && quarry_figure_check(&still, job) &&
              check_output(output, figure_path, def, job) &&
              quarry_front_picture_read(&picture, def, job) &&
              quarry_figure_read(&figure, QUARRY_FIGURE_DRAFT, figure_path, &still, job) &&
              quarry_front_masks_make(&masks, report, &picture, &figure, def, job) &&
              quarry_image_write(&masks, output, job);
    quarry_figure_release(&figure);
    quarry_image_free(&masks);
    quarry_image_free(&picture);
    return ok;
}
