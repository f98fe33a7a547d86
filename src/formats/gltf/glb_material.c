/* The GLB builder's images, textures and materials. */
#include "formats/codecs/image_file.h"
#include "formats/codecs/portable_texture.h"
#include "formats/gltf/glb_builder.h"
#include "formats/gltf/private.h"

json_t *quarry_json_name(const char *name) {
    /* Jansson refuses what is not UTF-8, such as a name from an old OBJ. */
    return name && name[0] ? json_string(name) : NULL;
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

static int add_texture(quarry_glb *glb, const quarry_mesh *mesh, uint32_t texture, quarry_map map,
                       quarry_job *job) {
    quarry_bytes encoded;
    if (!quarry_texture_portable_copy(&encoded, &mesh->textures[texture],
                                      quarry_shows_alpha(mesh, texture), job))
        return -1;
    int image = quarry_glb_add_image(glb, &encoded, quarry_map_name(map), job);
    quarry_bytes_free(&encoded);
    return image < 0 ? -1
                     : quarry_glb_add(glb, "textures", json_pack("{s:i}", "source", image), job);
}

/* `added` holds one more than the index of each of the mesh's textures, or 0 until it is added. */
static bool put_map(quarry_glb *glb, json_t *material, quarry_map map, const quarry_mesh *mesh,
                    uint32_t texture, int *added, quarry_job *job) {
    if (!added[texture])
        added[texture] = add_texture(glb, mesh, texture, map, job) + 1;
    quarry_gltf_map_slot slot = quarry_gltf_map_slots[map];
    json_t *holder = slot.in_pbr ? json_object_get(material, "pbrMetallicRoughness") : material;
    return added[texture] &&
           quarry_json_put(holder, slot.key, json_pack("{s:i}", "index", added[texture] - 1), job);
}

static bool add_material(quarry_glb *glb, const quarry_mesh *mesh, const quarry_material *source,
                         int *added_textures, quarry_job *job) {
    json_t *pbr = json_pack("{s:o,s:f,s:f}", "baseColorFactor",
                            quarry_json_floats(source->color.raw, 4), "metallicFactor",
                            (double)source->metallic, "roughnessFactor", (double)source->roughness);
    json_t *material = json_pack(
        "{s:o*,s:o,s:o,s:s,s:b}", "name", quarry_json_name(source->name), "pbrMetallicRoughness",
        pbr, "emissiveFactor", quarry_json_floats(source->emissive.raw, 3), "alphaMode",
        quarry_gltf_alpha_modes[source->alpha_mode], "doubleSided", source->double_sided);
    bool ok = quarry_glb_add(glb, "materials", material, job) >= 0;
    if (ok && source->alpha_mode == QUARRY_ALPHA_MASK)
        ok = quarry_json_put(material, "alphaCutoff", json_real(source->alpha_cutoff), job);
    for (int map = 0; ok && map < QUARRY_MAP_COUNT; map++) {
        if (mesh->uvs && source->maps[map] != QUARRY_NO_INDEX)
            ok = put_map(glb, material, map, mesh, source->maps[map], added_textures, job);
    }
    return ok;
}

int quarry_glb_add_materials(quarry_glb *glb, const quarry_mesh *mesh, quarry_job *job) {
    int first = (int)json_array_size(json_object_get(glb->root, "materials"));
    int *added_textures = quarry_alloc(mesh->texture_count, sizeof *added_textures, job);
    bool ok = added_textures != NULL;
    for (size_t i = 0; ok && i < mesh->material_count; i++)
        ok = add_material(glb, mesh, &mesh->materials[i], added_textures, job);
    quarry_free(added_textures);
    return ok ? first : -1;
}
