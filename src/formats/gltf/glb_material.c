/* The GLB builder's images, textures and materials. */
#include "formats/codecs/image_file.h"
#include "formats/codecs/portable_texture.h"
#include "formats/gltf/glb_builder.h"
#include "formats/gltf/private.h"

json_t *quarry_json_name(const char *name) {
    json_t *text = name && name[0] ? json_string(name) : NULL;
    if (text || !name || !name[0])
        return text;
    /* Jansson refuses what is not UTF-8, such as a name from an old OBJ, which is mostly Latin-1.
     */
    char *wide = quarry_alloc(strlen(name) + 1, 2, &(quarry_job){0}), *at = wide;
    for (const uint8_t *letter = (const uint8_t *)name; wide && *letter; letter++) {
        if (*letter >= 0x80)
            *at++ = (char)(0xc0 | *letter >> 6);
        *at++ = (char)(*letter >= 0x80 ? *letter & 0xbf : *letter);
    }
    text = json_string(wide);
    quarry_free(wide);
    return text;
}

int quarry_glb_add_image(quarry_glb *glb, const quarry_bytes *encoded, const char *name,
                         quarry_job *job) {
    const char *type =
        quarry_image_media_type(quarry_image_format_of(encoded->data, encoded->size));
    if (!type) {
        quarry_fail(job, QUARRY_BAD_IMAGE, "a texture is not a PNG, JPEG or WebP");
        return -1;
    }
    int view = quarry_glb_add_view(glb, encoded->data, encoded->size, job);
    if (view < 0)
        return -1;
    json_t *image = json_pack("{s:o*,s:s,s:i}", "name", quarry_json_name(name), "mimeType", type,
                              "bufferView", view);
    return quarry_glb_add(glb, "images", image, job);
}

typedef struct {
    quarry_glb *glb;
    const quarry_mesh *mesh;
    json_t *remainders;
    int *images;          /* for each numbered texture, one more than its image's index, or 0 */
    size_t first_texture; /* of those that these materials added */
    quarry_job *job;
} material_writer;

/* Makes a remainder's reference one of glTF's, to the numbered texture. */
static bool link_texture(material_writer *writer, json_t *reference, uint32_t number,
                         const char *name) {
    quarry_job *job = writer->job;
    if (!writer->images[number]) {
        quarry_bytes encoded;
        if (!quarry_copy_numbered_texture(&encoded, writer->mesh, number, false, job))
            return false;
        writer->images[number] = quarry_glb_add_image(writer->glb, &encoded, name, job) + 1;
        quarry_bytes_free(&encoded);
    }
    json_t *stated = json_object_get(reference, QUARRY_SAMPLER_TAG);
    int sampler =
        stated ? quarry_glb_add_once(writer->glb, "samplers", 0, json_incref(stated), job) : 0;
    if (!writer->images[number] || sampler < 0)
        return false;
    json_t *item = json_pack(stated ? "{s:i,s:i}" : "{s:i}", "source", writer->images[number] - 1,
                             "sampler", sampler);
    int texture = quarry_glb_add_once(writer->glb, "textures", writer->first_texture, item, job);
    json_object_del(reference, QUARRY_SAMPLER_TAG);
    json_object_del(reference, QUARRY_TEXTURE_TAG);
    json_object_del(reference, QUARRY_MTL_TAG);
    return texture >= 0 && quarry_json_put(reference, "index", json_integer(texture), job);
}

static bool link_reference(void *user, json_t *object, const char *key, json_t *value) {
    material_writer *writer = user;
    if (!json_is_object(value) || !strstr(key, "Texture") || json_object_get(value, "index"))
        return true;
    uint32_t number = quarry_referenced_texture(writer->mesh, value);
    if (number != QUARRY_NO_INDEX && quarry_has_uvs_for(writer->mesh, value))
        return link_texture(writer, value, number, NULL);
    return json_object_del(object, key) == 0;
}

static bool declare_extensions(void *user, json_t *object, const char *key, json_t *value) {
    (void)object;
    material_writer *writer = user;
    bool ok = true;
    for (void *entry = json_object_iter(value); ok && entry && strcmp(key, "extensions") == 0;
         entry = json_object_iter_next(value, entry))
        ok = quarry_glb_declare(writer->glb, json_object_iter_key(entry), false, writer->job);
    return ok;
}

/* An ambient map is nearly always the colour map again. */
static bool drop_mtl_members(json_t *material, const quarry_mesh *mesh, quarry_job *job) {
    const char *key;
    const json_t *value;
    json_object_foreach(json_object_get(material, QUARRY_MTL_TAG), key, value) {
        uint32_t number = quarry_referenced_texture(mesh, value);
        if (number != QUARRY_NO_INDEX && json_object_get(value, QUARRY_FOREIGN_TAG) &&
            !quarry_check_not_foreign_texture(quarry_numbered_texture(mesh, number), job))
            return false;
        if (number != QUARRY_NO_INDEX && number >= mesh->texture_count &&
            !json_object_get(value, QUARRY_HEIGHT_TAG))
            quarry_warn(job, "glTF has no place for the %s of the material \"%s\"", key,
                        quarry_gltf_text_at(material, "name"));
    }
    json_object_del(material, QUARRY_MTL_TAG);
    return true;
}

static bool add_material(material_writer *writer, const quarry_material *source) {
    quarry_job *job = writer->job;
    json_t *pbr = json_pack("{s:o,s:f,s:f}", "baseColorFactor",
                            quarry_json_floats(source->color.raw, 4), "metallicFactor",
                            (double)source->metallic, "roughnessFactor", (double)source->roughness);
    json_t *material = json_pack(
        "{s:o*,s:o,s:o,s:s,s:b}", "name", quarry_json_name(source->name), "pbrMetallicRoughness",
        pbr, "emissiveFactor", quarry_json_floats(source->emissive.raw, 3), "alphaMode",
        quarry_gltf_alpha_modes[source->alpha_mode], "doubleSided", source->double_sided);
    const json_t *remainder = quarry_remainder_of(writer->remainders, source);
    bool ok = quarry_glb_add(writer->glb, "materials", material, job) >= 0 &&
              (source->alpha_mode != QUARRY_ALPHA_MASK ||
               quarry_json_put(material, "alphaCutoff", json_real(source->alpha_cutoff), job)) &&
              (!remainder || quarry_json_merge(&material, json_deep_copy(remainder), job));
    for (int map = 0; ok && map < QUARRY_MAP_COUNT; map++) {
        if (writer->mesh->uvs && source->maps[map] != QUARRY_NO_INDEX)
            ok = quarry_merge_map_reference(&material, map, json_object(), job) &&
                 link_texture(writer, quarry_map_reference(material, map), source->maps[map],
                              quarry_map_name(map));
    }
    return ok && drop_mtl_members(material, writer->mesh, job) &&
           quarry_json_walk(material, link_reference, writer) &&
           quarry_json_walk(material, declare_extensions, writer);
}

/* Moves the materials of its variants into the list, from `first` on. */
static bool add_variants(quarry_glb *glb, int index, size_t first, quarry_job *job) {
    json_t *material = quarry_glb_item(glb, "materials", index);
    const json_t *variants = json_object_get(material, QUARRY_VARIANTS_TAG);
    json_t *mappings = json_object_get(variants, "mappings");
    if (!mappings)
        return true;
    glb->mappings = glb->mappings ? glb->mappings : json_array();
    bool ok = true;
    for (size_t i = json_array_size(glb->mappings); ok && i <= (size_t)index; i++)
        ok = json_array_append(glb->mappings, i == (size_t)index ? mappings : json_null()) == 0 ||
             quarry_fail_memory(job);
    for (size_t i = 0; ok && i < json_array_size(mappings); i++) {
        json_t *mapping = json_array_get(mappings, i), *own = json_object_get(mapping, "material");
        int place =
            own ? quarry_glb_add_once(glb, "materials", first, json_incref(own), job) : index;
        ok = place >= 0 && quarry_json_put(mapping, "material", json_integer(place), job);
    }
    return ok && quarry_glb_declare(glb, QUARRY_VARIANTS, false, job) &&
           quarry_json_merge(&glb->root,
                             json_pack("{s:{s:{s:O}}}", "extensions", QUARRY_VARIANTS, "variants",
                                       json_object_get(variants, "variants")),
                             job) &&
           json_object_del(material, QUARRY_VARIANTS_TAG) == 0;
}

int quarry_glb_add_materials(quarry_glb *glb, const quarry_mesh *mesh, quarry_job *job) {
    int first = (int)json_array_size(json_object_get(glb->root, "materials"));
    size_t count = mesh->texture_count + quarry_annex_of(mesh)->texture_count;
    material_writer writer = {
        glb, mesh, .first_texture = json_array_size(json_object_get(glb->root, "textures")),
        .job = job};
    bool ok = (writer.images = quarry_alloc(count, sizeof *writer.images, job)) &&
              (writer.remainders = quarry_parse_remainders(mesh, job));
    for (size_t i = 0; ok && i < mesh->material_count; i++)
        ok = add_material(&writer, &mesh->materials[i]);
    for (size_t i = 0; ok && i < mesh->material_count; i++)
        ok = add_variants(glb, first + (int)i, first + mesh->material_count, job);
    json_decref(writer.remainders);
    quarry_free(writer.images);
    return ok ? first : -1;
}
