#include "jobs/mesh/clean.h"

#include "formats/codecs/image_file.h"
#include "formats/mesh/mesh_file.h"
#include "formats/scene/recipe.h"
#include "geometry/raster/sheet.h"
#include "jobs/mesh/source.h"
#include "system/ownership.h"

#include <stdio.h>
#include <strings.h>

/* Cells shrink to keep the sheet within its width, down to a size that still shows a shape. */
enum {
    SHEET_PIXELS = 4096,
    LARGEST_CELL_PIXELS = 400,
    SMALLEST_CELL_PIXELS = 128,
    MOST_ON_SHEET = (SHEET_PIXELS / SMALLEST_CELL_PIXELS) * (SHEET_PIXELS / SMALLEST_CELL_PIXELS),
};

/* Hands one mesh's progress, notes and pictures on to the batch's job, under the mesh's name. */
typedef struct {
    quarry_job *job;
    const char *name;
    float done;
} relay;

static bool relay_progress(void *user, const char *stage, float done) {
    (void)stage;
    (void)done;
    const relay *to = user;
    return quarry_progress(to->job, "Cleaning", to->done);
}

static void relay_note(void *user, bool warning, const char *sentence) {
    const relay *to = user;
    (warning ? quarry_warn : quarry_note)(to->job, "%s: %s", to->name, sentence);
}

static bool relay_picture(void *user, const char *name, const uint8_t *rgba, int width,
                          int height) {
    const relay *to = user;
    char full_name[FILENAME_MAX];
    snprintf(full_name, sizeof full_name, "%s-%s", to->name, name);
    return to->job->explain(to->job->user, full_name, rgba, width, height);
}

/* Reading a mesh folds its bytes, and those of the files that it names, into the log's digest. */
static uint64_t digest_source(const quarry_batch_item *item, uint64_t options,
                              const quarry_job *job) {
    quarry_job trial = quarry_worker_job(job);
    trial.allowed_folder = job->allowed_folder;
    job->file_log->read_digest = options;
    quarry_mesh_source source;
    if (quarry_mesh_source_open(&source, item->input, item->output, &trial))
        quarry_read_whole_source(&source, &trial);
    quarry_mesh_source_release(&source);
    uint64_t digest = job->file_log->read_digest;
    job->file_log->read_digest = 0;
    return digest;
}

static bool is_done(const quarry_batch_item *item, const quarry_job *job) {
    quarry_job trial = quarry_worker_job(job);
    bool is_current = false;
    if (job->file_log && quarry_is_file(item->output))
        quarry_is_up_to_date(&is_current, item->output, job->file_log->source, &trial);
    return is_current;
}

/* Looking at a result does not make it an input. */
static bool picture_result(quarry_image *portrait, int side, const quarry_batch_item *item,
                           const quarry_clean_def *def, const quarry_job *job) {
    quarry_job aside = quarry_default_job();
    aside.threads = job->threads;
    quarry_mesh mesh;
    bool ok = quarry_mesh_read_local(&mesh, &(quarry_point){0}, item->output, &aside) &&
              quarry_clean_portrait(portrait, side, &mesh, def, &aside);
    quarry_mesh_release(&mesh);
    return ok;
}

static void set_source(quarry_job *job, uint64_t source) {
    if (job->file_log)
        job->file_log->source = source;
}

static bool digest_options(uint64_t *digest, const quarry_clean_def *def, quarry_job *job) {
    const quarry_option_group options[] = {{quarry_clean_options, (void *)def}, {0}};
    char *recipe = quarry_recipe_write(options, job);
    if (!recipe)
        return false;
    *digest = quarry_digest(QUARRY_EMPTY_DIGEST, QUARRY_VERSION, sizeof QUARRY_VERSION);
    *digest = quarry_digest(*digest, recipe, strlen(recipe));
    quarry_free(recipe);
    return true;
}

static bool clean_item(quarry_batch *batch, size_t index, quarry_sheet *sheet,
                       const quarry_clean_def *def, quarry_job *job) {
    quarry_batch_item *item = &batch->items[index];
    relay to = {job, quarry_path_name(item->input), (float)index / (float)batch->count};
    quarry_job own = *job;
    own.user = &to;
    own.progress = relay_progress;
    own.note = relay_note;
    own.explain = job->explain ? relay_picture : NULL;

    quarry_image portrait = {0};
    int side = sheet->cell_width;
    uint64_t options;
    if (!digest_options(&options, def, job))
        return false;
    set_source(job, job->file_log ? digest_source(item, options, job) : 0);
    if (is_done(item, job) && picture_result(&portrait, side, item, def, job))
        item->outcome = QUARRY_BATCH_SKIPPED;
    else if (quarry_clean_file(&item->report, item->input, item->output, def, &portrait, side,
                               &own))
        item->outcome = QUARRY_BATCH_CLEANED;
    else
        item->outcome = QUARRY_BATCH_FAILED;
    if (item->outcome == QUARRY_BATCH_CLEANED && !item->report.passed) {
        item->outcome = QUARRY_BATCH_FAILED;
        quarry_fail_check(&item->report, item->input, item->output, &own);
    }
    set_source(job, 0);
    memcpy(item->message, own.message, sizeof item->message);

    char label[FILENAME_MAX];
    snprintf(label, sizeof label, "%s%s", to.name,
             item->outcome == QUARRY_BATCH_FAILED ? ": failed" : "");
    if (index < MOST_ON_SHEET)
        quarry_sheet_put(sheet, (int)index, &portrait, label);
    quarry_image_free(&portrait);
    return job->status == QUARRY_OK &&
           quarry_progress(job, "Cleaning", (float)(index + 1) / (float)batch->count);
}

/* Letter case is ignored, as the results may be copied to a disk that ignores it. */
static bool is_taken(const quarry_batch *batch, const quarry_batch_item *item) {
    for (const quarry_batch_item *other = batch->items; other < batch->items + batch->count;
         other++) {
        if (other != item && strcasecmp(other->output, item->output) == 0)
            return true;
    }
    return false;
}

/* Where a.off and a.glb would both become a.glb, the one that changes format keeps its ending. */
static bool part_names(quarry_batch *batch, const char *folder, quarry_job *job) {
    for (quarry_batch_item *item = batch->items; item < batch->items + batch->count; item++) {
        const char *name = quarry_path_name(item->input);
        bool is_renamed = strcmp(name, quarry_path_name(item->output)) != 0;
        for (int number = 1; is_renamed && is_taken(batch, item); number++) {
            char longer[FILENAME_MAX];
            snprintf(longer, sizeof longer, number == 1 ? "%s.glb" : "%s_%d.glb", name, number);
            quarry_free(item->output);
            item->output = quarry_path_join(folder, longer, job);
            if (!item->output)
                return false;
        }
    }
    return true;
}

/* A clash is refused before the first result is written. */
static bool check_outputs(const quarry_batch *batch, const char *contact_sheet, quarry_job *job) {
    bool ok = true;
    for (size_t i = 0; ok && i < batch->count; i++)
        ok = quarry_log_input(batch->items[i].input, job);
    for (size_t i = 0; ok && i < batch->count; i++)
        ok = quarry_check_output_file(batch->items[i].output, job) &&
             quarry_check_set_unedited(batch->items[i].output, job);
    return ok && quarry_check_output_file(contact_sheet, job);
}

static bool list_items(quarry_batch *batch, const char *input, const char *output,
                       quarry_job *job) {
    quarry_listing listing = {0};
    bool ok = quarry_list_folder(&listing, input, job);
    batch->items = ok ? quarry_alloc(listing.count, sizeof *batch->items, job) : NULL;
    ok = batch->items != NULL;
    for (size_t i = 0; ok && i < listing.count; i++) {
        if (!quarry_is_mesh_name(listing.names[i]))
            continue;
        quarry_batch_item *item = &batch->items[batch->count++];
        item->input = quarry_path_join(input, listing.names[i], job);
        item->output = quarry_clean_output_in(output, listing.names[i], job);
        ok = item->input && item->output;
    }
    quarry_listing_release(&listing);
    if (ok && batch->count == 0)
        return quarry_fail(job, QUARRY_BAD_FILE,
                           "%s: there is no GLB, glTF, OBJ, PLY, STL or OFF file in this "
                           "folder; folders within it are not searched",
                           input);
    return ok && part_names(batch, output, job);
}

static bool start_sheet(quarry_sheet *sheet, size_t mesh_count, quarry_job *job) {
    int count = mesh_count < MOST_ON_SHEET ? (int)mesh_count : MOST_ON_SHEET;
    int columns = (int)ceil(sqrt(count));
    int side = quarry_min(SHEET_PIXELS / columns, LARGEST_CELL_PIXELS);
    return quarry_sheet_create(sheet, count, columns, side, side, job);
}

bool quarry_clean_folder(quarry_batch *batch, const char *input, const char *output,
                         const quarry_clean_def *def, quarry_job *job) {
    if (!quarry_means_folder(output) && quarry_is_mesh_name(output))
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "%s is a folder, so -o must name one too, such as -o cleaned/", input);
    quarry_sheet sheet = {0};
    char *sheet_path = quarry_path_join(output, "contact-sheet.png", job);
    bool ok = sheet_path && quarry_check_clean_def(def, job) &&
              quarry_check_not_input(output, input, job) &&
              quarry_check_output_folder(output, job) && list_items(batch, input, output, job) &&
              check_outputs(batch, sheet_path, job) && start_sheet(&sheet, batch->count, job);
    for (size_t i = 0; ok && i < batch->count; i++)
        ok = clean_item(batch, i, &sheet, def, job);
    ok = ok && quarry_image_write(&sheet.image, sheet_path, job);
    if (ok)
        batch->contact_sheet = sheet_path;
    else
        quarry_free(sheet_path);
    quarry_image_free(&sheet.image);
    return ok;
}

void quarry_batch_release(quarry_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        quarry_free(batch->items[i].input);
        quarry_free(batch->items[i].output);
    }
    quarry_free(batch->items);
    quarry_free(batch->contact_sheet);
    *batch = (quarry_batch){0};
}
