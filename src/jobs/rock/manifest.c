#include "jobs/rock/manifest.h"

#include "formats/gltf/private.h"
#include "system/file.h"

#include <stdio.h>

enum {
    MANIFEST_VERSION = 1,
    MOST_MANIFEST_BYTES = 256 << 20,
};

static const char *first_file(const json_t *rock) {
    return json_string_value(json_array_get(json_object_get(rock, "files"), 0));
}

static bool put_if_absent(json_t *object, const char *key, json_t *value, quarry_job *job) {
    return !value || json_object_get(object, key) ||
           quarry_json_put(object, key, json_incref(value), job);
}

/* The latest run's rocks come last. They go by the manifest's recipe, and fill its last sheets. */
static bool keep_earlier(quarry_manifest *manifest, const json_t *root, quarry_job *job) {
    const json_t *rocks = json_object_get(root, "rocks");
    size_t latest = 0, index;
    json_t *rock;
    json_array_foreach(rocks, index, rock) {
        latest += !json_object_get(rock, "sheet");
    }
    size_t pages = (latest + QUARRY_ROCKS_PER_SHEET - 1) / QUARRY_ROCKS_PER_SHEET;
    size_t first_page = json_array_size(manifest->earlier_sheets) - pages, place = 0;
    bool ok = true;
    for (index = 0; ok && (rock = json_array_get(rocks, index)); index++) {
        size_t page = first_page + place / QUARRY_ROCKS_PER_SHEET;
        place += !json_object_get(rock, "sheet");
        if (!first_file(rock))
            continue;
        char *path = quarry_path_join(manifest->folder, first_file(rock), job);
        ok = path && put_if_absent(rock, "recipe", json_object_get(root, "recipe"), job) &&
             put_if_absent(rock, "sheet", json_array_get(manifest->earlier_sheets, page), job) &&
             (!quarry_is_file(path) ||
              put_if_absent(manifest->earlier, first_file(rock), rock, job));
        quarry_free(path);
    }
    return ok;
}

bool quarry_manifest_open(quarry_manifest *manifest, const char *folder, quarry_job *job) {
    *manifest = (quarry_manifest){.folder = folder, .earlier = json_object()};
    char *path = quarry_path_join(folder, QUARRY_MANIFEST_NAME, job);
    quarry_bytes text = {0};
    bool ok = path && (manifest->earlier || quarry_fail_memory(job)) &&
              quarry_check_output_file(path, job) &&
              quarry_file_peek(&text, path, MOST_MANIFEST_BYTES, job);
    json_t *root = text.size ? json_loadb((const char *)text.data, text.size, 0, NULL) : NULL;
    manifest->earlier_sheets = json_incref(json_object_get(root, "sheets"));
    ok = ok && keep_earlier(manifest, root, job);
    json_decref(root);
    quarry_bytes_free(&text);
    quarry_free(path);
    return ok;
}

void quarry_manifest_drop(quarry_manifest *manifest, const char *file) {
    json_object_del(manifest->earlier, file);
}

json_t *quarry_manifest_start_run(const char *recipe, quarry_job *job) {
    json_t *run = json_pack("{s:i, s:o*, s:[], s:[]}", "version", MANIFEST_VERSION, "recipe",
                            recipe ? json_loads(recipe, 0, NULL) : NULL, "sheets", "rocks");
    if (!run)
        quarry_fail_memory(job);
    return run;
}

static bool shows_earlier_rock(const quarry_manifest *manifest, const char *sheet) {
    const char *file;
    json_t *rock;
    json_object_foreach(manifest->earlier, file, rock) {
        const char *own = json_string_value(json_object_get(rock, "sheet"));
        if (own && strcmp(own, sheet) == 0)
            return true;
    }
    return false;
}

bool quarry_manifest_name_sheets(json_t *sheets, int count, const quarry_manifest *manifest,
                                 quarry_job *job) {
    bool ok = true;
    for (int number = 1; ok && json_array_size(sheets) < (size_t)count; number++) {
        char name[48];
        snprintf(name, sizeof name, number == 1 ? "contact-sheet.png" : "contact-sheet-%d.png",
                 number);
        if (shows_earlier_rock(manifest, name))
            continue;
        char *path = quarry_path_join(manifest->folder, name, job);
        ok = path && quarry_check_output_file(path, job) &&
             (json_array_append_new(sheets, json_string(name)) == 0 || quarry_fail_memory(job));
        quarry_free(path);
    }
    return ok;
}

static json_t *merge(const quarry_manifest *manifest, json_t *run) {
    json_t *sheets = json_array(), *rocks = json_array(), *value;
    bool ok = true;
    size_t index;
    json_array_foreach(manifest->earlier_sheets, index, value) {
        if (json_is_string(value) && shows_earlier_rock(manifest, json_string_value(value)))
            ok = ok && json_array_append(sheets, value) == 0;
    }
    const char *file;
    json_object_foreach(manifest->earlier, file, value) {
        ok = ok && json_array_append(rocks, value) == 0;
    }
    ok = ok && json_array_extend(sheets, json_object_get(run, "sheets")) == 0 &&
         json_array_extend(rocks, json_object_get(run, "rocks")) == 0;
    json_t *whole = ok ? json_pack("{s:i, s:O*, s:O, s:O}", "version", MANIFEST_VERSION, "recipe",
                                   json_object_get(run, "recipe"), "sheets", sheets, "rocks", rocks)
                       : NULL;
    json_decref(sheets);
    json_decref(rocks);
    return whole;
}

static bool has_item(const json_t *array, const json_t *item) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (json_equal(json_array_get(array, i), item))
            return true;
    }
    return false;
}

bool quarry_manifest_save(const quarry_manifest *manifest, json_t *run, quarry_job *job) {
    const size_t format = JSON_INDENT(2) | JSON_REAL_PRECISION(9);
    json_t *whole = merge(manifest, run);
    size_t size = json_dumpb(whole, NULL, 0, format);
    char *text = whole ? quarry_alloc(size + 1, 1, job) : NULL;
    quarry_outputs outputs = {0};
    bool ok = text || quarry_fail_memory(job);
    if (ok) {
        json_dumpb(whole, text, size, format);
        text[size] = '\n';
        ok = quarry_outputs_add_in(&outputs, manifest->folder, QUARRY_MANIFEST_NAME, text, size + 1,
                                   job);
    }
    for (size_t i = 0; ok && i < json_array_size(manifest->earlier_sheets); i++) {
        const json_t *sheet = json_array_get(manifest->earlier_sheets, i);
        if (json_is_string(sheet) && !has_item(json_object_get(whole, "sheets"), sheet))
            ok = quarry_outputs_retire(&outputs, manifest->folder,
                                       quarry_path_name(json_string_value(sheet)), job);
    }
    ok = ok && quarry_outputs_commit(&outputs, job);
    quarry_outputs_release(&outputs);
    quarry_free(text);
    json_decref(whole);
    return ok;
}

void quarry_manifest_release(quarry_manifest *manifest) {
    json_decref(manifest->earlier);
    json_decref(manifest->earlier_sheets);
    *manifest = (quarry_manifest){0};
}
