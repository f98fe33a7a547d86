#include "formats/obj/mtl_extensions.h"

#include "formats/common/text_reader.h"

#include <stdio.h>

enum {
    LONGEST_KEY = 64
};

#define SPECULAR "KHR_materials_specular"
#define SHEEN "KHR_materials_sheen"
#define CLEARCOAT "KHR_materials_clearcoat"

/* As Blender converts them. Exporters write an Ni of 1 for "none", which would end all gloss. */
const quarry_mtl_extension quarry_mtl_extensions[QUARRY_MTL_EXTENSION_COUNT] = {
    {"Ks", SPECULAR, "specularColorFactor", 3, .scale = 2, .usual = 1, .most = 2},
    {"Ni", "KHR_materials_ior", "ior", 1, .scale = 1, .usual = 1.5, .least = 1.01, .most = 10},
    {"Pc", CLEARCOAT, "clearcoatFactor", 1, .scale = 1, .most = 1},
    {"Pcr", CLEARCOAT, "clearcoatRoughnessFactor", 1, .scale = 1, .most = 1},
    {"Ps", SHEEN, "sheenColorFactor", 3, .scale = 1, .most = 1},
    {"Tf", QUARRY_TRANSMISSION, "transmissionFactor", 3, .scale = 1},
    {"aniso", QUARRY_ANISOTROPY, "anisotropyStrength", 1, .scale = 1},
    {"anisor", QUARRY_ANISOTROPY, "anisotropyRotation", 1, .scale = 2 * M_PI},
    {"map_Ks", SPECULAR, "specularColorTexture", .factor = "specularColorFactor"},
    {"map_Ps", SHEEN, "sheenColorTexture", .factor = "sheenColorFactor"},
    {"map_Pc", CLEARCOAT, "clearcoatTexture", .factor = "clearcoatFactor", .channel = 1},
    {"map_Pcr", CLEARCOAT, "clearcoatRoughnessTexture", .factor = "clearcoatRoughnessFactor",
     .channel = 2},
    {"map_Tf", QUARRY_TRANSMISSION, "transmissionTexture", .factor = "transmissionFactor",
     .channel = 1},
};

static const quarry_mtl_extension *find_extension(quarry_span key) {
    for (size_t i = 0; i < QUARRY_MTL_EXTENSION_COUNT; i++) {
        if (quarry_word_is(key, quarry_mtl_extensions[i].key))
            return &quarry_mtl_extensions[i];
    }
    return NULL;
}

static bool put_member(json_t **remainder, const char *extension, const char *member, json_t *value,
                       quarry_job *job) {
    return quarry_json_merge(
        remainder, json_pack("{s:{s:{s:o}}}", "extensions", extension, member, value), job);
}

static bool put_extension(json_t **remainder, const quarry_mtl_extension *row, json_t *value,
                          quarry_job *job) {
    return put_member(remainder, row->extension, row->member, value, job);
}

static bool is_plain_word(quarry_span key) {
    bool is_plain = key.size < LONGEST_KEY;
    for (size_t i = 0; i < key.size; i++)
        is_plain &= (key.data[i] >= 'A' && key.data[i] <= 'z') ||
                    (i > 0 && key.data[i] >= '0' && key.data[i] <= '9');
    return is_plain;
}

/* A key that is not a plain word is no MTL's. One that names several maps, as "refl" does the sides
 * of a cube, is numbered after a blank. */
static bool put_own(json_t **remainder, quarry_span key, json_t *value, quarry_job *job) {
    if (!is_plain_word(key)) {
        if (json_is_object(value))
            quarry_warn(job, "going on without a map whose key in the MTL is not a plain word");
        json_decref(value);
        return true;
    }
    const json_t *own = json_object_get(*remainder, QUARRY_MTL_TAG);
    char name[2 * LONGEST_KEY];
    snprintf(name, sizeof name, "%.*s", (int)key.size, (const char *)key.data);
    const json_t *known = json_object_get(own, name);
    if (json_is_object(known) && !json_equal(known, value))
        snprintf(name + key.size, sizeof name - key.size, " %zu", json_object_size(own));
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
    if (!row || row->most == 0 || fmin(x, fmin(y, z)) * row->scale < row->least ||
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
    /* A map takes the place of its factor, but a sheen's keeps its tint. */
    json_t *extension = json_object_get(json_object_get(*remainder, "extensions"), row->extension);
    bool is_sheen = strcmp(row->extension, SHEEN) == 0;
    if (!is_sheen)
        json_object_del(extension, row->factor);
    json_t *factor = row->channel ? json_real(1) : json_pack("[fff]", 1.0, 1.0, 1.0);
    bool needs_factor = row->channel || (is_sheen && !json_object_get(extension, row->factor));
    json_object_del(reference, "scale");
    bool ok = put_extension(remainder, row, reference, job) &&
              (!needs_factor ||
               put_member(remainder, row->extension, row->factor, json_incref(factor), job));
    json_decref(factor);
    return ok;
}

static double number_of(const json_t *own, const char *key, size_t place) {
    return json_number_value(json_array_get(json_object_get(own, key), place));
}

/* Maya and 3ds Max give opaque materials a Tf too, mostly of 1. It means glass with an illumination
 * model of glass, and among the keys that Blender writes for its own material. */
static double transmission_of(const json_t *own) {
    double model = number_of(own, "illum", 0);
    bool is_glass =
        model == 6 || model == 7 || model == QUARRY_MTL_GLASS || json_object_get(own, "Pcr");
    double most =
        fmax(number_of(own, "Tf", 0), fmax(number_of(own, "Tf", 1), number_of(own, "Tf", 2)));
    return is_glass ? fmin(most, 1) : 0;
}

/* Whether glTF has the number in an extension, or needs no word of it. */
static bool is_said(const json_t *remainder, const char *key, const json_t *value) {
    const quarry_mtl_extension *row = find_extension(quarry_span_of_text(key));
    if (!row)
        return false;
    const json_t *extension =
        json_object_get(json_object_get(remainder, "extensions"), row->extension);
    const json_t *first = json_array_get(value, 0);
    bool is_grey = json_array_size(value) == 1 || (json_equal(first, json_array_get(value, 1)) &&
                                                   json_equal(first, json_array_get(value, 2)));
    return json_object_get(extension, row->member)
               ? is_grey || strcmp(key, "Tf") != 0
               : is_grey && json_number_value(first) * row->scale == row->usual;
}

bool quarry_mtl_settle_numbers(json_t **remainder, bool has_frames, quarry_job *job) {
    json_t *own = json_object_get(*remainder, QUARRY_MTL_TAG), *value;
    double transmission = transmission_of(own), strength = fmin(number_of(own, "aniso", 0), 1);
    bool is_mapped =
        json_object_get(json_object_get(*remainder, "extensions"), QUARRY_TRANSMISSION);
    bool ok = (transmission <= 0 || is_mapped ||
               put_member(remainder, QUARRY_TRANSMISSION, "transmissionFactor",
                          json_real(transmission), job)) &&
              (strength <= 0 || !has_frames ||
               (put_member(remainder, QUARRY_ANISOTROPY, "anisotropyStrength", json_real(strength),
                           job) &&
                put_member(remainder, QUARRY_ANISOTROPY, "anisotropyRotation",
                           json_real(2 * M_PI * fmod(number_of(own, "anisor", 0), 1)), job)));
    const char *key;
    json_object_foreach(own, key, value) {
        if (ok && json_is_array(value) && !is_said(*remainder, key, value))
            ok = quarry_json_merge(
                remainder, json_pack("{s:{s:{s:O}}}", "extras", QUARRY_MTL_EXTRAS, key, value),
                job);
    }
    return ok;
}
