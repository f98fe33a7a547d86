#include "formats/obj/mtl_maps.h"

#include "formats/codecs/image_file.h"
#include "formats/common/linked_file.h"
#include "formats/obj/mtl_extensions.h"
#include "formats/obj/packed_maps.h"

enum {
    MOST_OPTION_NUMBERS = 3,
    MOST_OTHER_MAPS = 1024,
};

/* Exporters put several kinds of map under some keys, and then only the file's name tells which. */
static const struct {
    const char *key, *in_name;
    quarry_mtl_role role;
} roles[] = {
    {"map_Kd", "", QUARRY_MTL_COLOR},        {"map_d", "", QUARRY_MTL_OPACITY},
    {"map_Pr", "", QUARRY_MTL_ROUGHNESS},    {"map_Ns", "rough", QUARRY_MTL_ROUGHNESS},
    {"map_Pm", "", QUARRY_MTL_METAL},        {"map_refl", "metal", QUARRY_MTL_METAL},
    {"refl", "metal", QUARRY_MTL_METAL},     {"norm", "", QUARRY_MTL_NORMAL},
    {"map_Bump", "nor", QUARRY_MTL_NORMAL},  {"bump", "nor", QUARRY_MTL_NORMAL},
    {"map_ao", "", QUARRY_MTL_OCCLUSION},    {"map_Ka", "occlusion", QUARRY_MTL_OCCLUSION},
    {"map_Ka", "_ao", QUARRY_MTL_OCCLUSION}, {"map_Ke", "", QUARRY_MTL_EMISSIVE},
};

const json_t *quarry_mtl_look_up(const json_t *table, quarry_span name) {
    return json_object_getn(table, (const char *)name.data, name.size);
}

bool quarry_mtl_enter(json_t **table, quarry_span name, size_t value, quarry_job *job) {
    if (!*table)
        *table = json_object();
    return json_object_setn_new_nocheck(*table, (const char *)name.data, name.size,
                                        json_integer((json_int_t)value)) == 0 ||
           quarry_fail_memory(job);
}

quarry_span quarry_mtl_unquoted(quarry_span name) {
    if (name.size >= 2 && name.data[0] == '"' && name.data[name.size - 1] == '"')
        return (quarry_span){name.data + 1, name.size - 2};
    return name;
}

bool quarry_is_same_placement(const quarry_mtl_placement *a, const quarry_mtl_placement *b) {
    return glm_vec2_eqv((float *)a->offset, (float *)b->offset) &&
           glm_vec2_eqv((float *)a->scale, (float *)b->scale);
}

static void keep_option(quarry_mtl_map *map, const uint8_t *start, const uint8_t *end) {
    size_t length = strlen(map->options);
    if (length + (size_t)(end - start) + 1 >= sizeof map->options)
        return;
    map->options[length++] = ' ';
    for (; start < end; start++)
        map->options[length++] =
            *start > ' ' && *start <= '~' && *start != '\\' ? (char)*start : ' ';
    while (length > 0 && map->options[length - 1] == ' ')
        map->options[--length] = '\0';
}

/* The file's name, which may hold blanks, follows options such as "-s 4 4 1" and "-clamp on". */
static quarry_mtl_map parse_map(quarry_span key, quarry_text *text) {
    quarry_mtl_map map = {key, .placement.scale = {1, 1}, .strength = 1};
    while (quarry_text_has_word(text) && *text->at == '-') {
        quarry_span option = quarry_text_word(text);
        double numbers[MOST_OPTION_NUMBERS];
        int count = quarry_text_numbers(text, numbers, MOST_OPTION_NUMBERS);
        quarry_span word = count == 0 ? quarry_text_word(text) : (quarry_span){0};
        if (!quarry_word_is(option, "-clamp") && !quarry_word_is(option, "-bm") &&
            !quarry_word_is(option, "-o") && !quarry_word_is(option, "-s"))
            keep_option(&map, option.data, text->at);
        if (quarry_word_is(option, "-clamp"))
            map.placement.clamps = count > 0 ? numbers[0] != 0 : quarry_word_is(word, "on");
        if (quarry_word_is(option, "-bm") && count > 0 && isfinite((float)numbers[0]))
            map.strength = (float)numbers[0];
        for (int axis = 0; axis < count && axis < 2 && isfinite((float)numbers[axis]); axis++) {
            if (quarry_word_is(option, "-o"))
                map.placement.offset[axis] = (float)numbers[axis];
            if (quarry_word_is(option, "-s"))
                map.placement.scale[axis] = (float)numbers[axis];
        }
    }
    map.name = quarry_mtl_unquoted(quarry_text_rest(text));
    return map;
}

static bool contains(quarry_span name, const char *part) {
    for (size_t i = 0; i + strlen(part) <= name.size; i++) {
        if (quarry_word_is((quarry_span){name.data + i, strlen(part)}, part))
            return true;
    }
    return false;
}

bool quarry_is_mtl_map_key(quarry_span key) {
    return (key.size > 4 && quarry_word_is((quarry_span){key.data, 4}, "map_")) ||
           quarry_word_is(key, "bump") || quarry_word_is(key, "norm") ||
           quarry_word_is(key, "disp") || quarry_word_is(key, "decal") ||
           quarry_word_is(key, "refl");
}

static bool is_same_name(const quarry_mtl_map *a, const quarry_mtl_map *b) {
    return a->name.size > 0 && a->name.size == b->name.size &&
           memcmp(a->name.data, b->name.data, a->name.size) == 0;
}

static bool note_other(quarry_mtl_maps *maps, const quarry_mtl_map *map, quarry_job *job) {
    if (maps->other_count == MOST_OTHER_MAPS)
        return quarry_fail(job, QUARRY_TOO_LARGE, "a material has more than the limit of %d maps",
                           MOST_OTHER_MAPS);
    if (!quarry_reserve(&maps->others, &maps->other_capacity, maps->other_count + 1, sizeof *map,
                        job))
        return false;
    maps->others[maps->other_count++] = *map;
    return true;
}

bool quarry_mtl_note_map(quarry_mtl_maps *maps, quarry_span key, quarry_text *text,
                         quarry_job *job) {
    quarry_mtl_map map = parse_map(key, text);
    if (map.name.size == 0)
        return true;
    for (size_t i = 0; i < QUARRY_COUNT(roles); i++) {
        if (!quarry_word_is(key, roles[i].key) || !contains(map.name, roles[i].in_name))
            continue;
        if (maps->of[roles[i].role].name.size > 0)
            continue;
        maps->of[roles[i].role] = map;
        return true;
    }
    return note_other(maps, &map, job);
}

static void empty(quarry_mtl_maps *maps) {
    *maps = (quarry_mtl_maps){.others = maps->others, .other_capacity = maps->other_capacity};
}

typedef struct {
    quarry_obj_materials *materials;
    quarry_material *material;
    quarry_mtl_placement *placements;
    json_t **remainder;
    quarry_mtl_maps *maps;
} target;

static bool read_texture(uint32_t *texture, quarry_obj_materials *materials, quarry_span name,
                         quarry_job *job) {
    const json_t *known = quarry_mtl_look_up(materials->textures, name);
    if (known)
        *texture = (uint32_t)json_integer_value(known);
    return known || (quarry_builder_read_texture(materials->builder, materials->folder, name,
                                                 texture, job) &&
                     quarry_mtl_enter(&materials->textures, name, *texture, job));
}

static bool read_plain(const target *into, quarry_map kind, const quarry_mtl_map *stated,
                       quarry_job *job) {
    uint32_t *map = &into->material->maps[kind];
    if (stated->name.size == 0 || *map != QUARRY_NO_INDEX)
        return true;
    into->placements[kind] = stated->placement;
    return read_texture(map, into->materials, stated->name, job);
}

static bool make_normal(uint32_t *map, quarry_obj_materials *materials,
                        const quarry_mtl_map *stated, bool is_height, quarry_job *job) {
    quarry_bytes source = {0}, made = {0};
    bool ok = quarry_linked_file_read(&source, materials->folder, stated->name,
                                      QUARRY_PICTURE_LIMIT, job) &&
              ((is_height ? quarry_normals_of_height
                          : quarry_scale_normal_map)(&made, &source, stated->strength, job) ||
               quarry_blame(job, "a bump map"));
    quarry_bytes_free(&source);
    if (!ok)
        quarry_bytes_free(&made);
    return quarry_builder_add_texture(materials->builder, ok, &made, stated->name, map, job);
}

/* A -bm is baked into the picture, so that it holds in every output and in a render. */
static bool read_normal(const target *into, const quarry_mtl_map *stated, bool is_height,
                        quarry_job *job) {
    quarry_obj_materials *materials = into->materials;
    uint32_t *map = &into->material->maps[QUARRY_MAP_NORMAL];
    if (stated->name.size == 0 || (stated->strength == 1 && !is_height) || *map != QUARRY_NO_INDEX)
        return read_plain(into, QUARRY_MAP_NORMAL, stated, job);
    into->placements[QUARRY_MAP_NORMAL] = stated->placement;

    quarry_bytes key = {0};
    bool ok = quarry_bytes_print(&key, job, "-bm %a\n", stated->strength) &&
              quarry_bytes_append(&key, stated->name.data, stated->name.size, job);
    const json_t *known = ok ? quarry_mtl_look_up(materials->textures, quarry_span_of(&key)) : NULL;
    if (known)
        *map = (uint32_t)json_integer_value(known);
    ok = ok && (known || (make_normal(map, materials, stated, is_height, job) &&
                          quarry_mtl_enter(&materials->textures, quarry_span_of(&key), *map, job)));
    quarry_bytes_free(&key);
    return ok;
}

/* Blender names a normal map under these keys too, and only its pixels tell it from a height map.
 */
static bool read_bump(const target *into, quarry_mtl_map *stated, quarry_job *job) {
    bool is_bump = quarry_word_is(stated->key, "bump") || quarry_word_is(stated->key, "map_Bump") ||
                   quarry_word_is(stated->key, "disp") || quarry_word_is(stated->key, "map_disp");
    if (!is_bump || into->material->maps[QUARRY_MAP_NORMAL] != QUARRY_NO_INDEX)
        return true;
    uint32_t texture;
    if (!read_texture(&texture, into->materials, stated->name, job))
        return false;
    if (texture == QUARRY_NO_INDEX)
        return true;
    const quarry_bytes *picture = &into->materials->builder->appearance.textures[texture].encoded;
    stated->is_foreign = quarry_is_foreign_picture(picture);
    if (stated->is_foreign)
        return true;
    bool is_normal_map;
    if (!quarry_is_normal_map(&is_normal_map, picture, job))
        return quarry_go_on_without("a bump map", job);
    if (!read_normal(into, stated, !is_normal_map, job))
        return false;
    stated->gives_normals = true;
    stated->name.size = is_normal_map ? 0 : stated->name.size;
    return true;
}

/* Exporters name one picture under several keys, for readers that know only one of them. */
static bool is_said_twice(const quarry_mtl_maps *maps, const quarry_mtl_map *other) {
    for (int role = QUARRY_MTL_ROUGHNESS; role <= QUARRY_MTL_OCCLUSION; role++) {
        if (is_same_name(other, &maps->of[role]))
            return !quarry_word_is(other->key, "map_Ks");
    }
    return false;
}

static bool read_other(const target *into, quarry_mtl_map *stated, quarry_job *job) {
    if (is_said_twice(into->maps, stated))
        return true;
    uint32_t texture = QUARRY_NO_INDEX;
    if (!read_bump(into, stated, job) ||
        (into->materials->builder->keeps_annex && stated->name.size > 0 &&
         !read_texture(&texture, into->materials, stated->name, job)))
        return false;
    if (texture == QUARRY_NO_INDEX)
        return true;
    json_t *reference = quarry_mtl_reference(&stated->placement, texture, job);
    bool ok =
        reference &&
        quarry_json_merge(&reference,
                          json_pack("{s:f,s:s,s:O*,s:O*}", "scale", stated->strength,
                                    QUARRY_MTL_TAG, stated->options, QUARRY_HEIGHT_TAG,
                                    stated->gives_normals ? json_true() : NULL, QUARRY_FOREIGN_TAG,
                                    stated->is_foreign ? json_true() : NULL),
                          job) &&
        quarry_mtl_keep_map(into->remainder, stated->key, json_incref(reference), job);
    json_decref(reference);
    return ok;
}

static bool make_packed(uint32_t *map, quarry_obj_materials *materials, quarry_packing packing,
                        const quarry_mtl_map pair[2], quarry_job *job) {
    quarry_bytes sources[2] = {0}, packed = {0};
    bool ok = true;
    for (int i = 0; ok && i < 2; i++)
        ok = pair[i].name.size == 0 ||
             quarry_linked_file_read(&sources[i], materials->folder, pair[i].name,
                                     QUARRY_PICTURE_LIMIT, job);
    if (ok && !quarry_pack_maps(&packed, packing, sources, job))
        ok = quarry_blame(job, packing == QUARRY_PACK_CUT_OUT ? "a colour or opacity map"
                                                              : "a roughness or metal map");
    quarry_bytes_free(&sources[0]);
    quarry_bytes_free(&sources[1]);
    return quarry_builder_add_texture(materials->builder, ok, &packed, pair[1].name, map, job);
}

/* Packs two maps into one, which materials that name the same two share. */
static bool read_packed(const target *into, quarry_packing packing, quarry_mtl_map pair[2],
                        quarry_job *job) {
    quarry_obj_materials *materials = into->materials;
    quarry_map kind = packing == QUARRY_PACK_CUT_OUT ? QUARRY_MAP_COLOR : QUARRY_MAP_METAL_ROUGH;
    uint32_t *map = &into->material->maps[kind];
    if (pair[0].name.size + pair[1].name.size == 0 || *map != QUARRY_NO_INDEX)
        return true;
    into->placements[kind] = pair[pair[0].name.size == 0].placement;
    into->placements[kind].clamps |= pair[1].name.size > 0 && pair[1].placement.clamps;

    quarry_bytes key = {0};
    bool ok = quarry_bytes_print(&key, job, "%d", (int)packing);
    for (int i = 0; ok && i < 2; i++)
        ok = quarry_bytes_append(&key, "\n", 1, job) &&
             quarry_bytes_append(&key, pair[i].name.data, pair[i].name.size, job);
    const json_t *known = ok ? quarry_mtl_look_up(materials->textures, quarry_span_of(&key)) : NULL;
    if (known)
        *map = (uint32_t)json_integer_value(known);
    ok = ok && (known || (make_packed(map, materials, packing, pair, job) &&
                          quarry_mtl_enter(&materials->textures, quarry_span_of(&key), *map, job)));
    quarry_bytes_free(&key);
    return ok;
}

/* Two maps can share a picture only if they lie alike. */
static bool check_pair(const target *into, quarry_mtl_map pair[2], quarry_job *job) {
    if (pair[0].name.size == 0 || pair[1].name.size == 0 ||
        quarry_is_same_placement(&pair[0].placement, &pair[1].placement))
        return true;
    bool ok = note_other(into->maps, &pair[1], job);
    pair[1].name.size = 0;
    return ok;
}

static bool read_color(const target *into, quarry_mtl_map pair[2], quarry_job *job) {
    /* Leaves and fences name their colour map again, for its alpha. */
    bool has_own_alpha = is_same_name(&pair[0], &pair[1]);
    if (!has_own_alpha && !check_pair(into, pair, job))
        return false;
    if (!has_own_alpha && pair[1].name.size > 0 &&
        !read_packed(into, QUARRY_PACK_CUT_OUT, pair, job))
        return false;
    bool is_packed =
        pair[1].name.size > 0 && into->material->maps[QUARRY_MAP_COLOR] != QUARRY_NO_INDEX;
    if (has_own_alpha || is_packed)
        into->material->alpha_mode = QUARRY_ALPHA_BLEND;
    if (!read_plain(into, QUARRY_MAP_COLOR, &pair[0], job))
        return false;
    if (pair[0].name.size > 0 && into->material->maps[QUARRY_MAP_COLOR] != QUARRY_NO_INDEX)
        into->material->color = glms_vec4(glms_vec3_one(), into->material->color.w);
    return true;
}

static bool read_metal_rough(const target *into, quarry_mtl_map pair[2], quarry_job *job) {
    if (!check_pair(into, pair, job))
        return false;
    /* One picture for both is packed already. */
    bool ok = is_same_name(&pair[0], &pair[1])
                  ? read_plain(into, QUARRY_MAP_METAL_ROUGH, &pair[0], job)
                  : read_packed(into, QUARRY_PACK_METAL_ROUGH, pair, job);
    quarry_material *material = into->material;
    if (material->maps[QUARRY_MAP_METAL_ROUGH] != QUARRY_NO_INDEX) {
        material->roughness = pair[0].name.size > 0 ? 1.0f : material->roughness;
        material->metallic = pair[1].name.size > 0 ? 1.0f : material->metallic;
    }
    return ok;
}

static bool find_foreign(bool *is_foreign, quarry_obj_materials *materials, quarry_span name,
                         quarry_job *job) {
    const json_t *known = quarry_mtl_look_up(materials->foreign, name);
    *is_foreign = json_integer_value(known);
    if (known || name.size == 0)
        return true;
    quarry_bytes file = {0};
    if (quarry_linked_file_read(&file, materials->folder, name, QUARRY_PICTURE_LIMIT, job))
        *is_foreign = quarry_is_foreign_picture(&file);
    else if (job->status == QUARRY_NO_MEMORY || job->status == QUARRY_CANCELLED)
        return false;
    else
        quarry_recover(job);
    quarry_bytes_free(&file);
    return quarry_mtl_enter(&materials->foreign, name, *is_foreign, job);
}

/* A map that can't be decoded can't be packed or scaled, so it stays as the MTL has it. */
static bool set_foreign_aside(quarry_mtl_maps *maps, quarry_obj_materials *materials,
                              quarry_job *job) {
    quarry_mtl_map *color = &maps->of[QUARRY_MTL_COLOR];
    for (int role = QUARRY_MTL_OPACITY; role <= QUARRY_MTL_OCCLUSION; role++) {
        quarry_mtl_map *map = &maps->of[role];
        if (map->name.size == 0 || (role == QUARRY_MTL_OPACITY && is_same_name(map, color)))
            continue;
        if (!find_foreign(&map->is_foreign, materials, map->name, job) ||
            (role == QUARRY_MTL_OPACITY && !map->is_foreign &&
             !find_foreign(&map->is_foreign, materials, color->name, job)))
            return false;
        if (map->is_foreign) {
            if (!note_other(maps, map, job))
                return false;
            map->name.size = 0;
        }
    }
    return true;
}

/* In the tools that write MTL, a map takes the place of its factor rather than scaling it. */
bool quarry_mtl_read_maps(quarry_mtl_maps *maps, quarry_obj_materials *materials, size_t material,
                          quarry_job *job) {
    if (!quarry_builder_wants_textures(materials->builder))
        empty(maps);
    target into = {materials, &materials->builder->appearance.materials[material],
                   materials->placements[material], &materials->remainders[material], maps};
    bool ok =
        (!materials->builder->keeps_foreign_textures || set_foreign_aside(maps, materials, job)) &&
        read_color(&into, &maps->of[QUARRY_MTL_COLOR], job) &&
        read_metal_rough(&into, &maps->of[QUARRY_MTL_ROUGHNESS], job) &&
        read_normal(&into, &maps->of[QUARRY_MTL_NORMAL], false, job) &&
        read_plain(&into, QUARRY_MAP_OCCLUSION, &maps->of[QUARRY_MTL_OCCLUSION], job) &&
        read_plain(&into, QUARRY_MAP_EMISSIVE, &maps->of[QUARRY_MTL_EMISSIVE], job);
    for (size_t i = 0; ok && i < maps->other_count; i++)
        ok = read_other(&into, &maps->others[i], job);
    empty(maps);
    return ok;
}
