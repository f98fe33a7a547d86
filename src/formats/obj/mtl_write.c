#include "formats/obj/mtl_write.h"

#include "formats/builder/companions.h"
#include "formats/codecs/portable_texture.h"
#include "formats/common/limits.h"
#include "formats/obj/mtl_extensions.h"
#include "formats/obj/mtl_read.h"
#include "formats/obj/packed_maps.h"

#include <stdio.h>

/* Importers differ in which key they take for normals. */
static const struct {
    const char *key;
    quarry_map map;
    bool is_alpha;
} map_keys[] = {
    {"map_Kd", QUARRY_MAP_COLOR, false},    {"map_d", QUARRY_MAP_COLOR, true},
    {"map_Ke", QUARRY_MAP_EMISSIVE, false}, {"map_Bump", QUARRY_MAP_NORMAL, false},
    {"norm", QUARRY_MAP_NORMAL, false},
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

typedef char material_name[sizeof((quarry_material *)0)->name];

enum {
    NEAREST = 9728
};

typedef struct {
    const quarry_mesh *mesh;
    quarry_companions files;
    json_t *remainders;               /* from which what has been written is taken */
    quarry_file_name *map_names;      /* for each numbered texture; empty until it is staged */
    quarry_file_name *unpacked_names; /* for each material and channel */
    json_t *channel_names;            /* of the channels of extensions' maps that are staged */
    size_t material_start;            /* in the text */
    bool is_numbered;
    quarry_bytes text, losses;
} mtl_writer;

static void name_material(material_name name, const quarry_material *material) {
    snprintf(name, sizeof(material_name), "%s", material->name[0] ? material->name : "material");
    quarry_make_one_word(name);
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

static bool note_loss(mtl_writer *writer, const char *what, quarry_job *job) {
    return (writer->losses.data && strstr((const char *)writer->losses.data, what)) ||
           quarry_bytes_print(&writer->losses, job, "%s%.60s", writer->losses.size ? ", " : "",
                              what);
}

static json_int_t wrap_of(const json_t *sampler, const char *axis) {
    const json_t *wrap = json_object_get(sampler, axis);
    return wrap ? json_integer_value(wrap) : QUARRY_REPEAT;
}

/* A line that names a picture. `reference` may be NULL. */
static bool append_map_line(mtl_writer *writer, const char *key, const json_t *reference,
                            const char *name, quarry_job *job) {
    const json_t *sampler = json_object_get(reference, QUARRY_SAMPLER_TAG);
    const json_t *scale = json_object_get(reference, "scale");
    const char *options = json_string_value(json_object_get(reference, QUARRY_MTL_TAG));
    json_int_t wrap = wrap_of(sampler, "wrapS");
    bool is_plain = wrap == wrap_of(sampler, "wrapT") &&
                    (wrap == QUARRY_REPEAT || wrap == QUARRY_CLAMP_TO_EDGE);
    bool is_smooth = json_integer_value(json_object_get(sampler, "magFilter")) != NEAREST;
    quarry_uv_choice uvs = quarry_read_uv_choice(reference), unmoved = QUARRY_FIRST_UVS;
    quarry_bytes *text = &writer->text;
    return ((is_plain && is_smooth) || note_loss(writer, "texture samplers", job)) &&
           quarry_bytes_print(text, job, "%s%s%s", key, options ? options : "",
                              is_plain && wrap == QUARRY_CLAMP_TO_EDGE ? " -clamp on" : "") &&
           (!scale || json_number_value(scale) == 1 ||
            quarry_bytes_print(text, job, " -bm %g", json_number_value(scale))) &&
           (quarry_same_uv_choice(&uvs, &unmoved) ||
            quarry_bytes_print(text, job, " -o %.7g %.7g 0 -s %.7g %.7g 1", uvs.offset[0],
                               1 - uvs.scale[1] - uvs.offset[1], uvs.scale[0], uvs.scale[1])) &&
           quarry_bytes_print(text, job, " %s\n", name);
}

/* Takes a map out that needs UVs which an MTL can't give it. */
static bool check_uvs(mtl_writer *writer, uint32_t *texture, const json_t *reference,
                      quarry_job *job) {
    quarry_uv_choice uvs = quarry_read_uv_choice(reference);
    bool fits = uvs.set == 0 && uvs.rotation == 0;
    bool ok = fits || *texture == QUARRY_NO_INDEX ||
              note_loss(writer, "maps that are rotated or on a second set of UVs", job);
    *texture = fits && writer->mesh->uvs ? *texture : QUARRY_NO_INDEX;
    return ok;
}

static bool append_map(mtl_writer *writer, const char *key, const char *part, uint32_t texture,
                       const json_t *reference, quarry_job *job) {
    if (!check_uvs(writer, &texture, reference, job))
        return false;
    if (texture == QUARRY_NO_INDEX)
        return true;
    char *name = writer->map_names[texture];
    quarry_bytes encoded;
    return (name[0] || (quarry_copy_numbered_texture(&encoded, writer->mesh, texture, true, job) &&
                        quarry_stage_picture(&writer->files, name, part, &encoded, job))) &&
           append_map_line(writer, key, reference, name, job);
}

static json_t *reference_of(const mtl_writer *writer, size_t material, quarry_map map) {
    return quarry_map_reference(
        quarry_remainder_of(writer->remainders, &writer->mesh->materials[material]), map);
}

static uint32_t texture_of(const mtl_writer *writer, size_t material, quarry_map map) {
    uint32_t own = writer->mesh->materials[material].maps[map];
    return own != QUARRY_NO_INDEX
               ? own
               : quarry_referenced_texture(writer->mesh, reference_of(writer, material, map));
}

static float factor_of(const mtl_writer *writer, size_t index, int channel) {
    const quarry_material *material = &writer->mesh->materials[index];
    const json_t *stated =
        json_object_get(reference_of(writer, index, QUARRY_MAP_OCCLUSION), "strength");
    float strength = stated ? (float)fmin(fmax(json_number_value(stated), 0), 1) : 1.0f;
    return (float[CHANNELS]){strength, material->roughness, material->metallic}[channel];
}

/* A map in an MTL takes the place of its factor, so the factor is baked into it. */
static bool append_unpacked(mtl_writer *writer, size_t index, int channel, quarry_job *job) {
    const quarry_mesh *mesh = writer->mesh;
    quarry_map map = channel_keys[channel].map;
    uint32_t texture = texture_of(writer, index, map);
    float factor = factor_of(writer, index, channel);
    if (!check_uvs(writer, &texture, reference_of(writer, index, map), job))
        return false;
    if (texture == QUARRY_NO_INDEX || factor == 0.0f)
        return true;
    size_t first = 0;
    while (first < index && (mesh->materials[first].maps[map] != texture ||
                             factor_of(writer, first, channel) != factor))
        first++;
    char *name = writer->unpacked_names[CHANNELS * first + channel];
    quarry_bytes encoded = {0};
    bool ok =
        (name[0] ||
         (quarry_unpack_map(&encoded, quarry_numbered_texture(mesh, texture), channel, factor,
                            map == QUARRY_MAP_OCCLUSION ? 1 - factor : 0, job) &&
          quarry_stage_picture(&writer->files, name, channel_keys[channel].part, &encoded, job))) &&
        append_map_line(writer, channel_keys[channel].key, reference_of(writer, index, map), name,
                        job);
    quarry_bytes_free(&encoded);
    return ok;
}

/* A reference to a texture, several numbers, or one that is written `count` times. */
static bool append_value(mtl_writer *writer, const char *key, const json_t *value, size_t count,
                         double divisor, quarry_job *job) {
    if (json_is_object(value))
        return append_map(writer, key,
                          strncmp(key, "map_", strlen("map_")) == 0 ? key + strlen("map_") : key,
                          quarry_referenced_texture(writer->mesh, value), value, job);
    bool ok = quarry_bytes_print(&writer->text, job, "%s", key);
    for (size_t i = 0; ok && i < (json_is_array(value) ? json_array_size(value) : count); i++)
        ok = quarry_bytes_print(
            &writer->text, job, " %g",
            json_number_value(json_is_array(value) ? json_array_get(value, i) : value) / divisor);
    return ok && quarry_bytes_print(&writer->text, job, "\n");
}

/* One channel of an extension's map, with its factor baked in. One from an MTL is that already. */
static bool append_channel(mtl_writer *writer, const quarry_mtl_extension *row,
                           const json_t *extension, quarry_job *job) {
    const json_t *reference = json_object_get(extension, row->member);
    uint32_t texture = quarry_referenced_texture(writer->mesh, reference);
    float factor = (float)fmin(json_number_value(json_object_get(extension, row->factor)), 1);
    if (!check_uvs(writer, &texture, reference, job))
        return false;
    if (texture == QUARRY_NO_INDEX || factor <= 0)
        return true;
    char key[64];
    snprintf(key, sizeof key, "%u %d %a", texture, row->channel, factor);
    const char *known = json_string_value(json_object_get(writer->channel_names, key));
    quarry_file_name name;
    quarry_bytes encoded = {0};
    bool ok =
        (known ||
         (quarry_unpack_map(&encoded, quarry_numbered_texture(writer->mesh, texture),
                            row->channel - 1, factor, 0, job) &&
          quarry_stage_picture(&writer->files, name, row->key + strlen("map_"), &encoded, job) &&
          quarry_json_merge(&writer->channel_names,
                            json_pack("{s:o}", key, json_string_nocheck(name)), job))) &&
        append_map_line(writer, row->key, reference, known ? known : name, job);
    quarry_bytes_free(&encoded);
    return ok;
}

/* glTF's transmission is the greatest of a Tf's three numbers, which its extras may still have. */
static const json_t *tinted(const json_t *transmission, const json_t *remainder) {
    const json_t *tint = json_object_get(
        json_object_get(json_object_get(remainder, "extras"), QUARRY_MTL_EXTRAS), "Tf");
    double most = 0;
    for (size_t i = 0; i < json_array_size(tint); i++)
        most = fmax(most, json_number_value(json_array_get(tint, i)));
    return most > 0 && (float)most == (float)json_number_value(transmission) ? tint : transmission;
}

static bool append_extensions(mtl_writer *writer, const json_t *remainder, quarry_job *job) {
    json_t *extensions = json_object_get(remainder, "extensions");
    const json_t *own = json_object_get(remainder, QUARRY_MTL_TAG);
    bool ok = true;
    for (size_t i = 0; ok && i < QUARRY_MTL_EXTENSION_COUNT; i++) {
        const quarry_mtl_extension *row = &quarry_mtl_extensions[i];
        const json_t *extension = json_object_get(extensions, row->extension);
        const json_t *value = json_object_get(extension, row->member);
        if (!value || json_object_get(own, row->key))
            continue;
        bool is_transmission = strcmp(row->key, "Tf") == 0;
        ok =
            row->channel && !json_object_get(value, QUARRY_MTL_TAG)
                ? append_channel(writer, row, extension, job)
                : append_value(writer, row->key, is_transmission ? tinted(value, remainder) : value,
                               (size_t)row->components, row->scale, job);
        if (ok && is_transmission && json_number_value(value) > 0 && !json_object_get(own, "illum"))
            ok = quarry_bytes_print(&writer->text, job, "illum %d\n", QUARRY_MTL_GLASS);
    }
    for (size_t i = 0; i < QUARRY_MTL_EXTENSION_COUNT; i++) {
        const quarry_mtl_extension *row = &quarry_mtl_extensions[i];
        json_t *extension = json_object_get(extensions, row->extension);
        json_object_del(extension, row->member);
        if (json_object_size(extension) == 0)
            json_object_del(extensions, row->extension);
    }
    return ok;
}

/* The numbers that a glTF has from an MTL. Extensions come first, since they may have been edited.
 */
static bool append_extras(mtl_writer *writer, const json_t *remainder, quarry_job *job) {
    static const char *const keys[] = {"Ka", "illum", "sharpness", "Tf",    "Ni",
                                       "Ks", "Pcr",   "aniso",     "anisor"};
    const json_t *extras = json_object_get(remainder, "extras");
    json_t *numbers = json_object_get(extras, QUARRY_MTL_EXTRAS);
    bool ok = true;
    for (size_t i = 0; ok && i < QUARRY_COUNT(keys); i++) {
        char line[16];
        snprintf(line, sizeof line, "\n%s ", keys[i]);
        const json_t *value = json_object_get(numbers, keys[i]);
        if (json_array_size(value) > 0 &&
            !strstr((const char *)writer->text.data + writer->material_start, line))
            ok = append_value(writer, keys[i], value, 1, 1, job);
        json_object_del(numbers, keys[i]);
    }
    bool is_whole = json_object_size(extras) == (numbers != NULL) && json_object_size(numbers) == 0;
    return ok && (is_whole || note_loss(writer, "extras of materials", job));
}

static bool append_remainder(mtl_writer *writer, const json_t *remainder, quarry_job *job) {
    json_t *own = json_object_get(remainder, QUARRY_MTL_TAG), *value;
    json_t *extensions = json_object_get(remainder, "extensions");
    const char *key;
    bool ok = true;
    json_object_foreach(own, key, value) {
        char word[64];
        snprintf(word, sizeof word, "%.*s", (int)strcspn(key, " "), key);
        ok = ok && append_value(writer, word, value, 1, 1, job);
    }
    ok = ok && append_extensions(writer, remainder, job) &&
         (own || append_extras(writer, remainder, job));
    json_object_foreach(extensions, key, value) ok = ok && note_loss(writer, key, job);
    return ok && (!json_object_get(remainder, QUARRY_VARIANTS_TAG) ||
                  note_loss(writer, "material variants", job));
}

static bool has_height_map(const json_t *remainder) {
    const char *key;
    const json_t *value;
    json_object_foreach(json_object_get(remainder, QUARRY_MTL_TAG), key, value) {
        if (json_object_get(value, QUARRY_HEIGHT_TAG))
            return true;
    }
    return false;
}

static bool append_material(mtl_writer *writer, size_t index, quarry_job *job) {
    const quarry_mesh *mesh = writer->mesh;
    const quarry_material *material = &mesh->materials[index];
    const json_t *remainder = quarry_remainder_of(writer->remainders, material);
    const json_t *own = json_object_get(remainder, QUARRY_MTL_TAG);
    /* To a reader that takes the factor without its map, stone would look like metal. */
    bool has_metal_map = texture_of(writer, index, QUARRY_MAP_METAL_ROUGH) != QUARRY_NO_INDEX;
    json_t *extensions = json_object_get(remainder, "extensions");
    const json_t *stated =
        json_object_get(json_object_get(extensions, QUARRY_EMISSIVE_STRENGTH), "emissiveStrength");
    double glow = stated ? json_number_value(stated) : 1;
    json_object_del(extensions, QUARRY_EMISSIVE_STRENGTH);
    writer->material_start = writer->text.size;
    float smoothness = 1 - material->roughness;
    bool ok =
        quarry_mtl_append_name(&writer->text, "\nnewmtl", mesh, index, writer->is_numbered, job) &&
        quarry_bytes_print(
            &writer->text, job, "Kd %g %g %g\nKe %g %g %g\nd %g\nNs %g\nPr %g\nPm %g\n",
            material->color.x, material->color.y, material->color.z, glow * material->emissive.x,
            glow * material->emissive.y, glow * material->emissive.z,
            material->alpha_mode == QUARRY_ALPHA_OPAQUE ? 1 : material->color.w,
            QUARRY_MTL_SHARPEST * smoothness * smoothness, material->roughness,
            has_metal_map ? 0 : material->metallic);
    for (size_t i = 0; ok && i < QUARRY_COUNT(map_keys); i++) {
        quarry_map map = map_keys[i].map;
        bool is_idle = json_object_get(own, map_keys[i].key) ||
                       (map == QUARRY_MAP_NORMAL && has_height_map(remainder)) ||
                       (map_keys[i].is_alpha && material->alpha_mode == QUARRY_ALPHA_OPAQUE);
        ok = is_idle ||
             append_map(writer, map_keys[i].key, quarry_map_name(map),
                        texture_of(writer, index, map), reference_of(writer, index, map), job);
    }
    for (int channel = 0; ok && channel < CHANNELS; channel++)
        ok = json_object_get(own, channel_keys[channel].key) ||
             append_unpacked(writer, index, channel, job);
    return ok && append_remainder(writer, remainder, job);
}

bool quarry_mtl_stage(quarry_bytes *obj, const quarry_mesh_target *target, quarry_job *job) {
    const quarry_mesh *mesh = target->mesh;
    size_t texture_count = mesh->texture_count + quarry_annex_of(mesh)->texture_count;
    mtl_writer writer = {.mesh = mesh, .is_numbered = quarry_mtl_needs_numbers(mesh)};
    bool ok = quarry_companions_start(&writer.files, target, job) &&
              (writer.remainders = quarry_parse_remainders(mesh, job)) &&
              (writer.map_names = quarry_alloc(texture_count, sizeof(quarry_file_name), job)) &&
              (writer.unpacked_names =
                   quarry_alloc(CHANNELS * mesh->material_count, sizeof(quarry_file_name), job)) &&
              quarry_bytes_print(&writer.text, job, QUARRY_OBJ_MARK);
    for (size_t i = 0; ok && i < mesh->material_count; i++)
        ok = append_material(&writer, i, job);
    quarry_file_name name;
    ok = ok && quarry_stage_companion(&writer.files, name, "", ".mtl", &writer.text, job) &&
         quarry_bytes_print(obj, job, "mtllib %s\n", name);
    if (ok && writer.losses.size > 0)
        quarry_warn(job, "%s goes without the input's %s", target->path,
                    (const char *)writer.losses.data);
    quarry_bytes_free(&writer.text);
    quarry_bytes_free(&writer.losses);
    quarry_free(writer.map_names);
    quarry_free(writer.unpacked_names);
    json_decref(writer.remainders);
    json_decref(writer.channel_names);
    quarry_companions_release(&writer.files);
    return ok;
}
