#include "formats/codecs/portable_texture.h"

#include "formats/codecs/codec.h"
#include "formats/codecs/foreign_texture.h"
#include "formats/codecs/metadata.h"

enum {
    FINEST_QUALITY = 92,
    COARSEST_QUALITY = 71,
    QUALITY_STEP = 7,
    /* In a file this small, headers outweigh the pixels. */
    SMALL_FILE_BYTES = 16 << 10,
};

/* JPEG needs about this many times WebP's bytes to add no loss that shows. More would go on
 * copying WebP's own artefacts. */
static const double FAIR_GROWTH = 2.5;

bool quarry_is_lossy(const quarry_bytes *encoded) {
    quarry_image_format format = quarry_image_format_of(encoded->data, encoded->size);
    return format == QUARRY_IMAGE_JPEG ||
           (format == QUARRY_IMAGE_WEBP && quarry_webp_is_lossy(encoded->data, encoded->size));
}

bool quarry_is_fair_growth(size_t size, size_t lossy_size) {
    return size <= SMALL_FILE_BYTES || (double)size <= FAIR_GROWTH * (double)lossy_size;
}

bool quarry_encode_derived_map(quarry_bytes *encoded, const quarry_image *image, size_t lossy_size,
                               bool shows_alpha, quarry_job *job) {
    if (lossy_size == 0 || (shows_alpha && !quarry_image_is_opaque(image)))
        return quarry_image_encode(encoded, image, QUARRY_IMAGE_PNG, QUARRY_LOSSLESS, job);
    for (int quality = FINEST_QUALITY;; quality -= QUALITY_STEP) {
        if (!quarry_image_encode(encoded, image, QUARRY_IMAGE_JPEG, quality, job))
            return false;
        if (quality <= COARSEST_QUALITY || quarry_is_fair_growth(encoded->size, lossy_size))
            return true;
        quarry_bytes_free(encoded);
    }
}

bool quarry_texture_portable_copy(quarry_bytes *encoded, const quarry_texture *texture,
                                  bool shows_alpha, quarry_job *job) {
    *encoded = (quarry_bytes){0};
    const quarry_bytes *source = &texture->encoded;
    quarry_image_format format = quarry_image_format_of(source->data, source->size);
    quarry_texture decoded = *texture;
    bool ok;
    if (format == QUARRY_IMAGE_PNG || format == QUARRY_IMAGE_JPEG)
        ok = quarry_bytes_append(encoded, source->data, source->size, job) &&
             quarry_strip_metadata(encoded, job);
    else if (quarry_is_lossy(source))
        ok = quarry_texture_decode(&decoded, job) &&
             quarry_encode_derived_map(encoded, &decoded.image, source->size, shows_alpha, job);
    else
        ok = quarry_texture_decode(&decoded, job) &&
             quarry_image_encode(encoded, &decoded.image, QUARRY_IMAGE_PNG, QUARRY_LOSSLESS, job);
    if (decoded.image.pixels != texture->image.pixels)
        quarry_image_free(&decoded.image);
    if (!ok)
        quarry_bytes_free(encoded);
    return ok;
}

bool quarry_texture_file_copy(quarry_bytes *encoded, const quarry_texture *texture,
                              bool shows_alpha, quarry_job *job) {
    return quarry_is_foreign_picture(&texture->encoded)
               ? quarry_copy_foreign_texture(encoded, texture, job)
               : quarry_texture_portable_copy(encoded, texture, shows_alpha, job);
}

bool quarry_shows_alpha(const quarry_mesh *mesh, uint32_t texture) {
    for (size_t i = 0; i < mesh->material_count; i++) {
        const quarry_material *material = &mesh->materials[i];
        if (material->maps[QUARRY_MAP_COLOR] == texture &&
            material->alpha_mode != QUARRY_ALPHA_OPAQUE)
            return true;
    }
    return false;
}

size_t quarry_lossy_color_size(const quarry_mesh *mesh) {
    size_t largest = 0;
    for (size_t i = 0; i < mesh->material_count; i++) {
        uint32_t texture = mesh->materials[i].maps[QUARRY_MAP_COLOR];
        if (texture == QUARRY_NO_INDEX)
            continue;
        const quarry_bytes *encoded = &mesh->textures[texture].encoded;
        if (!quarry_is_lossy(encoded))
            return 0;
        largest = encoded->size > largest ? encoded->size : largest;
    }
    return largest;
}

bool quarry_encode_baked_maps(quarry_mesh *mesh, size_t lossy_size, quarry_job *job) {
    bool ok = true;
    for (uint32_t i = 0; ok && lossy_size > 0 && i < mesh->texture_count; i++) {
        quarry_texture *texture = &mesh->textures[i];
        if (texture->encoded.size == 0)
            ok = quarry_encode_derived_map(&texture->encoded, &texture->image, lossy_size,
                                           quarry_shows_alpha(mesh, i), job);
    }
    return ok;
}

const char *quarry_map_name(quarry_map map) {
    static const char *const names[QUARRY_MAP_COUNT] = {"color", "metal_rough", "normal",
                                                        "occlusion", "emissive"};
    return names[map];
}
