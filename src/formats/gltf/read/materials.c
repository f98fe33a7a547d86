#include "formats/gltf/read/materials.h"

#include "formats/gltf/json_walk.h"

enum {
    /* Of parsed JSON, for each byte of its text. */
    BYTES_A_LETTER = 16
};

bool quarry_gltf_materials_start(quarry_gltf_materials *materials, quarry_gltf *gltf,
                                 quarry_builder *builder, quarry_job *job) {
    size_t material_count = json_array_size(json_object_get(gltf->root, "materials"));
    size_t image_count = json_array_size(json_object_get(gltf->root, "images"));
    *materials = (quarry_gltf_materials){.gltf = gltf, .builder = builder};
    materials->materials = quarry_alloc(material_count, sizeof(quarry_gltf_appearance), job);
    materials->images = quarry_alloc(image_count, sizeof(quarry_gltf_appearance), job);
    return materials->materials && materials->images;
}

void quarry_gltf_materials_release(quarry_gltf_materials *materials) {
    quarry_free(materials->materials);
    quarry_free(materials->images);
    json_decref(materials->varied);
    quarry_free(materials->varied_looks);
}

static bool read_map(quarry_gltf_materials *materials, const json_t *reference, uint32_t *map,
                     quarry_job *job) {
    quarry_gltf *gltf = materials->gltf;
    const json_t *texture =
        quarry_gltf_item(gltf, "textures", json_object_get(reference, "index"), job);
    if (!texture)
        return false;
    const json_t *source = json_object_get(texture, "source");
    if (!source)
        source = json_object_get(quarry_gltf_extension(texture, "EXT_texture_webp"), "source");
    if (!source)
        return true;
    const json_t *image = quarry_gltf_item(gltf, "images", source, job);
    if (!image)
        return false;

    quarry_gltf_appearance *appearance = &materials->images[quarry_gltf_size(source, 0)];
    if (!appearance->is_added) {
        quarry_span name = quarry_gltf_image_name(image);
        quarry_bytes encoded;
        bool was_read = quarry_gltf_image(gltf, source, &encoded, job);
        appearance->is_added = true;
        if (!quarry_builder_add_texture(materials->builder, was_read, &encoded, name,
                                        &appearance->index, job))
            return false;
    }
    *map = appearance->index;
    return true;
}

static float read_factor(const json_t *object, const char *key, float fallback) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? (float)fmin(fmax(json_number_value(value), 0), 1) : fallback;
}

static const json_t *specular_glossiness(const json_t *source) {
    if (json_object_get(source, "pbrMetallicRoughness"))
        return NULL;
    return quarry_gltf_extension(source, "KHR_materials_pbrSpecularGlossiness");
}

static void read_factors(quarry_material *material, const json_t *source) {
    const json_t *pbr = json_object_get(source, "pbrMetallicRoughness");
    const json_t *older = specular_glossiness(source);
    quarry_gltf_numbers(json_object_get(pbr, "baseColorFactor"), material->color.raw, 4);
    quarry_gltf_numbers(json_object_get(older, "diffuseFactor"), material->color.raw, 4);
    quarry_gltf_numbers(json_object_get(source, "emissiveFactor"), material->emissive.raw, 3);
    material->color = glms_vec4_clamp(material->color, 0, 1);
    material->emissive = glms_vec3_clamp(material->emissive, 0, 1);
    material->metallic = older ? 0 : read_factor(pbr, "metallicFactor", 1);
    material->roughness = older ? 1 - read_factor(older, "glossinessFactor", 1)
                                : read_factor(pbr, "roughnessFactor", 1);
    /* Such a material leaves its factors at glTF's defaults, which are those of metal. */
    if (quarry_gltf_extension(source, "KHR_materials_unlit"))
        material->metallic = 0;
    material->transmission = read_factor(
        quarry_gltf_extension(source, "KHR_materials_transmission"), "transmissionFactor", 0);
    material->alpha_cutoff = read_factor(source, "alphaCutoff", material->alpha_cutoff);
    material->double_sided = json_is_true(json_object_get(source, "doubleSided"));
    for (size_t mode = 0; mode < QUARRY_COUNT(quarry_gltf_alpha_modes); mode++) {
        if (strcmp(quarry_gltf_text_at(source, "alphaMode"), quarry_gltf_alpha_modes[mode]) == 0)
            material->alpha_mode = (quarry_alpha_mode)mode;
    }
}

static const json_t *find_map(const json_t *source, quarry_map map) {
    if (map == QUARRY_MAP_COLOR && specular_glossiness(source))
        return json_object_get(specular_glossiness(source), "diffuseTexture");
    return quarry_map_reference(source, map);
}

static const json_t *sampler_of(const quarry_gltf *gltf, const json_t *reference) {
    const json_t *texture = json_array_get(json_object_get(gltf->root, "textures"),
                                           quarry_gltf_size_at(reference, "index", SIZE_MAX));
    return json_array_get(json_object_get(gltf->root, "samplers"),
                          quarry_gltf_size_at(texture, "sampler", SIZE_MAX));
}

typedef struct {
    quarry_gltf_materials *materials;
    const json_t *own[QUARRY_MAP_COUNT]; /* the references to maps that the material holds itself */
    quarry_job *job;
} remainder_reader;

static bool loosen_reference(void *user, json_t *object, const char *key, json_t *value) {
    const remainder_reader *reader = user;
    if (!quarry_is_texture_info(key, value))
        return true;
    bool is_own = false;
    for (int map = 0; map < QUARRY_MAP_COUNT; map++)
        is_own |= reader->own[map] == value;
    uint32_t texture = QUARRY_NO_INDEX;
    if (!is_own && !read_map(reader->materials, value, &texture, reader->job))
        return false;
    if (!is_own && texture == QUARRY_NO_INDEX)
        return json_object_del(object, key) == 0;
    const json_t *sampler = sampler_of(reader->materials->gltf, value);
    if (json_object_size(sampler) > 0 &&
        !quarry_json_put(value, QUARRY_SAMPLER_TAG, json_deep_copy(sampler), reader->job))
        return false;
    json_object_del(json_object_get(value, QUARRY_SAMPLER_TAG), "extensions");
    json_object_del(value, "index");
    json_object_del(value, QUARRY_TEXTURE_TAG);
    return is_own ? quarry_put_uv_choice(value, &QUARRY_FIRST_UVS, reader->job)
                  : quarry_json_put(value, QUARRY_TEXTURE_TAG, json_integer(texture), reader->job);
}

/* Other extensions may refer to things by number, which a new file numbers differently. */
static void keep_material_extensions(json_t *extensions, quarry_job *job) {
    const char *name;
    json_t *value;
    void *next;
    json_object_foreach_safe(extensions, next, name, value) {
        if (strstr(name, "_materials_") || !quarry_has_whole_number("", value))
            continue;
        quarry_warn(job, "going on without a material's %.100s, which Quarry can't rewrite", name);
        json_object_del(extensions, name);
    }
}

static const json_t *variant_names(const quarry_gltf *gltf) {
    return json_object_get(quarry_gltf_extension(gltf->root, QUARRY_VARIANTS), "variants");
}

/* NULL if the primitive has no variants that are wanted. */
static json_t *mappings_of(const quarry_gltf_materials *materials, const json_t *primitive) {
    json_t *mappings =
        json_object_get(quarry_gltf_extension(primitive, QUARRY_VARIANTS), "mappings");
    return materials->builder->keeps_annex && json_array_size(mappings) > 0 &&
                   json_array_size(variant_names(materials->gltf)) > 0
               ? mappings
               : NULL;
}

/* A small file could ask for very many copies. NULL on failure. */
static json_t *copy_of(quarry_gltf *gltf, const json_t *value, quarry_job *job) {
    if (!quarry_gltf_spend(gltf, BYTES_A_LETTER * json_dumpb(value, NULL, 0, 0), job))
        return NULL;
    json_t *copy = json_deep_copy(value);
    if (!copy)
        quarry_fail_memory(job);
    return copy;
}

static bool add_variants(json_t *remainder, const quarry_gltf_materials *materials,
                         const json_t *primitive, quarry_job *job) {
    quarry_gltf *gltf = materials->gltf;
    if (!mappings_of(materials, primitive))
        return true;
    json_t *mappings = copy_of(gltf, mappings_of(materials, primitive), job);
    json_t *names = mappings ? copy_of(gltf, variant_names(gltf), job) : NULL;
    bool ok = names &&
              quarry_json_put(remainder, QUARRY_VARIANTS_TAG,
                              json_pack("{s:O,s:O}", "variants", names, "mappings", mappings), job);
    for (size_t i = 0; ok && i < json_array_size(mappings); i++) {
        json_t *mapping = json_array_get(mappings, i), *own = NULL;
        const json_t *index = json_object_get(mapping, "material");
        const json_t *source = quarry_gltf_item(gltf, "materials", index, job);
        if (source && json_equal(index, json_object_get(primitive, "material")))
            json_object_del(mapping, "material");
        else
            ok = source && (own = copy_of(gltf, source, job)) &&
                 quarry_json_put(mapping, "material", own, job);
        if (ok)
            keep_material_extensions(json_object_get(own, "extensions"), job);
    }
    json_decref(mappings);
    json_decref(names);
    return ok;
}

static size_t count_uv_sets(const json_t *primitive) {
    size_t count = 0;
    const char *name;
    const json_t *index;
    json_object_foreach(json_object_get(primitive, "attributes"), name, index) count +=
        strncmp(name, "TEXCOORD_", strlen("TEXCOORD_")) == 0;
    return count;
}

static bool add_remainder(quarry_gltf_materials *materials, quarry_material *material,
                          const json_t *source, const json_t *primitive, quarry_uv_choice *baked,
                          quarry_job *job) {
    bool is_name_whole = strcmp(material->name, quarry_gltf_text_at(source, "name")) == 0;
    json_t *remainder = json_pack("{s:O*,s:O*,s:O*}", "name",
                                  is_name_whole ? NULL : json_object_get(source, "name"),
                                  "extensions", json_object_get(source, "extensions"), "extras",
                                  json_object_get(source, "extras"));
    bool ok = remainder || quarry_fail_memory(job);
    for (int map = 0; ok && map < QUARRY_MAP_COUNT; map++) {
        json_t *reference = quarry_map_reference(source, map);
        ok = !json_is_object(reference) ||
             quarry_merge_map_reference(&remainder, map, json_incref(reference), job);
    }
    json_t *copy = ok ? json_deep_copy(remainder) : NULL;
    json_decref(remainder);
    remainder_reader reader = {materials, .job = job};
    for (int map = 0; map < QUARRY_MAP_COUNT; map++)
        reader.own[map] =
            material->maps[map] == QUARRY_NO_INDEX ? NULL : quarry_map_reference(copy, map);
    keep_material_extensions(json_object_get(copy, "extensions"), job);
    ok = ok && (copy || quarry_fail_memory(job)) && add_variants(copy, materials, primitive, job) &&
         quarry_json_walk(copy, loosen_reference, &reader) &&
         quarry_rebase_remainder(copy, baked, count_uv_sets(primitive), job) &&
         quarry_builder_add_remainder(materials->builder, material, json_incref(copy), job);
    json_decref(copy);
    return ok;
}

static bool add_material(quarry_gltf_materials *materials, const json_t *source,
                         const json_t *primitive, quarry_gltf_appearance *appearance,
                         quarry_job *job) {
    *appearance = (quarry_gltf_appearance){
        true, (uint32_t)materials->builder->appearance.material_count, QUARRY_FIRST_UVS};
    quarry_material *material = quarry_builder_add_material(
        materials->builder, quarry_span_of_text(quarry_gltf_text_at(source, "name")), job);
    if (!material)
        return false;
    read_factors(material, source);

    bool has_chosen = false;
    for (int map = 0; map < QUARRY_MAP_COUNT; map++) {
        const json_t *reference = find_map(source, map);
        if (!reference || !quarry_builder_wants_textures(materials->builder))
            continue;
        quarry_uv_choice uvs = quarry_read_uv_choice(reference);
        if (!has_chosen) {
            const json_t *sampler = sampler_of(materials->gltf, reference);
            material->clamps[0] = quarry_gltf_size_at(sampler, "wrapS", 0) == QUARRY_CLAMP_TO_EDGE;
            material->clamps[1] = quarry_gltf_size_at(sampler, "wrapT", 0) == QUARRY_CLAMP_TO_EDGE;
            appearance->uvs = uvs;
        }
        has_chosen = true;
        if (quarry_same_uv_choice(&uvs, &appearance->uvs) &&
            !read_map(materials, reference, &material->maps[map], job))
            return false;
    }
    return !materials->builder->keeps_annex ||
           add_remainder(materials, material, source, primitive, &appearance->uvs, job);
}

/* Primitives of one material may differ in their variants, and then need a material each. */
static bool use_varied(quarry_gltf_materials *materials, const json_t *source,
                       const json_t *primitive, quarry_uv_choice *uvs, quarry_job *job) {
    json_t *pair = json_pack("[O?O]", json_object_get(primitive, "material"),
                             mappings_of(materials, primitive));
    char *key = quarry_json_dump(pair, job);
    json_decref(pair);
    if (!key)
        return false;
    const json_t *known = json_object_get(materials->varied, key);
    size_t place = known ? (size_t)json_integer_value(known) : json_object_size(materials->varied);
    bool ok = known ||
              (quarry_reserve(&materials->varied_looks, &materials->varied_capacity, place + 1,
                              sizeof(quarry_gltf_appearance), job) &&
               add_material(materials, source, primitive, &materials->varied_looks[place], job) &&
               quarry_json_merge(&materials->varied, json_pack("{s:i}", key, (int)place), job));
    quarry_free(key);
    if (ok)
        *uvs = materials->varied_looks[place].uvs;
    return ok && quarry_builder_use_material(materials->builder,
                                             materials->varied_looks[place].index, job);
}

bool quarry_gltf_use_material(quarry_gltf_materials *materials, const json_t *primitive,
                              quarry_uv_choice *uvs, quarry_job *job) {
    const json_t *index = json_object_get(primitive, "material");
    const json_t *source =
        index ? quarry_gltf_item(materials->gltf, "materials", index, job) : NULL;
    *uvs = QUARRY_FIRST_UVS;
    if (index && !source)
        return false;
    if (mappings_of(materials, primitive))
        return use_varied(materials, source, primitive, uvs, job);
    if (!index)
        return quarry_builder_use_material(materials->builder, QUARRY_NO_INDEX, job);
    quarry_gltf_appearance *appearance = &materials->materials[quarry_gltf_size(index, 0)];
    if (!appearance->is_added && !add_material(materials, source, primitive, appearance, job))
        return false;
    *uvs = appearance->uvs;
    return quarry_builder_use_material(materials->builder, appearance->index, job);
}
