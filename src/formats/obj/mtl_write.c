#include "formats/obj/mtl_write.h"

#include "formats/codecs/image_file.h"
#include "formats/codecs/portable_texture.h"
#include "formats/common/limits.h"
#include "formats/obj/mtl_read.h"
#include "formats/obj/packed_maps.h"
#include "system/ownership.h"

#include <limits.h>
#include <stdio.h>

/* Importers differ in which key they take for normals. */
static const struct {
    const char *key;
    quarry_map map;
} map_keys[] = {
    {"map_Kd", QUARRY_MAP_COLOR},
    {"map_Ke", QUARRY_MAP_EMISSIVE},
    {"map_Bump", QUARRY_MAP_NORMAL},
    {"norm", QUARRY_MAP_NORMAL},
};

enum {
    CHANNELS = 3
};

/* Red, green and blue of glTF's packed maps, each of which becomes a grey picture. */
static const struct {
    const char *key, *part;
    quarry_map map;
} channel_keys[CHANNELS] = {
    {"map_ao", "occlusion", QUARRY_MAP_OCCLUSION},
    {"map_Pr", "roughness", QUARRY_MAP_METAL_ROUGH},
    {"map_Pm", "metal", QUARRY_MAP_METAL_ROUGH},
};

typedef char file_name[NAME_MAX + 1];
typedef char material_name[sizeof((quarry_material *)0)->name];

typedef struct {
    const quarry_mesh_target *target;
    char *folder;
    char stem[NAME_MAX / 2];
    file_name *map_names;      /* for each texture; empty until it is staged */
    file_name *unpacked_names; /* for each material and channel */
    bool is_numbered;
    quarry_bytes text;
} mtl_writer;

/* Blanks, line endings and comment marks would end a name early in one reader or another. */
static void make_one_word(char *text) {
    for (; *text; text++) {
        if ((uint8_t)*text <= ' ' || strchr("#\\\"", *text))
            *text = '_';
    }
}

static void name_material(material_name name, const quarry_material *material) {
    snprintf(name, sizeof(material_name), "%s", material->name[0] ? material->name : "material");
    make_one_word(name);
}

bool quarry_mtl_needs_numbers(const quarry_mesh *mesh) {
    uint64_t digests[QUARRY_MOST_MATERIALS];
    if (mesh->material_count > QUARRY_COUNT(digests))
        return true;
    for (size_t i = 0; i < mesh->material_count; i++) {
        material_name name;
        name_material(name, &mesh->materials[i]);
        digests[i] = quarry_digest(QUARRY_EMPTY_DIGEST, name, strlen(name));
        for (size_t other = 0; other < i; other++) {
            if (digests[other] == digests[i])
                return true;
        }
    }
    return false;
}

bool quarry_mtl_append_name(quarry_bytes *file, const char *key, const quarry_mesh *mesh,
                            size_t material, bool is_numbered, quarry_job *job) {
    material_name name;
    name_material(name, &mesh->materials[material]);
    return is_numbered ? quarry_bytes_print(file, job, "%s %s_%zu\n", key, name, material + 1)
                       : quarry_bytes_print(file, job, "%s %s\n", key, name);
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

static bool names_map(const quarry_bytes *library, const char *name) {
    char line_end[sizeof(file_name) + 2];
    snprintf(line_end, sizeof line_end, " %s\n", name);
    return library->data && strstr((const char *)library->data, line_end);
}

/* Only the OBJ refers to these files, so a name that is another's is passed over by numbering. */
static bool choose_name(mtl_writer *writer, file_name name, const char *part, const char *extension,
                        quarry_job *job) {
    const char *set = quarry_path_name(writer->target->path);
    for (int number = 1;; number++) {
        make_name(name, writer, part, number, extension);
        if (names_map(&writer->text, name))
            continue;
        char *path = quarry_path_join(writer->folder, name, job);
        quarry_ownership file;
        bool ok = path && quarry_find_owner(&file, path, job);
        quarry_free(path);
        if (!ok || file.owner == QUARRY_FILE_ABSENT)
            return ok;
        if (file.owner <= QUARRY_FILE_EDITED && strcmp(file.entry.set, set) == 0)
            return true;
    }
}

/* Frees `encoded`. */
static bool stage_picture(mtl_writer *writer, file_name name, const char *part,
                          quarry_bytes *encoded, quarry_job *job) {
    const char *extension =
        quarry_image_extension(quarry_image_format_of(encoded->data, encoded->size));
    bool ok = choose_name(writer, name, part, extension, job) &&
              quarry_outputs_add_in(writer->target->outputs, writer->folder, name, encoded->data,
                                    encoded->size, job);
    quarry_bytes_free(encoded);
    return ok;
}

static bool stage_map(mtl_writer *writer, uint32_t texture, quarry_map map, quarry_job *job) {
    quarry_bytes encoded;
    const quarry_mesh *mesh = writer->target->mesh;
    return quarry_texture_portable_copy(&encoded, &mesh->textures[texture],
                                        quarry_shows_alpha(mesh, texture), job) &&
           stage_picture(writer, writer->map_names[texture], quarry_map_name(map), &encoded, job);
}

static float factor_of(const quarry_material *material, int channel) {
    return (float[CHANNELS]){1.0f, material->roughness, material->metallic}[channel];
}

/* A map in an MTL takes the place of its factor, so the factor is baked into it. */
static bool append_unpacked(mtl_writer *writer, size_t index, int channel, quarry_job *job) {
    const quarry_mesh *mesh = writer->target->mesh;
    quarry_map map = channel_keys[channel].map;
    uint32_t texture = mesh->materials[index].maps[map];
    float factor = factor_of(&mesh->materials[index], channel);
    if (texture == QUARRY_NO_INDEX || factor == 0.0f)
        return true;
    size_t first = 0;
    while (first < index && (mesh->materials[first].maps[map] != texture ||
                             factor_of(&mesh->materials[first], channel) != factor))
        first++;
    char *name = writer->unpacked_names[CHANNELS * first + channel];
    quarry_bytes encoded = {0};
    bool ok =
        (name[0] || (quarry_unpack_map(&encoded, &mesh->textures[texture], channel, factor, job) &&
                     stage_picture(writer, name, channel_keys[channel].part, &encoded, job))) &&
        quarry_bytes_print(&writer->text, job, "%s %s\n", channel_keys[channel].key, name);
    quarry_bytes_free(&encoded);
    return ok;
}

static bool append_material(mtl_writer *writer, size_t index, quarry_job *job) {
    const quarry_mesh *mesh = writer->target->mesh;
    const quarry_material *material = &mesh->materials[index];
    /* To a reader that takes the factor without its map, stone would look like metal. */
    bool has_metal_map = material->maps[QUARRY_MAP_METAL_ROUGH] != QUARRY_NO_INDEX;
    float smoothness = 1 - material->roughness;
    bool ok =
        quarry_mtl_append_name(&writer->text, "\nnewmtl", mesh, index, writer->is_numbered, job) &&
        quarry_bytes_print(&writer->text, job,
                           "Kd %g %g %g\nKe %g %g %g\nd %g\nNs %g\nPr %g\nPm %g\n",
                           material->color.x, material->color.y, material->color.z,
                           material->emissive.x, material->emissive.y, material->emissive.z,
                           material->alpha_mode == QUARRY_ALPHA_OPAQUE ? 1 : material->color.w,
                           QUARRY_MTL_SHARPEST * smoothness * smoothness, material->roughness,
                           has_metal_map ? 0 : material->metallic);
    for (size_t i = 0; ok && mesh->uvs && i < QUARRY_COUNT(map_keys); i++) {
        uint32_t texture = material->maps[map_keys[i].map];
        if (texture == QUARRY_NO_INDEX)
            continue;
        const char *name = writer->map_names[texture];
        ok = (name[0] || stage_map(writer, texture, map_keys[i].map, job)) &&
             quarry_bytes_print(&writer->text, job, "%s %s\n", map_keys[i].key, name);
        if (ok && map_keys[i].map == QUARRY_MAP_COLOR &&
            material->alpha_mode != QUARRY_ALPHA_OPAQUE)
            ok = quarry_bytes_print(&writer->text, job, "map_d %s\n", name);
    }
    for (int channel = 0; ok && mesh->uvs && channel < CHANNELS; channel++)
        ok = append_unpacked(writer, index, channel, job);
    return ok;
}

bool quarry_mtl_stage(quarry_bytes *obj, const quarry_mesh_target *target, quarry_job *job) {
    mtl_writer writer = {.target = target, .folder = quarry_path_folder(target->path, job)};
    const char *obj_name = quarry_path_name(target->path);
    snprintf(writer.stem, sizeof writer.stem, "%.*s",
             (int)(quarry_path_extension(obj_name) - obj_name), obj_name);
    make_one_word(writer.stem);
    writer.is_numbered = quarry_mtl_needs_numbers(target->mesh);
    writer.map_names = quarry_alloc(target->mesh->texture_count, sizeof(file_name), job);
    writer.unpacked_names =
        quarry_alloc(CHANNELS * target->mesh->material_count, sizeof(file_name), job);

    file_name name;
    bool ok = writer.folder && writer.map_names && writer.unpacked_names &&
              choose_name(&writer, name, "", ".mtl", job) &&
              quarry_bytes_print(&writer.text, job, QUARRY_OBJ_MARK);
    for (size_t i = 0; ok && i < target->mesh->material_count; i++)
        ok = append_material(&writer, i, job);
    ok = ok && quarry_bytes_print(obj, job, "mtllib %s\n", name) &&
         quarry_outputs_add_in(target->outputs, writer.folder, name, writer.text.data,
                               writer.text.size, job);
    quarry_bytes_free(&writer.text);
    quarry_free(writer.map_names);
    quarry_free(writer.unpacked_names);
    quarry_free(writer.folder);
    return ok;
}
