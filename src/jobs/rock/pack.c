#include "jobs/rock/pack.h"

#include "base/text.h"
#include "formats/codecs/image_file.h"
#include "formats/gltf/private.h"
#include "formats/mesh/mesh_file.h"
#include "geometry/raster/sheet.h"
#include "rock/sculpt/shape.h"

#include <omp.h>
#include <stdatomic.h>
#include <stdio.h>

enum {
    SHEET_WIDTH = 1600,
    WIDEST_THUMBNAIL = 320,
    /* About 2 GB of maps in the making, however many cores there are. */
    MOST_TEXELS_AT_ONCE = 80 << 20,
};

static const char *const extensions[] = {".glb", ".obj", ".stl", ".ply"};

typedef struct {
    const quarry_rock_order *order;
    const quarry_rock_choice *choice;
    const quarry_seed_list *list;
    const char *folder, *extension;
    json_t *rocks, *sheets; /* the report's arrays */

    quarry_job *job; /* used on its own thread alone */
    atomic_int finished;
    atomic_bool must_stop;
    quarry_job failure; /* the first */
} pack;

static void stop(pack *self, const quarry_job *cause) {
    if (!atomic_exchange(&self->must_stop, true))
        self->failure = *cause;
}

/* Every rock's progress comes here. The caller's own thread passes on that of the whole pack. */
static bool poll_caller(void *user, const char *stage, float done) {
    (void)stage;
    (void)done;
    pack *self = user;
    float share = (float)self->finished / (float)self->list->count;
    if (omp_get_thread_num() == 0 && !quarry_progress(self->job, "making rocks", share))
        stop(self, self->job);
    return !self->must_stop;
}

typedef struct {
    char text[sizeof(quarry_rock_name) + 8];
} member_name;

static member_name name_member(quarry_rock_order *order, const pack *self, int index) {
    *order = *self->order;
    order->tile = index;
    quarry_choose_rock(&order->rock, self->choice, self->list->seeds[index]);
    member_name name;
    snprintf(name.text, sizeof name.text, "%s%s", quarry_name_rock(order).text, self->extension);
    return name;
}

static void make_member(pack *self, quarry_sheet *sheet, int index, int threads) {
    quarry_job job = quarry_worker_job(self->job);
    job.threads = threads;
    job.progress = poll_caller;
    job.user = self;

    quarry_rock_order order;
    char *path = quarry_path_join(self->folder, name_member(&order, self, index).text, &job);
    char label[32];
    snprintf(label, sizeof label, "seed %u", order.rock.seed);
    quarry_image thumbnail = {sheet->cell_width, sheet->cell_height, NULL};
    if (path && quarry_write_rock(json_array_get(self->rocks, (size_t)index), &thumbnail, &order,
                                  path, &job)) {
#pragma omp critical(contact_sheet)
        quarry_sheet_put(sheet, index % QUARRY_ROCKS_PER_SHEET, &thumbnail, label);
        self->finished++;
    } else {
        stop(self, &job);
    }
    quarry_image_free(&thumbnail);
    quarry_free(path);
}

static bool make_members(pack *self, quarry_sheet *sheet, int first, int count) {
    int asked = self->order->asset.texture;
    int side = asked < 0 ? 2 * QUARRY_USUAL_MAP : quarry_max(asked, QUARRY_USUAL_MAP),
        texels = side * side;
    int threads = quarry_threads(self->job);
    int workers = quarry_min(quarry_min(threads, count), MOST_TEXELS_AT_ONCE / texels);
#pragma omp parallel for schedule(dynamic) num_threads(workers)
    for (int index = first; index < first + count; index++)
        if (!self->must_stop)
            make_member(self, sheet, index, workers == 1 ? threads : 1);
    return !self->must_stop ||
           quarry_fail_with(self->job, self->failure.status, self->failure.message);
}

static bool save_sheet(const pack *self, const quarry_sheet *sheet, int page) {
    const char *name = json_string_value(json_array_get(self->sheets, (size_t)page));
    quarry_bytes png = {0};
    quarry_outputs outputs = {0};
    bool ok =
        quarry_image_encode(&png, &sheet->image, QUARRY_IMAGE_PNG, QUARRY_LOSSLESS, self->job) &&
        quarry_outputs_add_in(&outputs, self->folder, name, png.data, png.size, self->job) &&
        quarry_outputs_commit(&outputs, self->job);
    quarry_outputs_release(&outputs);
    quarry_bytes_free(&png);
    return ok;
}

static bool make_page(pack *self, int page) {
    int first = page * QUARRY_ROCKS_PER_SHEET;
    int count = quarry_min(self->list->count - first, QUARRY_ROCKS_PER_SHEET);
    for (int i = 0; i < count; i++)
        if (json_array_append_new(self->rocks, json_object()) != 0)
            return quarry_fail_memory(self->job);

    int columns = (int)ceilf(sqrtf((float)count));
    int width = quarry_min(SHEET_WIDTH / columns, WIDEST_THUMBNAIL);
    quarry_sheet sheet = {0};
    bool ok = quarry_sheet_create(&sheet, count, columns, width, width * 3 / 4, self->job) &&
              make_members(self, &sheet, first, count) && save_sheet(self, &sheet, page);
    quarry_image_free(&sheet.image);
    return ok;
}

/* Refuses a clash before any rock is made, and drops from the manifest those that are made anew. */
static bool plan_files(pack *self, quarry_manifest *manifest) {
    bool ok = true;
    for (int index = 0; ok && index < self->list->count; index++) {
        quarry_rock_order order;
        member_name name = name_member(&order, self, index);
        char *path = quarry_path_join(self->folder, name.text, self->job);
        ok = path && quarry_check_engine_files(&order.asset, path, self->job);
        quarry_free(path);
        quarry_manifest_drop(manifest, name.text);
    }
    int pages = (self->list->count + QUARRY_ROCKS_PER_SHEET - 1) / QUARRY_ROCKS_PER_SHEET;
    return ok && quarry_manifest_name_sheets(self->sheets, pages, manifest, self->job);
}

/* Each rock lists the maps that it shares. */
static bool save_atlas(const pack *self) {
    quarry_outputs outputs = {0};
    json_t *files = json_array();
    bool ok = quarry_stage_atlas(&outputs, files, self->order->atlas, self->folder, self->job) &&
              quarry_outputs_commit(&outputs, self->job);
    for (size_t i = 0; ok && i < json_array_size(self->rocks); i++)
        ok =
            quarry_json_put(json_array_get(self->rocks, i), "atlas", json_incref(files), self->job);
    json_decref(files);
    quarry_outputs_release(&outputs);
    return ok;
}

/* The manifest comes last, so a pack that has one is complete. */
static bool write_pack(json_t *report, pack *self, const char *recipe) {
    quarry_job *job = self->job;
    quarry_manifest manifest = {0};
    bool ok = quarry_check_output_folder(self->folder, job) &&
              quarry_manifest_open(&manifest, self->folder, job);
    json_t *made = ok ? quarry_manifest_start_run(recipe, job) : NULL;
    self->sheets = json_object_get(made, "sheets");
    self->rocks = json_object_get(made, "rocks");
    ok = made && plan_files(self, &manifest);
    for (int page = 0; ok && page * QUARRY_ROCKS_PER_SHEET < self->list->count; page++)
        ok = make_page(self, page);
    if (ok && self->order->atlas)
        ok = save_atlas(self);
    ok = ok && quarry_manifest_save(&manifest, made, job) &&
         (json_object_update(report, made) == 0 || quarry_fail_memory(job));
    json_decref(made);
    quarry_manifest_release(&manifest);
    return ok;
}

/* Sets the rocks out in rows, clear of each other. */
static void set_out(quarry_engine_rock *rocks, int count) {
    float spacing = 0.0f;
    for (int i = 0; i < count; i++)
        spacing = glm_max(spacing, 1.2f * glms_vec3_max(quarry_box_size(
                                              quarry_mesh_bounds(rocks[i].asset->lods))));
    int columns = (int)ceilf(sqrtf((float)count));
    for (int i = 0; i < count; i++) {
        int column = i % columns, row = i / columns;
        rocks[i].place = quarry_point_at(rocks[i].place,
                                         glms_vec3_scale(quarry_vec3(column, 0.0f, row), spacing));
    }
}

/* A pack with an atlas, as one GLB. */
static bool write_kit(json_t *report, const pack *self, const char *path) {
    quarry_job *job = self->job;
    int count = self->list->count;
    quarry_asset *assets = quarry_alloc((size_t)count, sizeof *assets, job);
    quarry_engine_rock *rocks = quarry_alloc((size_t)count, sizeof *rocks, job);
    bool ok = assets && rocks && quarry_json_put(report, "rocks", json_array(), job) &&
              quarry_json_put(report, "files", json_array(), job);
    for (int index = 0; ok && index < count; index++) {
        quarry_rock_order order;
        name_member(&order, self, index);
        rocks[index] = (quarry_engine_rock){&assets[index], quarry_name_rock(&order),
                                            quarry_rock_origin(&order)};
        json_t *summary = json_object();
        ok = (json_array_append_new(json_object_get(report, "rocks"), summary) == 0 ||
              quarry_fail_memory(job)) &&
             quarry_make_ordered_rock(&assets[index], summary, &order, path, job) &&
             quarry_finish_rock_material(&assets[index], &order, job);
    }
    quarry_outputs outputs = {0};
    if (ok) {
        set_out(rocks, count);
        quarry_mesh look = assets->lods[0];
        look.textures = self->order->atlas->maps;
        look.texture_count = self->order->atlas->map_count;
        quarry_engine_file file = {self->order->asset.engine, rocks, count, .look = &look};
        json_t *files = json_object_get(report, "files");
        ok = quarry_encode_maps(&look, job) &&
             quarry_stage_engine_files(&outputs, files, &file, path, job) &&
             quarry_stage_masks(&outputs, files, &look, path, job) &&
             quarry_outputs_commit(&outputs, job);
    }
    quarry_outputs_release(&outputs);
    for (int index = 0; assets && index < count; index++)
        quarry_asset_release(&assets[index]);
    quarry_free(rocks);
    quarry_free(assets);
    return ok;
}

static bool plan_atlas(quarry_rock_atlas *atlas, const pack *self, const char *recipe) {
    float *sizes = quarry_alloc((size_t)self->list->count, sizeof *sizes, self->job);
    for (int index = 0; sizes && index < self->list->count; index++) {
        quarry_rock_order order;
        name_member(&order, self, index);
        sizes[index] = quarry_rock_metres(&order.rock);
    }
    bool ok = sizes && quarry_plan_atlas(atlas, sizes, self->list->count, &self->order->asset,
                                         recipe, self->job);
    quarry_free(sizes);
    return ok;
}

static bool check_single(const pack *self, const char *path, quarry_job *job) {
    const quarry_seed_list *list = self->list;
    const quarry_rock_choice *choice = self->choice;
    if (list->count > 1 && self->order->has_atlas &&
        self->order->asset.engine == QUARRY_ENGINE_UNREAL)
        return quarry_fail(
            job, QUARRY_BAD_OPTION,
            "%s: Unreal takes a file for each rock, so give a folder, as in -o pack/", path);
    if (list->count > 1 && !self->order->has_atlas)
        return quarry_fail(
            job, QUARRY_BAD_OPTION,
            "%s: %d rocks need a folder, as in -o pack/; --format picks their format", path,
            list->count);
    if ((int)choice->format >= 0 && !quarry_ends_with(path, extensions[choice->format]))
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "%s: --format is for packs; a single file's name gives its format",
                           path);
    return quarry_check_mesh_output(path, NULL, job);
}

bool quarry_write_rocks(json_t *report, const quarry_rock_order *order,
                        const quarry_rock_choice *choice, const char *recipe, const char *output,
                        quarry_job *job) {
    quarry_seed_list list = {0};
    quarry_rock_order first = *order;
    bool ok = quarry_list_seeds(&list, choice, order->rock.seed, job);
    if (ok)
        quarry_choose_rock(&first.rock, choice, list.seeds[0]);
    bool is_folder =
        ok && (quarry_means_folder(output) || (list.count > 1 && !quarry_is_mesh_name(output)));
    pack self = {&first,
                 choice,
                 &list,
                 output,
                 extensions[quarry_max((int)choice->format, QUARRY_PACK_GLB)],
                 .job = job};
    quarry_rock_atlas atlas = {0};
    first.atlas = first.has_atlas ? &atlas : NULL;
    ok = ok && (is_folder || check_single(&self, output, job)) &&
         quarry_check_rock_order(&first, is_folder ? self.extension : output, job) &&
         (!first.atlas || plan_atlas(&atlas, &self, recipe));
    if (ok && is_folder)
        ok = write_pack(report, &self, recipe);
    else if (ok)
        ok = first.atlas ? write_kit(report, &self, output)
                         : quarry_write_rock(report, NULL, &first, output, job);
    quarry_rock_atlas_release(&atlas);
    quarry_free(list.seeds);
    return ok;
}
