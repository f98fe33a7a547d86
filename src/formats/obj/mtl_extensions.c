#include "formats/obj/mtl_extensions.h"

#include "formats/common/text_reader.h"

#define SPECULAR "KHR_materials_specular"
#define CLEARCOAT "KHR_materials_clearcoat"

/* As Blender converts them. Exporters write an Ni of 1 for "none", which would end all gloss. */
const quarry_mtl_extension quarry_mtl_extensions[QUARRY_MTL_EXTENSION_COUNT] = {
    {"Ks", SPECULAR, "specularColorFactor", 3, .scale = 2, .usual = 1, .most = 2},
    {"Ni", "KHR_materials_ior", "ior", 1, .scale = 1, .usual = 1.5, .least = 1.01, .most = 10},
    {"Pc", CLEARCOAT, "clearcoatFactor", 1, .scale = 1, .most = 1},
    {"Pcr", CLEARCOAT, "clearcoatRoughnessFactor", 1, .scale = 1, .most = 1},
    {"map_Ks", SPECULAR, "specularColorTexture", .components = 0},
};

static const quarry_mtl_extension *find_extension(quarry_span key) {
    for (size_t i = 0; i < QUARRY_MTL_EXTENSION_COUNT; i++) {
        if (quarry_word_is(key, quarry_mtl_extensions[i].key))
            return &quarry_mtl_extensions[i];
    }
    return NULL;
}

static bool put_extension(json_t **remainder, const quarry_mtl_extension *row, json_t *value,
                          quarry_job *job) {
    return quarry_json_merge(
        remainder, json_pack("{s:{s:{s:o}}}", "extensions", row->extension, row->member, value),
        job);
}

/* A key that is not a plain word is no MTL's. */
static bool put_own(json_t **remainder, quarry_span key, json_t *value, quarry_job *job) {
    char name[32] = "";
    memcpy(name, key.data, quarry_min((int)key.size, (int)sizeof name - 1));
    for (size_t i = 0; i < key.size; i++) {
        if (i + 1 == sizeof name || name[i] < 'A' || name[i] > 'z') {
            json_decref(value);
            return true;
        }
    }
    return quarry_json_merge(remainder, json_pack("{s:{s:o}}", QUARRY_MTL_TAG, name, value), job);
}

bool quarry_mtl_keep_numbers(json_t **remainder, quarry_span key, const double *numbers, int count,
                             quarry_job *job) {
    double x = numbers[0], y = numbers[count == 3], z = numbers[count == 3 ? 2 : 0];
    if (!isfinite(x + y + z))
        return true;
    if (!put_own(remainder, key, json_pack(count == 3 ? "[fff]" : "[f]", x, y, z), job))
        return false;
    const quarry_mtl_extension *row = find_extension(key);
    if (!row || fmin(x, fmin(y, z)) * row->scale < row->least ||
        fmax(x, fmax(y, z)) * row->scale > row->most ||
        (x * row->scale == row->usual && y == x && z == x))
        return true;
    /* Blender gives every material a coat's roughness. */
    const json_t *others =
        json_object_get(json_object_get(*remainder, "extensions"), row->extension);
    if (quarry_word_is(key, "Pcr") && !others)
        return true;
    return put_extension(remainder, row,
                         row->components == 1
                             ? json_real(x * row->scale)
                             : json_pack("[fff]", x * row->scale, y * row->scale, z * row->scale),
                         job);
}

bool quarry_mtl_keep_map(json_t **remainder, quarry_span key, json_t *reference, quarry_job *job) {
    const quarry_mtl_extension *row = find_extension(key);
    if (!row)
        return put_own(remainder, key, reference, job);
    /* A map takes the place of its factor. */
    json_object_del(json_object_get(json_object_get(*remainder, "extensions"), SPECULAR),
                    "specularColorFactor");
    json_object_del(reference, "scale");
    json_object_del(reference, QUARRY_MTL_TAG);
    return put_extension(remainder, row, reference, job);
}
