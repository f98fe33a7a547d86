#include "formats/obj/mtl_write.h"

#include "formats/codecs/image_file.h"
#include "formats/codecs/portable_texture.h"
#include "formats/obj/mtl_read.h"

#include <limits.h>
#include <stdio.h>

/* MTL has no place for the other maps. Importers differ in which key they take for normals. */
static const struct {
    const char *key;
    quarry_map map;
} map_keys[] = {
    {"map_Kd", QUARRY_MAP_COLOR},
    {"map_Ke", QUARRY_MAP_EMISSIVE},
    {"map_Bump", QUARRY_MAP_NORMAL},
    {"norm", QUARRY_MAP_NORMAL},
};

typedef char file_name[NAME_MAX + 1];

/* The user named only the OBJ, so a file beside it is replaced only if Quarry wrote it: an MTL with
 * the mark, and the maps that it names. Any other is passed over by numbering. */
typedef struct {
    const quarry_mesh_target *target;
    char *folder;
    char stem[NAME_MAX / 2];
    quarry_bytes previous; /* the MTL that is being replaced, if there is one */
    file_name *map_names;  /* for each texture; empty until it is staged */
    quarry_bytes text;
} mtl_writer;

/* Blanks, line endings and comment marks would end a name early in one reader or another. */
static void make_one_word(char *text) {
    for (; *text; text++) {
        if ((uint8_t)*text <= ' ' || strchr("#\\\"", *text))
            *text = '_';
    }
}

bool quarry_mtl_append_name(quarry_bytes *file, const char *key, const quarry_mesh *mesh,
                            size_t material, quarry_job *job) {
    char name[sizeof mesh->materials->name] = "material";
    if (mesh->materials[material].name[0])
        memcpy(name, mesh->materials[material].name, sizeof name);
    make_one_word(name);
    if (mesh->material_count == 1)
        return quarry_bytes_print(file, job, "%s %s\n", key, name);
    return quarry_bytes_print(file, job, "%s %s_%zu\n", key, name, material + 1);
}

static void make_name(file_name name, const mtl_writer *writer, const char *part, int number,
                      const char *extension) {
    const char *joint = part[0] ? "_" : "";
    if (number == 1)
        snprintf(name, sizeof(file_name), "%s%s%s%s", writer->stem, joint, part, extension);
    else
        snprintf(name, sizeof(file_name), "%s%s%s_%d%s", writer->stem, joint, part, number,
                 extension);
}

static bool choose_library_name(mtl_writer *writer, file_name name, quarry_job *job) {
    for (int number = 1;; number++) {
        make_name(name, writer, "", number, ".mtl");
        char *path = quarry_path_join(writer->folder, name, job);
        if (!path)
            return false;
        bool exists = quarry_is_file(path);
        bool unread =
            exists && !quarry_file_read(&writer->previous, path, QUARRY_MOST_FILE_BYTES, job);
        quarry_free(path);
        if (unread && job->status == QUARRY_NO_MEMORY)
            return false;
        if (!exists || quarry_span_starts_with(quarry_span_of(&writer->previous), QUARRY_OBJ_MARK))
            return true;
        quarry_recover(job);
        quarry_bytes_free(&writer->previous);
    }
}

static bool names_map(const quarry_bytes *library, const char *name) {
    char line_end[sizeof(file_name) + 2];
    snprintf(line_end, sizeof line_end, " %s\n", name);
    return library->data && strstr((const char *)library->data, line_end);
}

static char *choose_map_path(mtl_writer *writer, file_name name, quarry_map map,
                             const char *extension, quarry_job *job) {
    for (int number = 1;; number++) {
        make_name(name, writer, quarry_map_name(map), number, extension);
        if (names_map(&writer->text, name))
            continue;
        char *path = quarry_path_join(writer->folder, name, job);
        if (!path || !quarry_is_file(path) || names_map(&writer->previous, name))
            return path;
        quarry_free(path);
    }
}

static bool stage_map(mtl_writer *writer, uint32_t texture, quarry_map map, quarry_job *job) {
    quarry_bytes encoded;
    if (!quarry_texture_portable_copy(&encoded, &writer->target->mesh->textures[texture], job))
        return false;
    const char *extension =
        quarry_image_extension(quarry_image_format_of(encoded.data, encoded.size));
    char *path = choose_map_path(writer, writer->map_names[texture], map, extension, job);
    bool ok =
        path && quarry_outputs_add(writer->target->outputs, path, encoded.data, encoded.size, job);
    quarry_free(path);
    quarry_bytes_free(&encoded);
    return ok;
}

static bool append_material(mtl_writer *writer, size_t index, quarry_job *job) {
    const quarry_mesh *mesh = writer->target->mesh;
    const quarry_material *material = &mesh->materials[index];
    /* These factors scale a map that is left out; alone they would make stone look like metal. */
    bool lost_map = material->maps[QUARRY_MAP_METAL_ROUGH] != QUARRY_NO_INDEX;
    float smoothness = 1 - material->roughness;
    bool ok = quarry_mtl_append_name(&writer->text, "\nnewmtl", mesh, index, job) &&
              quarry_bytes_print(
                  &writer->text, job, "Kd %g %g %g\nKe %g %g %g\nd %g\nNs %g\nPr %g\nPm %g\n",
                  material->color.x, material->color.y, material->color.z, material->emissive.x,
                  material->emissive.y, material->emissive.z,
                  material->alpha_mode == QUARRY_ALPHA_OPAQUE ? 1 : material->color.w,
                  QUARRY_MTL_SHARPEST * smoothness * smoothness, material->roughness,
                  lost_map ? 0 : material->metallic);
    for (size_t i = 0; ok && mesh->uvs && i < QUARRY_COUNT(map_keys); i++) {
        uint32_t texture = material->maps[map_keys[i].map];
        if (texture == QUARRY_NO_INDEX)
            continue;
        const char *name = writer->map_names[texture];
        ok = (name[0] || stage_map(writer, texture, map_keys[i].map, job)) &&
             quarry_bytes_print(&writer->text, job, "%s %s\n", map_keys[i].key, name);
    }
    return ok;
}

bool quarry_mtl_stage(quarry_bytes *obj, const quarry_mesh_target *target, quarry_job *job) {
    mtl_writer writer = {.target = target, .folder = quarry_path_folder(target->path, job)};
    const char *obj_name = quarry_path_name(target->path);
    snprintf(writer.stem, sizeof writer.stem, "%.*s",
             (int)(quarry_path_extension(obj_name) - obj_name), obj_name);
    make_one_word(writer.stem);
    writer.map_names = quarry_alloc(target->mesh->texture_count, sizeof(file_name), job);

    file_name name;
    bool ok = writer.folder && writer.map_names && choose_library_name(&writer, name, job) &&
              quarry_bytes_print(&writer.text, job, QUARRY_OBJ_MARK);
    for (size_t i = 0; ok && i < target->mesh->material_count; i++)
        ok = append_material(&writer, i, job);
    ok = ok && quarry_bytes_print(obj, job, "mtllib %s\n", name) &&
         quarry_outputs_add_in(target->outputs, writer.folder, name, writer.text.data,
                               writer.text.size, job);
    quarry_bytes_free(&writer.text);
    quarry_bytes_free(&writer.previous);
    quarry_free(writer.map_names);
    quarry_free(writer.folder);
    return ok;
}
