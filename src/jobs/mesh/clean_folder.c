#include "jobs/mesh/clean.h"

#include "formats/codecs/image_file.h"
#include "formats/mesh/mesh_file.h"
#include "geometry/raster/sheet.h"

#include <stdio.h>
#include <sys/stat.h>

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

static bool is_done(const quarry_batch_item *item) {
    struct stat input;
    struct stat output;
    if (stat(item->input, &input) != 0 || stat(item->output, &output) != 0)
        return false;
    if (output.st_mtim.tv_sec != input.st_mtim.tv_sec)
        return output.st_mtim.tv_sec > input.st_mtim.tv_sec;
    return output.st_mtim.tv_nsec >= input.st_mtim.tv_nsec;
}

/* A result that can't be read is not done, whatever its date. */
static bool picture_result(quarry_image *portrait, int side, const quarry_batch_item *item,
                           const quarry_clean_def *def, quarry_job *job) {
    quarry_mesh mesh;
    bool ok = quarry_mesh_read(&mesh, item->output, job) &&
              quarry_clean_portrait(portrait, side, &mesh, def, job);
    quarry_mesh_release(&mesh);
    quarry_recover(job);
    return ok;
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
    if (is_done(item) && picture_result(&portrait, side, item, def, &own))
        item->outcome = QUARRY_BATCH_SKIPPED;
    else if (quarry_clean_file(&item->report, item->input, item->output, def, &portrait, side,
                               &own))
        item->outcome = QUARRY_BATCH_CLEANED;
    else
        item->outcome = QUARRY_BATCH_FAILED;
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

/* Where a.gltf and a.off, or either and a.glb, would get one name, a renamed one keeps its ending.
 */
static bool part_names(quarry_batch *batch, const char *folder, quarry_job *job) {
    for (quarry_batch_item *item = batch->items; item < batch->items + batch->count; item++) {
        const char *name = quarry_path_name(item->input);
        bool renamed = strcmp(name, quarry_path_name(item->output)) != 0;
        bool clashes = false;
        for (size_t i = 0; renamed && i < batch->count; i++)
            clashes |=
                &batch->items[i] != item && strcmp(batch->items[i].output, item->output) == 0;
        if (!clashes)
            continue;
        char longer[FILENAME_MAX];
        snprintf(longer, sizeof longer, "%s.glb", name);
        quarry_free(item->output);
        item->output = quarry_path_join(folder, longer, job);
        if (!item->output)
            return false;
    }
    return true;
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
    bool ok = quarry_check_clean_def(def, job) && quarry_check_not_input(output, input, job) &&
              quarry_check_output_folder(output, job) && list_items(batch, input, output, job) &&
              start_sheet(&sheet, batch->count, job);
    for (size_t i = 0; ok && i < batch->count; i++)
        ok = clean_item(batch, i, &sheet, def, job);
    if (ok)
        batch->contact_sheet = quarry_path_join(output, "contact-sheet.png", job);
    ok = ok && batch->contact_sheet && quarry_image_write(&sheet.image, batch->contact_sheet, job);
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
