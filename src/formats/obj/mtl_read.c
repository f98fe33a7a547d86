#include "formats/obj/mtl_read.h"

#include "formats/common/linked_file.h"
#include "formats/common/text_reader.h"

enum {
    MOST_LIBRARIES = 256,
    MOST_OPTION_NUMBERS = 3,
};

static const json_t *look_up(const json_t *table, quarry_span name) {
    return json_object_getn(table, (const char *)name.data, name.size);
}

static bool enter(json_t **table, quarry_span name, size_t value, quarry_job *job) {
    if (!*table)
        *table = json_object();
    return json_object_setn_new_nocheck(*table, (const char *)name.data, name.size,
                                        json_integer((json_int_t)value)) == 0 ||
           quarry_fail_memory(job);
}

bool quarry_obj_use_material(quarry_obj_materials *materials, quarry_span name, quarry_job *job) {
    quarry_builder *builder = materials->builder;
    if (!look_up(materials->materials, name) &&
        !(enter(&materials->materials, name, builder->appearance.material_count, job) &&
          quarry_builder_add_material(builder, name, job)))
        return false;
    uint32_t index = (uint32_t)json_integer_value(look_up(materials->materials, name));
    return quarry_builder_use_material(builder, index, job);
}

bool quarry_obj_note_library(quarry_obj_materials *materials, quarry_span name, quarry_job *job) {
    if (json_object_size(materials->libraries) == MOST_LIBRARIES)
        return quarry_fail(job, QUARRY_TOO_LARGE, "it names more than the limit of %d MTL files",
                           MOST_LIBRARIES);
    return name.size == 0 || enter(&materials->libraries, name, 0, job);
}

static quarry_span unquoted(quarry_span name) {
    if (name.size >= 2 && name.data[0] == '"' && name.data[name.size - 1] == '"')
        return (quarry_span){name.data + 1, name.size - 2};
    return name;
}

/* The file's name, which may hold blanks, follows options such as "-bm 1" and "-clamp on". */
static quarry_span map_name(quarry_text *text) {
    while (quarry_text_has_word(text) && *text->at == '-') {
        quarry_text_word(text);
        double ignored[MOST_OPTION_NUMBERS];
        if (quarry_text_numbers(text, ignored, MOST_OPTION_NUMBERS) == 0)
            quarry_text_word(text);
    }
    return unquoted(quarry_text_rest(text));
}

static bool read_map(quarry_obj_materials *materials, quarry_span name, uint32_t *map,
                     quarry_job *job) {
    const json_t *known = look_up(materials->textures, name);
    if (known)
        *map = (uint32_t)json_integer_value(known);
    if (known || name.size == 0 || *map != QUARRY_NO_INDEX)
        return true;
    return quarry_builder_read_texture(materials->builder, materials->folder, name, map, job) &&
           enter(&materials->textures, name, *map, job);
}

/* Exporters put both heights and normals under "bump", and only the name tells which. */
static bool names_normal_map(quarry_span name) {
    for (size_t i = 0; i + strlen("nor") <= name.size; i++) {
        if (quarry_word_is((quarry_span){name.data + i, strlen("nor")}, "nor"))
            return true;
    }
    return false;
}

static float unit(double value) {
    return value > 0 ? (float)fmin(value, 1) : 0.0f;
}

static void read_factors(quarry_material *material, quarry_span key, quarry_text *text) {
    double numbers[3];
    int count = quarry_text_numbers(text, numbers, 3);
    if (count == 0)
        return;
    vec3s color = count == 3 ? quarry_vec3(unit(numbers[0]), unit(numbers[1]), unit(numbers[2]))
                             : glms_vec3_fill(unit(numbers[0]));
    if (quarry_word_is(key, "Kd"))
        material->color = glms_vec4(color, material->color.w);
    else if (quarry_word_is(key, "Ke"))
        material->emissive = color;
    else if (quarry_word_is(key, "d"))
        material->color.w = color.x;
    else if (quarry_word_is(key, "Ns"))
        material->roughness = 1 - sqrtf(unit(numbers[0] / QUARRY_MTL_SHARPEST));
    else if (quarry_word_is(key, "Pr"))
        material->roughness = color.x;
    else if (quarry_word_is(key, "Pm"))
        material->metallic = color.x;
}

static bool read_statement(quarry_obj_materials *materials, quarry_material *material,
                           quarry_text *text, quarry_job *job) {
    quarry_span key = quarry_text_word(text);
    if (quarry_word_is(key, "map_Kd"))
        return read_map(materials, map_name(text), &material->maps[QUARRY_MAP_COLOR], job);
    if (quarry_word_is(key, "map_Ke"))
        return read_map(materials, map_name(text), &material->maps[QUARRY_MAP_EMISSIVE], job);
    if (quarry_word_is(key, "norm"))
        return read_map(materials, map_name(text), &material->maps[QUARRY_MAP_NORMAL], job);
    if (quarry_word_is(key, "map_Bump") || quarry_word_is(key, "bump")) {
        quarry_span name = map_name(text);
        return !names_normal_map(name) ||
               read_map(materials, name, &material->maps[QUARRY_MAP_NORMAL], job);
    }
    read_factors(material, key, text);
    return true;
}

static bool parse_library(quarry_obj_materials *materials, quarry_span file, quarry_job *job) {
    quarry_text text = quarry_text_start(file);
    quarry_material *material = NULL;
    bool ok = true;
    while (ok && quarry_text_find_line(&text)) {
        if (quarry_text_accept(&text, "newmtl")) {
            const json_t *index = look_up(materials->materials, quarry_text_rest(&text));
            material =
                index ? &materials->builder->appearance.materials[json_integer_value(index)] : NULL;
        } else if (material) {
            ok = read_statement(materials, material, &text, job);
        }
        quarry_text_skip_line(&text);
    }
    return ok;
}

/* One line may name several libraries, and a name may hold blanks, so ".mtl" is what parts them. */
static bool read_libraries(quarry_obj_materials *materials, quarry_span names, quarry_job *job) {
    quarry_text text = quarry_text_start(names);
    bool ok = true;
    while (ok && quarry_text_has_word(&text)) {
        quarry_span name = unquoted(quarry_text_rest(&text));
        const uint8_t *parting = memmem(name.data, name.size, ".mtl ", strlen(".mtl "));
        if (parting) {
            text.at = parting + strlen(".mtl");
            name.size = (size_t)(text.at - name.data);
        }
        quarry_bytes file;
        if (quarry_linked_file_read(&file, materials->folder, name, job))
            ok = parse_library(materials, quarry_span_of(&file), job);
        else
            ok = quarry_go_on_without("its materials", job);
        quarry_bytes_free(&file);
    }
    return ok;
}

/* In the tools that write MTL, a map takes the place of its colour rather than tinting it. */
static void settle(quarry_material *material) {
    if (material->maps[QUARRY_MAP_COLOR] != QUARRY_NO_INDEX)
        material->color = glms_vec4(glms_vec3_one(), material->color.w);
    if (material->maps[QUARRY_MAP_EMISSIVE] != QUARRY_NO_INDEX)
        material->emissive = glms_vec3_one();
    if (material->color.w < 1)
        material->alpha_mode = QUARRY_ALPHA_BLEND;
}

bool quarry_obj_read_libraries(quarry_obj_materials *materials, quarry_job *job) {
    if (!materials->materials)
        return true;
    for (void *entry = json_object_iter(materials->libraries); entry;
         entry = json_object_iter_next(materials->libraries, entry)) {
        quarry_span names = {(const uint8_t *)json_object_iter_key(entry),
                             json_object_iter_key_len(entry)};
        if (!read_libraries(materials, names, job))
            return false;
    }
    for (size_t i = 0; i < materials->builder->appearance.material_count; i++)
        settle(&materials->builder->appearance.materials[i]);
    return true;
}

void quarry_obj_materials_release(quarry_obj_materials *materials) {
    json_decref(materials->materials);
    json_decref(materials->libraries);
    json_decref(materials->textures);
}
