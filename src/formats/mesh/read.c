/* Finds a mesh file's format, by its bytes where they tell and otherwise by its name. */
#include "formats/gltf/read/read.h"
#include "formats/common/text_reader.h"
#include "formats/gltf/private.h"
#include "formats/mesh/foreign.h"
#include "formats/mesh/mesh_file.h"
#include "formats/obj/obj.h"
#include "formats/off/off.h"
#include "formats/ply/ply.h"
#include "formats/stl/stl.h"

#include "base/text.h"

#include <sys/stat.h>

enum {
    /* A file of more bytes than this has its header judged before the rest is read. */
    LARGE_FILE_BYTES = 32 << 20,
    HEADER_BYTES = 1 << 20,
};

static const struct {
    const char *extension, *first_word;
    quarry_mesh_reader *read;
} formats[] = {
    {".glb", NULL, quarry_read_gltf}, {".gltf", NULL, quarry_read_gltf},
    {".obj", "v", quarry_read_obj},   {".off", "OFF", quarry_read_off},
    {".ply", "ply", quarry_read_ply}, {".stl", "solid", quarry_read_stl},
};

static quarry_mesh_reader *reader_for_name(const char *name) {
    for (size_t i = 0; i < QUARRY_COUNT(formats); i++) {
        if (quarry_ends_with(name, formats[i].extension))
            return formats[i].read;
    }
    return NULL;
}

bool quarry_is_mesh_name(const char *path) {
    return reader_for_name(path) != NULL;
}

static quarry_mesh_reader *reader_for_content(quarry_span file) {
    quarry_text text = quarry_text_start(file);
    quarry_text_find_line(&text);
    quarry_span word = quarry_text_word(&text);
    if (quarry_span_starts_with(file, "glTF") || quarry_span_starts_with(word, "{"))
        return quarry_read_gltf;
    for (size_t i = 0; i < QUARRY_COUNT(formats); i++) {
        if (formats[i].first_word && quarry_word_is(word, formats[i].first_word))
            return formats[i].read;
    }
    return NULL;
}

static bool read_into(quarry_builder *builder, quarry_span file, const char *name,
                      const char *folder, quarry_job *job) {
    if (quarry_is_binary_stl(file))
        return quarry_read_stl(builder, file, folder, job);
    if (!quarry_check_not_foreign(file, name, job))
        return false;
    quarry_mesh_reader *read = reader_for_content(file);
    if (read)
        return read(builder, file, folder, job);

    read = reader_for_name(name);
    if (read == quarry_read_gltf)
        return quarry_fail_damaged(job, "it does not begin as a GLB or glTF does");
    if (!read)
        return quarry_fail(job, QUARRY_UNSUPPORTED,
                           "not a mesh that Quarry reads; export it as GLB, glTF, OBJ, PLY, STL or "
                           "OFF, with that extension");
    return read(builder, file, folder, job);
}

/* Releases the builder, which says what to read. */
static bool decode(quarry_mesh *mesh, quarry_point *origin, quarry_builder builder,
                   quarry_span file, const char *name, const char *folder, quarry_job *job) {
    *mesh = (quarry_mesh){0};
    builder.keeps_foreign_textures = builder.keeps_annex;
    bool ok = read_into(&builder, file, name, folder, job) &&
              quarry_builder_finish(&builder, mesh, origin, job) &&
              (!builder.selection || quarry_builder_finish_skeleton(&builder, *origin, job));
    quarry_builder_release(&builder);
    if (!ok)
        quarry_mesh_release(mesh);
    return ok || quarry_blame(job, name);
}

bool quarry_mesh_decode(quarry_mesh *mesh, quarry_point *origin, quarry_span file, const char *name,
                        const char *folder, quarry_job *job) {
    return decode(mesh, origin, (quarry_builder){.keeps_annex = true}, file, name, folder, job);
}

/* Returns the size of the JSON. */
static size_t end_glb_after_json(quarry_bytes *glb) {
    struct {
        glb_header file;
        glb_chunk_header json;
    } headers;
    if (glb->size < sizeof headers)
        return 0;
    memcpy(&headers, glb->data, sizeof headers);
    headers.file.size = (uint32_t)sizeof headers + headers.json.size;
    memcpy(glb->data, &headers, sizeof headers);
    return headers.json.size;
}

/* Readers hold a header against the limits before they miss the data, so reading a large file's
 * start as if it were whole shows quickly whether the rest is worth the memory. */
static bool check_start(const char *path, bool has_selection, quarry_job *job) {
    struct stat status;
    if (stat(path, &status) != 0 || status.st_size <= LARGE_FILE_BYTES)
        return true;
    quarry_bytes start;
    if (!quarry_file_read_start(&start, path, HEADER_BYTES, job))
        return false;
    /* A GLB would be refused as cut off before its JSON was looked at. */
    uint64_t json_size = quarry_is_gltf(quarry_span_of(&start)) ? (uint64_t)status.st_size : 0;
    if (quarry_span_starts_with(quarry_span_of(&start), "glTF"))
        json_size = end_glb_after_json(&start);
    quarry_job trial = quarry_default_job();
    quarry_selection everything = {0};
    quarry_builder builder = {.selection = has_selection ? &everything : NULL};
    read_into(&builder, quarry_span_of(&start), path, NULL, &trial);
    quarry_builder_release(&builder);
    quarry_selection_release(&everything);
    quarry_bytes_free(&start);
    if (trial.status == QUARRY_OK || trial.status == QUARRY_BAD_FILE)
        return quarry_check_file_size(json_size, path, QUARRY_JSON_LIMIT, job);
    return quarry_fail(job, trial.status, "%s: %s", path, trial.message);
}

bool quarry_mesh_file_read(quarry_bytes *file, const char *path, quarry_job *job) {
    *file = (quarry_bytes){0};
    return check_start(path, false, job) && quarry_file_read(file, path, QUARRY_MESH_LIMIT, job);
}

bool quarry_is_gltf(quarry_span file) {
    return !quarry_is_binary_stl(file) && reader_for_content(file) == quarry_read_gltf;
}

static bool read_file(quarry_mesh *mesh, quarry_point *origin, quarry_builder builder,
                      const char *path, quarry_job *job) {
    *mesh = (quarry_mesh){0};
    quarry_bytes file;
    if (!check_start(path, builder.selection != NULL, job) ||
        !quarry_file_read(&file, path, QUARRY_MESH_LIMIT, job))
        return false;
    char *folder = quarry_path_folder(path, job);
    bool ok = folder && decode(mesh, origin, builder, quarry_span_of(&file), path, folder, job);
    quarry_free(folder);
    quarry_bytes_free(&file);
    return ok;
}

bool quarry_mesh_read_selection(quarry_mesh *mesh, quarry_point *origin,
                                quarry_selection *selection, const char *path, quarry_job *job) {
    return read_file(mesh, origin, (quarry_builder){.selection = selection}, path, job);
}

bool quarry_mesh_read_whole(quarry_mesh *mesh, quarry_point *origin, const char *path,
                            quarry_job *job) {
    return read_file(mesh, origin, (quarry_builder){.keeps_annex = true}, path, job);
}

bool quarry_mesh_read_local(quarry_mesh *mesh, quarry_point *origin, const char *path,
                            quarry_job *job) {
    return quarry_mesh_read_selection(mesh, origin, NULL, path, job);
}

bool quarry_mesh_read(quarry_mesh *mesh, const char *path, quarry_job *job) {
    return quarry_mesh_read_local(mesh, NULL, path, job);
}
