#include "formats/obj/mtl_read.h"

#include "formats/common/linked_file.h"
#include "formats/obj/mtl_extensions.h"
#include "formats/obj/mtl_maps.h"

enum {
    MOST_LIBRARIES = 256,
    LONGEST_QUOTE = 200,
};

bool quarry_obj_use_material(quarry_obj_materials *materials, quarry_span name, quarry_job *job) {
    quarry_builder *builder = materials->builder;
    if (!quarry_mtl_look_up(materials->materials, name) &&
        !(quarry_mtl_enter(&materials->materials, name, builder->appearance.material_count, job) &&
          quarry_builder_add_material(builder, name, job)))
        return false;
    uint32_t index = (uint32_t)json_integer_value(quarry_mtl_look_up(materials->materials, name));
    return quarry_builder_use_material(builder, index, job);
}

bool quarry_obj_note_library(quarry_obj_materials *materials, quarry_span name, quarry_job *job) {
    if (json_object_size(materials->libraries) == MOST_LIBRARIES)
        return quarry_fail(job, QUARRY_TOO_LARGE, "it names more than the limit of %d MTL files",
                           MOST_LIBRARIES);
    return name.size == 0 || quarry_mtl_enter(&materials->libraries, name, 0, job);
}

static const quarry_mtl_placement unmoved = {.scale = {1, 1}};

/* MTL's v runs up, and glTF's down. */
static quarry_uv_choice uv_choice_of(const quarry_mtl_placement *placement) {
    float top = 1 - placement->scale[1] - placement->offset[1];
    return (quarry_uv_choice){.offset = {placement->offset[0], isfinite(top) ? top : 0},
                              .scale = {placement->scale[0], placement->scale[1]}};
}

json_t *quarry_mtl_reference(const quarry_mtl_placement *placement, uint32_t texture,
                             quarry_job *job) {
    json_t *reference = json_object();
    quarry_uv_choice choice = uv_choice_of(placement);
    bool ok =
        (reference || quarry_fail_memory(job)) &&
        (texture == QUARRY_NO_INDEX ||
         (quarry_json_put(reference, QUARRY_TEXTURE_TAG, json_integer(texture), job) &&
          quarry_put_uv_choice(reference, &choice, job))) &&
        (!placement->clamps || quarry_json_put(reference, QUARRY_SAMPLER_TAG,
                                               json_pack("{s:i,s:i}", "wrapS", QUARRY_CLAMP_TO_EDGE,
                                                         "wrapT", QUARRY_CLAMP_TO_EDGE),
                                               job));
    if (!ok)
        json_decref(reference);
    return ok ? reference : NULL;
}

static float unit(double value) {
    return value > 0 ? (float)fmin(value, 1) : 0.0f;
}

/* glTF's colour stops at 1, and has a strength for the rest. */
static bool read_glow(quarry_material *material, json_t **remainder, const double *numbers,
                      int count, quarry_job *job) {
    double rgb[] = {numbers[0], numbers[count == 3], numbers[count == 3 ? 2 : 0]};
    double strength = fmin(fmax(fmax(rgb[0], rgb[1]), fmax(rgb[2], 1)), FLT_MAX);
    for (int i = 0; i < 3; i++)
        material->emissive.raw[i] = unit(rgb[i] / strength);
    return strength == 1 ||
           quarry_json_merge(remainder,
                             json_pack("{s:{s:{s:f}}}", "extensions", QUARRY_EMISSIVE_STRENGTH,
                                       "emissiveStrength", strength),
                             job);
}

/* Tr is 1 - d, and counts only without a d. MeshLab writes "Tr 1" for what is opaque. */
static bool read_factors(quarry_material *material, json_t **remainder, bool *has_d,
                         quarry_span key, quarry_text *text, quarry_job *job) {
    double numbers[3];
    int count = quarry_text_numbers(text, numbers, 3);
    if (count == 0)
        return true;
    vec3s color = count == 3 ? quarry_vec3(unit(numbers[0]), unit(numbers[1]), unit(numbers[2]))
                             : glms_vec3_fill(unit(numbers[0]));
    if (quarry_word_is(key, "Kd"))
        material->color = glms_vec4(color, material->color.w);
    else if (quarry_word_is(key, "Ke"))
        return read_glow(material, remainder, numbers, count, job);
    else if (quarry_word_is(key, "d"))
        material->color.w = color.x;
    else if (quarry_word_is(key, "Tr") && !*has_d && color.x < 1)
        material->color.w = 1 - color.x;
    else if (quarry_word_is(key, "Ns"))
        material->roughness = 1 - sqrtf(unit(numbers[0] / QUARRY_MTL_SHARPEST));
    else if (quarry_word_is(key, "Pr"))
        material->roughness = color.x;
    else if (quarry_word_is(key, "Pm"))
        material->metallic = color.x;
    else if (!quarry_word_is(key, "Tr"))
        return quarry_mtl_keep_numbers(remainder, key, numbers, count, job);
    *has_d |= quarry_word_is(key, "d");
    return true;
}

static bool parse_library(quarry_obj_materials *materials, quarry_span file, quarry_job *job) {
    quarry_text text = quarry_text_start(file);
    const json_t *used = NULL;
    size_t index = 0;
    quarry_mtl_maps maps = {0};
    bool ok = true, has_d = false;
    while (ok && quarry_text_find_line(&text)) {
        quarry_span key = quarry_text_word(&text);
        if (quarry_word_is(key, "newmtl")) {
            quarry_span name = quarry_text_rest(&text);
            ok = (!used || quarry_mtl_read_maps(&maps, materials, index, job)) &&
                 quarry_mtl_enter(&materials->defined, name, 0, job);
            used = quarry_mtl_look_up(materials->materials, name);
            index = (size_t)json_integer_value(used);
            has_d = false;
        } else if (used && quarry_is_mtl_map_key(key)) {
            ok = quarry_mtl_note_map(&maps, key, &text, job);
        } else if (used) {
            ok = read_factors(&materials->builder->appearance.materials[index],
                              &materials->remainders[index], &has_d, key, &text, job);
        }
        quarry_text_skip_line(&text);
    }
    ok = ok && (!used || quarry_mtl_read_maps(&maps, materials, index, job));
    quarry_free(maps.others);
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
        quarry_span name = quarry_mtl_unquoted(quarry_text_rest(&text));
        const uint8_t *parting = memmem(name.data, name.size, ".mtl ", strlen(".mtl "));
        if (parting) {
            text.at = parting + strlen(".mtl");
            name.size = (size_t)(text.at - name.data);
        }
        ok = read_library(materials, name, job);
    }
    return ok;
}

static void settle(quarry_material *material) {
    if (material->maps[QUARRY_MAP_EMISSIVE] != QUARRY_NO_INDEX)
        material->emissive = glms_vec3_one();
    if (material->color.w < 1)
        material->alpha_mode = QUARRY_ALPHA_BLEND;
}

static bool settle_remainder(quarry_obj_materials *materials, size_t index, quarry_job *job) {
    quarry_builder *builder = materials->builder;
    bool has_frames =
        builder->channels[QUARRY_UVS].corners && builder->channels[QUARRY_NORMALS].corners;
    if (!quarry_mtl_settle_numbers(&materials->remainders[index], has_frames, job))
        return false;
    const json_t *extensions = json_object_get(materials->remainders[index], "extensions");
    builder->appearance.materials[index].transmission = (float)json_number_value(
        json_object_get(json_object_get(extensions, QUARRY_TRANSMISSION), "transmissionFactor"));
    builder->needs_tangents |=
        builder->keeps_annex && json_object_get(extensions, QUARRY_ANISOTROPY);
    return true;
}

/* A mesh has one set of UVs, which takes the placement of a material's first map. That is left
 * in the place of the colour map's. Maps that lie otherwise go to the remainder. */
static bool choose_placement(quarry_obj_materials *materials, size_t index, quarry_job *job) {
    quarry_mtl_placement *placements = materials->placements[index];
    quarry_material *material = &materials->builder->appearance.materials[index];
    json_t **remainder = &materials->remainders[index];
    const quarry_mtl_placement *chosen = NULL;
    for (int map = 0; map < QUARRY_MAP_COUNT; map++) {
        if (material->maps[map] == QUARRY_NO_INDEX)
            continue;
        chosen = chosen ? chosen : &placements[map];
        bool is_own = quarry_is_same_placement(chosen, &placements[map]);
        json_t *reference = quarry_mtl_reference(
            &placements[map], is_own ? QUARRY_NO_INDEX : material->maps[map], job);
        if (!reference || !quarry_merge_map_reference(remainder, map, reference, job))
            return false;
        material->maps[map] = is_own ? material->maps[map] : QUARRY_NO_INDEX;
    }
    placements[QUARRY_MAP_COLOR] = chosen ? *chosen : unmoved;
    material->clamps[0] = material->clamps[1] = placements[QUARRY_MAP_COLOR].clamps;
    quarry_uv_choice baked = uv_choice_of(&placements[QUARRY_MAP_COLOR]);
    return quarry_rebase_remainder(*remainder, &baked, 0, job) &&
           quarry_builder_add_remainder(materials->builder, material, json_incref(*remainder), job);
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
        if (quarry_is_same_placement(materials->placements[material], &unmoved))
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
    materials->remainders = quarry_alloc(appearance->material_count, sizeof(json_t *), job);
    if (!materials->placements || !materials->remainders)
        return false;
    for (void *entry = json_object_iter(materials->libraries); entry;
         entry = json_object_iter_next(materials->libraries, entry)) {
        quarry_span names = {(const uint8_t *)json_object_iter_key(entry),
                             json_object_iter_key_len(entry)};
        if (!read_libraries(materials, names, job))
            return false;
    }
    for (size_t i = 0; i < appearance->material_count; i++) {
        settle(&appearance->materials[i]);
        if (!settle_remainder(materials, i, job) || !choose_placement(materials, i, job))
            return false;
    }
    if (quarry_builder_wants_textures(materials->builder))
        warn_of_undefined(materials, job);
    return place_maps(materials, job);
}

void quarry_obj_materials_release(quarry_obj_materials *materials) {
    json_decref(materials->materials);
    json_decref(materials->libraries);
    json_decref(materials->textures);
    json_decref(materials->foreign);
    json_decref(materials->defined);
    for (size_t i = 0; materials->remainders && i < materials->builder->appearance.material_count;
         i++)
        json_decref(materials->remainders[i]);
    quarry_free(materials->remainders);
    quarry_free(materials->placements);
}
