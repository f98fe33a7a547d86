#include "formats/gltf/read/materials.h"

static const quarry_uv_choice first_uvs = {.scale = {1, 1}};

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
}

bool quarry_same_uv_choice(const quarry_uv_choice *a, const quarry_uv_choice *b) {
    return a->set == b->set && a->rotation == b->rotation && a->offset[0] == b->offset[0] &&
           a->offset[1] == b->offset[1] && a->scale[0] == b->scale[0] && a->scale[1] == b->scale[1];
}

vec2s quarry_transform_uv(const quarry_uv_choice *choice, vec2s uv) {
    uv = quarry_vec2(uv.x * choice->scale[0], uv.y * choice->scale[1]);
    if (choice->rotation != 0)
        uv = glms_vec2_rotate(uv, -choice->rotation);
    return quarry_vec2(uv.x + choice->offset[0], uv.y + choice->offset[1]);
}

vec2s quarry_untransform_uv(const quarry_uv_choice *choice, vec2s uv) {
    uv = quarry_vec2(uv.x - choice->offset[0], uv.y - choice->offset[1]);
    if (choice->rotation != 0)
        uv = glms_vec2_rotate(uv, choice->rotation);
    for (int axis = 0; axis < 2; axis++)
        uv.raw[axis] /= choice->scale[axis] != 0 ? choice->scale[axis] : 1;
    return uv;
}

static quarry_uv_choice read_uv_choice(const json_t *reference) {
    quarry_uv_choice choice = first_uvs;
    const json_t *transform = quarry_gltf_extension(reference, "KHR_texture_transform");
    choice.set =
        quarry_gltf_size_at(transform, "texCoord", quarry_gltf_size_at(reference, "texCoord", 0));
    quarry_gltf_numbers(json_object_get(transform, "offset"), choice.offset, 2);
    quarry_gltf_numbers(json_object_get(transform, "scale"), choice.scale, 2);
    choice.rotation =
        (float)fmod(json_number_value(json_object_get(transform, "rotation")), 2 * M_PI);
    return choice;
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
        quarry_span name = quarry_span_of_text(quarry_gltf_text_at(image, "uri"));
        if (name.size == 0 || quarry_span_starts_with(name, "data:"))
            name = quarry_span_of_text("an embedded image");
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
    quarry_gltf_map_slot slot = quarry_gltf_map_slots[map];
    return json_object_get(slot.in_pbr ? json_object_get(source, "pbrMetallicRoughness") : source,
                           slot.key);
}

static bool add_material(quarry_gltf_materials *materials, const json_t *source,
                         quarry_gltf_appearance *appearance, quarry_job *job) {
    *appearance = (quarry_gltf_appearance){
        true, (uint32_t)materials->builder->appearance.material_count, first_uvs};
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
        quarry_uv_choice uvs = read_uv_choice(reference);
        if (!has_chosen)
            appearance->uvs = uvs;
        has_chosen = true;
        if (!quarry_same_uv_choice(&uvs, &appearance->uvs))
            quarry_warn(job, "going on without a material's %s, which needs a second set of UVs",
                        quarry_gltf_map_slots[map].key);
        else if (!read_map(materials, reference, &material->maps[map], job))
            return false;
    }
    return true;
}

bool quarry_gltf_use_material(quarry_gltf_materials *materials, const json_t *primitive,
                              quarry_uv_choice *uvs, quarry_job *job) {
    const json_t *index = json_object_get(primitive, "material");
    *uvs = first_uvs;
    if (!index)
        return quarry_builder_use_material(materials->builder, QUARRY_NO_INDEX, job);
    const json_t *source = quarry_gltf_item(materials->gltf, "materials", index, job);
    if (!source)
        return false;
    quarry_gltf_appearance *appearance = &materials->materials[quarry_gltf_size(index, 0)];
    if (!appearance->is_added && !add_material(materials, source, appearance, job))
        return false;
    *uvs = appearance->uvs;
    return quarry_builder_use_material(materials->builder, appearance->index, job);
}
