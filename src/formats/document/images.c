#include "formats/document/images.h"

#include "formats/codecs/foreign_texture.h"
#include "formats/codecs/image_file.h"
#include "formats/codecs/metadata.h"
#include "formats/codecs/portable_texture.h"
#include "formats/common/linked_file.h"
#include "formats/gltf/json_walk.h"
#include "formats/gltf/private.h"

#define WEBP "EXT_texture_webp"

static json_t *item_of(const quarry_document *document, const char *list, const json_t *index) {
    return json_array_get(json_object_get(document->glb.root, list),
                          quarry_gltf_size(index, SIZE_MAX));
}

typedef struct {
    const quarry_document *document;
    bool is_opaque;    /* of the material that is being walked */
    bool *shows_alpha; /* for each image */
} alpha_search;

static bool mark_source(void *user, json_t *object, const char *key, json_t *value) {
    (void)object;
    alpha_search *search = user;
    if (strcmp(key, "source") == 0 && item_of(search->document, "images", value))
        search->shows_alpha[quarry_gltf_size(value, 0)] = true;
    return true;
}

/* Extensions keep values such as specular strength in alpha, so only core maps are ruled out. */
static bool mark_alpha(void *user, json_t *object, const char *key, json_t *value) {
    (void)object;
    alpha_search *search = user;
    bool matters = quarry_is_texture_info(key, value);
    for (int map = 0; map < QUARRY_MAP_COUNT; map++) {
        if (strcmp(key, quarry_gltf_map_slots[map].key) == 0)
            matters &= map == QUARRY_MAP_COLOR && !search->is_opaque;
    }
    return !matters ||
           quarry_json_walk(item_of(search->document, "textures", json_object_get(value, "index")),
                            mark_source, search);
}

static bool make_portable(quarry_bytes *encoded, bool shows_alpha, quarry_job *job) {
    quarry_bytes portable;
    if (!quarry_texture_portable_copy(&portable, &(quarry_texture){.encoded = *encoded},
                                      shows_alpha, job))
        return false;
    if (quarry_image_format_of(portable.data, portable.size) == QUARRY_IMAGE_PNG &&
        quarry_is_lossy(encoded) && !quarry_is_fair_growth(portable.size, encoded->size)) {
        quarry_note(job,
                    "a lossy texture with transparency stays WebP: as PNG it would be %zu "
                    "times as large",
                    portable.size / encoded->size);
        quarry_bytes_free(&portable);
        return quarry_strip_metadata(encoded, job);
    }
    quarry_bytes_free(encoded);
    *encoded = portable;
    return true;
}

bool quarry_check_image_format(const json_t *image, const quarry_bytes *encoded, quarry_job *job) {
    quarry_texture texture = {.encoded = *encoded};
    quarry_name_texture(&texture, quarry_gltf_image_name(image));
    return quarry_check_not_foreign_texture(&texture, job);
}

/* The others are alternatives, which an extension names. */
static bool is_main_image(const quarry_document *document, const json_t *image) {
    const json_t *textures = json_object_get(document->glb.root, "textures");
    for (size_t i = 0; i < json_array_size(textures); i++) {
        if (item_of(document, "images", json_object_get(json_array_get(textures, i), "source")) ==
            image)
            return true;
    }
    return false;
}

static bool embed(quarry_document *document, json_t *image, bool shows_alpha, quarry_job *job) {
    quarry_bytes encoded;
    if (!quarry_gltf_image(&document->source, json_object_get(image, QUARRY_SOURCE_TAG), &encoded,
                           job))
        return false;
    quarry_blank_ktx(&encoded);
    quarry_span file = quarry_span_of(&encoded);
    bool is_foreign = quarry_is_foreign_picture(&encoded),
         is_main = is_foreign && is_main_image(document, image);
    const char *type = quarry_span_starts_with(file, "\xabKTX 20")         ? "image/ktx2"
                       : quarry_span_starts_with(file, "DDS ") && !is_main ? "image/vnd-ms.dds"
                                                                           : NULL;
    bool ok = type != NULL;
    if (!type && is_main)
        quarry_check_image_format(image, &encoded, job);
    else if (!type && is_foreign)
        quarry_fail(job, QUARRY_UNSUPPORTED,
                    "it is an alternative in a format that Quarry can't read");
    else if (!type && (ok = make_portable(&encoded, shows_alpha, job)))
        type = quarry_image_media_type(quarry_image_format_of(encoded.data, encoded.size));
    int view = ok ? quarry_glb_add_view(&document->glb, encoded.data, encoded.size, job) : -1;
    quarry_bytes_free(&encoded);
    json_object_del(image, "uri");
    return view >= 0 && quarry_json_put(image, "bufferView", json_integer(view), job) &&
           quarry_json_put(image, "mimeType", json_string(type), job) &&
           json_object_del(image, QUARRY_SOURCE_TAG) == 0;
}

/* An image that still has its tag could not be read. */
static bool is_readable(const quarry_document *document, const json_t *index) {
    const json_t *image = item_of(document, "images", index);
    return image && !json_object_get(image, QUARRY_SOURCE_TAG);
}

/* Leaves a texture with one of PNG, JPEG and WebP, named where its format belongs. */
static bool settle_texture(quarry_document *document, json_t *texture, quarry_job *job) {
    json_t *extensions = json_object_get(texture, "extensions"), *extension;
    const char *name;
    void *next;
    json_object_foreach_safe(extensions, next, name, extension) {
        json_t *source = json_object_get(extension, "source");
        if (source && !is_readable(document, source))
            json_object_del(extensions, name);
    }
    json_t *source = json_object_get(texture, "source");
    if (!is_readable(document, source))
        source = json_object_get(json_object_get(extensions, WEBP), "source");
    json_int_t index = source ? json_integer_value(source) : -1;
    bool is_webp = strcmp(quarry_gltf_text_at(item_of(document, "images", source), "mimeType"),
                          "image/webp") == 0;
    json_object_del(texture, "source");
    json_object_del(extensions, WEBP);
    if (!is_webp)
        return index < 0 || quarry_json_put(texture, "source", json_integer(index), job);
    json_t *member = json_pack("{s:{s:{s:I}}}", "extensions", WEBP, "source", index);
    bool ok = json_object_update_recursive(texture, member) == 0 || quarry_fail_memory(job);
    json_decref(member);
    return ok && quarry_glb_declare(&document->glb, WEBP, true, job);
}

static bool drop_empty_map(void *user, json_t *object, const char *key, json_t *value) {
    const json_t *texture = item_of(user, "textures", json_object_get(value, "index"));
    if (quarry_is_texture_info(key, value) && !json_object_get(texture, "source") &&
        json_object_size(json_object_get(texture, "extensions")) == 0)
        json_object_del(object, key);
    return true;
}

static bool list_labels(void *list, json_t *object, const char *key, json_t *value) {
    (void)object;
    return (strcmp(key, QUARRY_FEATURES) != 0 && strcmp(key, "propertyTextures") != 0) ||
           json_array_append(list, value) == 0;
}

/* Labels use textures too. */
static bool prune_textures(json_t *root, quarry_job *job) {
    static const char key[] = "quarry users";
    json_t *users = json_pack("[O?]", json_object_get(root, "materials"));
    bool ok = (quarry_json_walk(root, list_labels, users) || quarry_fail_memory(job)) &&
              quarry_json_put(root, key, json_incref(users), job) &&
              quarry_prune_list(root, "textures", key, "index", NULL, job);
    json_object_del(root, key);
    json_decref(users);
    return ok;
}

static bool prune(quarry_document *document, quarry_job *job) {
    json_t *root = document->glb.root;
    return prune_textures(root, job) &&
           quarry_prune_list(root, "images", "textures", "source", NULL, job) &&
           quarry_prune_list(root, "samplers", "textures", "sampler", NULL, job);
}

static bool embed_all(quarry_document *document, bool *is_any_missing, quarry_job *job) {
    const json_t *images = json_object_get(document->glb.root, "images");
    const json_t *materials = json_object_get(document->glb.root, "materials");
    alpha_search search = {.document = document};
    search.shows_alpha = quarry_alloc(json_array_size(images), sizeof(bool), job);
    bool ok = search.shows_alpha != NULL;
    for (size_t i = 0; ok && i < json_array_size(materials); i++) {
        const char *mode = quarry_gltf_text_at(json_array_get(materials, i), "alphaMode");
        search.is_opaque = !mode[0] || strcmp(mode, "OPAQUE") == 0;
        quarry_json_walk(json_array_get(materials, i), mark_alpha, &search);
    }
    for (size_t i = 0; ok && i < json_array_size(images); i++) {
        json_t *image = json_array_get(images, i);
        if (!json_object_get(image, QUARRY_SOURCE_TAG) ||
            embed(document, image, search.shows_alpha[i], job))
            continue;
        *is_any_missing = true;
        ok = quarry_go_on_without("a texture", job);
    }
    quarry_free(search.shows_alpha);
    return ok;
}

/* A WebP beside a PNG or JPEG of the same picture is not worth converting. */
static bool drop_webp_alternatives(quarry_document *document) {
    const json_t *textures = json_object_get(document->glb.root, "textures");
    bool has_dropped = false;
    for (size_t i = 0; i < json_array_size(textures); i++) {
        json_t *texture = json_array_get(textures, i);
        if (json_object_get(texture, "source"))
            has_dropped |= json_object_del(json_object_get(texture, "extensions"), WEBP) == 0;
    }
    return has_dropped;
}

bool quarry_copy_images(quarry_document *document, quarry_job *job) {
    bool has_leftovers = drop_webp_alternatives(document) || document->has_leftovers;
    bool is_any_missing = false;
    bool ok = (!has_leftovers || prune(document, job)) && embed_all(document, &is_any_missing, job);
    const json_t *textures = json_object_get(document->glb.root, "textures");
    for (size_t i = 0; ok && i < json_array_size(textures); i++)
        ok = settle_texture(document, json_array_get(textures, i), job);
    if (!ok || !is_any_missing)
        return ok;
    quarry_json_walk(json_object_get(document->glb.root, "materials"), drop_empty_map, document);
    return prune(document, job);
}
