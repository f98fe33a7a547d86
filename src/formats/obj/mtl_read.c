#include "formats/obj/mtl_read.h"

#include "formats/codecs/portable_texture.h"
#include "formats/common/linked_file.h"
#include "formats/common/text_reader.h"

enum {
    MOST_LIBRARIES = 256,
    MOST_OPTION_NUMBERS = 3,
    LONGEST_QUOTE = 200,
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

typedef struct {
    quarry_span name;
    quarry_mtl_placement placement;
} map_statement;

static const quarry_mtl_placement unmoved = {.scale = {1, 1}};

/* The file's name, which may hold blanks, follows options such as "-s 4 4 1" and "-clamp on". */
static map_statement parse_map(quarry_text *text) {
    map_statement map = {.placement = unmoved};
    while (quarry_text_has_word(text) && *text->at == '-') {
        quarry_span option = quarry_text_word(text);
        double numbers[MOST_OPTION_NUMBERS];
        int count = quarry_text_numbers(text, numbers, MOST_OPTION_NUMBERS);
        if (count == 0)
            quarry_text_word(text);
        for (int axis = 0; axis < count && axis < 2 && isfinite((float)numbers[axis]); axis++) {
            if (quarry_word_is(option, "-o"))
                map.placement.offset[axis] = (float)numbers[axis];
            if (quarry_word_is(option, "-s"))
                map.placement.scale[axis] = (float)numbers[axis];
        }
    }
    map.name = unquoted(quarry_text_rest(text));
    return map;
}

static bool read_map(quarry_obj_materials *materials, size_t material, quarry_map kind,
                     map_statement stated, quarry_job *job) {
    uint32_t *map = &materials->builder->appearance.materials[material].maps[kind];
    const json_t *known = look_up(materials->textures, stated.name);
    if (stated.name.size == 0 || *map != QUARRY_NO_INDEX)
        return true;
    materials->placements[material][kind] = stated.placement;
    if (known)
        *map = (uint32_t)json_integer_value(known);
    return known || (quarry_builder_read_texture(materials->builder, materials->folder, stated.name,
                                                 map, job) &&
                     enter(&materials->textures, stated.name, *map, job));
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

/* Warns once a file of each kind of map that a glTF material has no place for. */
static bool leave_out(quarry_obj_materials *materials, quarry_span key, quarry_span name,
                      quarry_job *job) {
    if (name.size == 0 || look_up(materials->left_out, key) ||
        !quarry_builder_wants_textures(materials->builder))
        return true;
    quarry_warn(
        job,
        "going on without %.*s (%.*s): Quarry reads colour, emission and normal maps from an MTL",
        quarry_min((int)name.size, LONGEST_QUOTE), (const char *)name.data,
        quarry_min((int)key.size, LONGEST_QUOTE), (const char *)key.data);
    return enter(&materials->left_out, key, 0, job);
}

static bool read_statement(quarry_obj_materials *materials, size_t index, quarry_text *text,
                           quarry_job *job) {
    quarry_material *material = &materials->builder->appearance.materials[index];
    quarry_span key = quarry_text_word(text);
    bool is_bump = quarry_word_is(key, "map_Bump") || quarry_word_is(key, "bump");
    if (!is_bump && !quarry_word_is(key, "norm") && !quarry_word_is(key, "disp") &&
        !(key.size > 4 && quarry_word_is((quarry_span){key.data, 4}, "map_"))) {
        read_factors(material, key, text);
        return true;
    }
    map_statement map = parse_map(text);
    if (quarry_word_is(key, "map_Kd"))
        return read_map(materials, index, QUARRY_MAP_COLOR, map, job);
    if (quarry_word_is(key, "map_Ke"))
        return read_map(materials, index, QUARRY_MAP_EMISSIVE, map, job);
    if (quarry_word_is(key, "norm") || (is_bump && names_normal_map(map.name)))
        return read_map(materials, index, QUARRY_MAP_NORMAL, map, job);
    const json_t *known = look_up(materials->textures, map.name);
    bool is_color_map = known && json_integer_value(known) == material->maps[QUARRY_MAP_COLOR];
    /* Leaves and fences name their colour map again, for its alpha. */
    if (quarry_word_is(key, "map_d") && is_color_map)
        material->alpha_mode = QUARRY_ALPHA_BLEND;
    /* An ambient map is nearly always the colour map again. */
    return is_color_map || quarry_word_is(key, "map_Ka") ||
           leave_out(materials, key, map.name, job);
}

static bool parse_library(quarry_obj_materials *materials, quarry_span file, quarry_job *job) {
    quarry_text text = quarry_text_start(file);
    const json_t *index = NULL;
    bool ok = true;
    while (ok && quarry_text_find_line(&text)) {
        if (quarry_text_accept(&text, "newmtl")) {
            quarry_span name = quarry_text_rest(&text);
            index = look_up(materials->materials, name);
            ok = enter(&materials->defined, name, 0, job);
        } else if (index) {
            ok = read_statement(materials, (size_t)json_integer_value(index), &text, job);
        }
        quarry_text_skip_line(&text);
    }
    return ok;
}

static bool read_library(quarry_obj_materials *materials, quarry_span name, quarry_job *job) {
    quarry_bytes file;
    if (!quarry_linked_file_read(&file, materials->folder, name, QUARRY_MTL_LIMIT, job))
        return quarry_go_on_without("its materials", job);
    quarry_span text = quarry_span_of(&file);
    bool ok = quarry_check_not_utf16(text, job) && quarry_check_not_stand_in(text, job);
    if (ok) {
        ok = parse_library(materials, text, job);
    } else {
        quarry_fail(job, job->status, "%.*s: %s", quarry_min((int)name.size, LONGEST_QUOTE),
                    (const char *)name.data, job->message);
        ok = !quarry_builder_wants_textures(materials->builder) &&
             quarry_go_on_without("its materials", job);
    }
    quarry_bytes_free(&file);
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
        ok = read_library(materials, name, job);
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

static bool is_same_placement(const quarry_mtl_placement *a, const quarry_mtl_placement *b) {
    return glm_vec2_eqv((float *)a->offset, (float *)b->offset) &&
           glm_vec2_eqv((float *)a->scale, (float *)b->scale);
}

/* A mesh has one set of UVs, which takes the placement of a material's first map. That is left
 * in the place of the colour map's. */
static void choose_placement(quarry_mtl_placement *placements, quarry_material *material,
                             quarry_job *job) {
    const quarry_mtl_placement *chosen = NULL;
    for (int map = 0; map < QUARRY_MAP_COUNT; map++) {
        if (material->maps[map] == QUARRY_NO_INDEX)
            continue;
        chosen = chosen ? chosen : &placements[map];
        if (is_same_placement(chosen, &placements[map]))
            continue;
        quarry_warn(job,
                    "going on without the %s map of %s, whose -o or -s needs a second set of UVs",
                    quarry_map_name(map), material->name);
        material->maps[map] = QUARRY_NO_INDEX;
    }
    placements[QUARRY_MAP_COLOR] = chosen ? *chosen : unmoved;
}

typedef struct {
    uint32_t material; /* one more than its index */
    uint32_t copy;
} moved_uv;

/* Materials may share a UV, so each that moves it gets a copy. */
static bool move_corner(uint32_t *corner, moved_uv *moved, uint32_t material,
                        const quarry_obj_materials *materials, quarry_job *job) {
    quarry_channel *uvs = &materials->builder->channels[QUARRY_UVS];
    if (moved->material != material + 1) {
        const quarry_mtl_placement *placement = materials->placements[material];
        *moved = (moved_uv){material + 1, (uint32_t)uvs->count};
        vec2s old = ((const vec2s *)uvs->values)[*corner];
        vec2s *uv = quarry_builder_add(materials->builder, QUARRY_UVS, 1, job);
        if (!uv)
            return false;
        /* MTL's v runs up, and the builder's down. */
        *uv = quarry_vec2(old.x * placement->scale[0] + placement->offset[0],
                          1 - ((1 - old.y) * placement->scale[1] + placement->offset[1]));
    }
    *corner = moved->copy;
    return true;
}

static bool place_maps(const quarry_obj_materials *materials, quarry_job *job) {
    quarry_channel *uvs = &materials->builder->channels[QUARRY_UVS];
    const quarry_triangle_runs *runs = &materials->builder->material_runs;
    size_t stated_count = uvs->count;
    moved_uv *moved = quarry_alloc(stated_count, sizeof *moved, job);
    bool ok = moved != NULL;
    for (size_t run = 0; ok && run < runs->count; run++) {
        uint32_t material = runs->items[run].value;
        if (is_same_placement(materials->placements[material], &unmoved))
            continue;
        size_t end = run + 1 < runs->count ? 3 * (size_t)runs->items[run + 1].first : SIZE_MAX;
        for (size_t i = 3 * (size_t)runs->items[run].first; ok && i < end && i < uvs->corner_count;
             i++) {
            if (uvs->corners[i] < stated_count)
                ok = move_corner(&uvs->corners[i], &moved[uvs->corners[i]], material, materials,
                                 job);
        }
    }
    quarry_free(moved);
    return ok;
}

static void warn_of_undefined(const quarry_obj_materials *materials, quarry_job *job) {
    const char *name;
    const json_t *index;
    json_object_foreach(materials->materials, name, index) {
        if (materials->defined && name[0] && !json_object_get(materials->defined, name)) {
            quarry_warn(job, "no MTL file describes the material %.200s, so it is plain white",
                        name);
            return;
        }
    }
}

bool quarry_obj_read_libraries(quarry_obj_materials *materials, quarry_job *job) {
    if (!materials->materials)
        return true;
    quarry_mesh *appearance = &materials->builder->appearance;
    materials->placements =
        quarry_alloc(appearance->material_count, sizeof *materials->placements, job);
    if (!materials->placements)
        return false;
    for (void *entry = json_object_iter(materials->libraries); entry;
         entry = json_object_iter_next(materials->libraries, entry)) {
        quarry_span names = {(const uint8_t *)json_object_iter_key(entry),
                             json_object_iter_key_len(entry)};
        if (!read_libraries(materials, names, job))
            return false;
    }
    for (size_t i = 0; i < appearance->material_count; i++) {
        choose_placement(materials->placements[i], &appearance->materials[i], job);
        settle(&appearance->materials[i]);
    }
    if (quarry_builder_wants_textures(materials->builder))
        warn_of_undefined(materials, job);
    return place_maps(materials, job);
}

void quarry_obj_materials_release(quarry_obj_materials *materials) {
    json_decref(materials->materials);
    json_decref(materials->libraries);
    json_decref(materials->textures);
    json_decref(materials->defined);
    json_decref(materials->left_out);
    quarry_free(materials->placements);
}
