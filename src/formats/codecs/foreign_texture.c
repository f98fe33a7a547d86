#include "formats/codecs/foreign_texture.h"

#include "formats/codecs/exif.h"
#include "formats/codecs/image_file.h"
#include "geometry/mesh/annex.h"

enum {
    TIFF_HEADER_SIZE = 8,
    STRIP_OFFSETS = 273,
    STRIP_SIZES = 279,
    TILE_OFFSETS = 324,
    TILE_SIZES = 325,
    EXR_HEADER_SIZE = 8,
    EXR_MULTIPART = 0x10, /* in its sixth byte */
    EXR_PREVIEW_HEADER_SIZE = 8,
    KTX_BYTE_ORDER_AT = 12,
    KTX2_PAIRS_AT = 56,
    KTX_PAIRS_SIZE_AT = 60,
    KTX_HEADER_SIZE = 64,
};

/* The tags of layout, coding, rotation and colour. */
static bool shapes_pixels(uint32_t tag) {
    static const uint16_t ranges[][2] = {{254, 266}, {273, 284},    {290, 296}, {301, 301},
                                         {317, 325}, {332, 332},    {338, 342}, {347, 347},
                                         {529, 532}, {34675, 34675}};
    bool found = false;
    for (size_t i = 0; i < QUARRY_COUNT(ranges); i++)
        found |= tag >= ranges[i][0] && tag <= ranges[i][1];
    return found;
}

typedef struct {
    uint64_t at, count;
    int size;
} tiff_values;

static tiff_values values_of(quarry_span file, uint64_t entry) {
    static const uint8_t sizes[] = {0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8};
    uint32_t type = quarry_tiff_number(file, entry + 2, 2);
    tiff_values values = {entry + 8, quarry_tiff_number(file, entry + 4, 4),
                          type < QUARRY_COUNT(sizes) ? sizes[type] : 0};
    if (values.count * values.size > 4)
        values.at = quarry_tiff_number(file, values.at, 4);
    return values;
}

typedef struct {
    quarry_span file;
    uint8_t *copy;
    uint64_t allowance; /* pieces that overlap could otherwise take any time */
} tiff_copier;

static bool keep(tiff_copier *self, uint64_t at, uint64_t size) {
    if (at + size > self->file.size || size >= self->allowance)
        return false;
    self->allowance -= size + 1;
    memcpy(self->copy + at, self->file.data + at, (size_t)size);
    return true;
}

/* Copies what the first picture needs to the same places of a zeroed file. */
static bool copy_tiff(uint8_t *copy, quarry_span file) {
    tiff_copier self = {file, copy, 2 * (uint64_t)file.size};
    uint64_t directory = quarry_tiff_number(file, 4, 4);
    uint32_t count = quarry_tiff_number(file, directory, 2), kept = 0;
    bool ok = keep(&self, 0, TIFF_HEADER_SIZE) &&
              directory + 2 + count * QUARRY_TIFF_ENTRY_SIZE <= file.size;
    tiff_values offsets = {0}, sizes = {0};
    for (uint32_t i = 0; ok && i < count; i++) {
        size_t entry = (size_t)directory + 2 + i * QUARRY_TIFF_ENTRY_SIZE;
        uint32_t tag = quarry_tiff_number(file, entry, 2);
        if (!shapes_pixels(tag))
            continue;
        tiff_values values = values_of(file, entry);
        offsets = tag == STRIP_OFFSETS || tag == TILE_OFFSETS ? values : offsets;
        sizes = tag == STRIP_SIZES || tag == TILE_SIZES ? values : sizes;
        ok = values.at == entry + 8 || keep(&self, values.at, values.count * values.size);
        memcpy(copy + directory + 2 + kept++ * QUARRY_TIFF_ENTRY_SIZE, file.data + entry,
               QUARRY_TIFF_ENTRY_SIZE);
    }
    for (uint64_t i = 0; ok && i < offsets.count; i++)
        ok = keep(&self, quarry_tiff_number(file, offsets.at + i * offsets.size, offsets.size),
                  quarry_tiff_number(file, sizes.at + i * sizes.size, sizes.size));
    if (ok)
        copy[directory + (file.data[0] == 'M')] = (uint8_t)kept;
    return ok && kept <= UINT8_MAX && offsets.count > 0 && sizes.count == offsets.count;
}

/* Those of layout, coding and colour. */
static bool is_needed_in_exr(const char *name) {
    static const char *const names[] = {"channels",
                                        "compression",
                                        "dataWindow",
                                        "displayWindow",
                                        "lineOrder",
                                        "pixelAspectRatio",
                                        "screenWindowCenter",
                                        "screenWindowWidth",
                                        "tiles",
                                        "name",
                                        "type",
                                        "version",
                                        "chunkCount",
                                        "maxSamplesPerPixel",
                                        "view",
                                        "multiView",
                                        "chromaticities",
                                        "whiteLuminance",
                                        "adoptedNeutral",
                                        "acesImageContainerFlag",
                                        "envmap",
                                        "wrapmodes",
                                        "dwaCompressionLevel"};
    bool found = false;
    for (size_t i = 0; i < QUARRY_COUNT(names); i++)
        found |= strcmp(name, names[i]) == 0;
    return found;
}

/* Leaves a valid value of the same size, since the file states where its pixels lie. */
static void blank_exr_value(uint8_t *value, uint32_t size, const char *type) {
    if (strcmp(type, "string") == 0) {
        memset(value, ' ', size);
    } else if (strcmp(type, "stringvector") == 0 && size >= sizeof size) {
        memset(value, ' ', size);
        memcpy(value, &(uint32_t){size - (uint32_t)sizeof size}, sizeof size);
    } else if (strcmp(type, "preview") == 0 && size >= EXR_PREVIEW_HEADER_SIZE) {
        memset(value + EXR_PREVIEW_HEADER_SIZE, 0, size - EXR_PREVIEW_HEADER_SIZE);
    } else if (strcmp(type, "keycode") != 0) { /* of which zeros are no valid one */
        memset(value, 0, size);
    }
}

/* `file` is followed by a zero byte. */
static bool blank_exr(uint8_t *file, size_t size) {
    for (size_t at = EXR_HEADER_SIZE; at < size;) {
        const char *name = (const char *)file + at;
        at += strlen(name) + 1;
        if (at >= size)
            return false;
        if (!name[0] && !(file[5] & EXR_MULTIPART && file[at]))
            return true;
        if (!name[0])
            continue;
        const char *type = (const char *)file + at;
        at += strlen(type) + 1 + sizeof(uint32_t);
        if (at > size)
            return false;
        uint32_t length;
        memcpy(&length, file + at - sizeof length, sizeof length);
        if (length > size - at)
            return false;
        if (!is_needed_in_exr(name))
            blank_exr_value(file + at, length, type);
        at += length;
    }
    return false;
}

static uint32_t ktx_number(const uint8_t *at, bool is_reversed) {
    uint32_t value;
    memcpy(&value, at, sizeof value);
    return is_reversed ? __builtin_bswap32(value) : value;
}

void quarry_blank_ktx(quarry_bytes *picture) {
    uint8_t *file = picture->data;
    if (picture->size < KTX_HEADER_SIZE ||
        !quarry_span_starts_with(quarry_span_of(picture), "\xabKTX "))
        return;
    bool is_first = file[5] == '1', is_reversed = is_first && file[KTX_BYTE_ORDER_AT] == 4;
    uint64_t at = is_first ? KTX_HEADER_SIZE : ktx_number(file + KTX2_PAIRS_AT, false);
    uint64_t end = at + ktx_number(file + KTX_PAIRS_SIZE_AT, is_reversed);
    while (end <= picture->size && at + sizeof(uint32_t) <= end) {
        uint32_t size = ktx_number(file + at, is_reversed);
        at += sizeof size;
        if (size > end - at)
            return;
        char *key = (char *)file + at;
        size_t length = strnlen(key, size);
        /* The format's own keys say how to read the pixels, except for its writer's command. */
        if (length + 1 < size &&
            (strncmp(key, "KTX", strlen("KTX")) != 0 || strcmp(key, "KTXwriterScParams") == 0)) {
            memset(key + length + 1, ' ', size - length - 1);
            key[size - 1] = '\0';
        }
        at += ((uint64_t)size + 3) & ~(uint64_t)3;
    }
}

bool quarry_copy_foreign_texture(quarry_bytes *encoded, const quarry_texture *texture,
                                 quarry_job *job) {
    quarry_span file = quarry_span_of(&texture->encoded);
    const char *extension = quarry_picture_extension(&texture->encoded);
    *encoded = (quarry_bytes){0};
    uint8_t *copy = quarry_bytes_extend(encoded, file.size, job);
    if (!copy)
        return false;
    bool is_tiff = extension && strcmp(extension, ".tif") == 0;
    if (!is_tiff)
        memcpy(copy, file.data, file.size);
    quarry_blank_ktx(encoded);
    if (is_tiff ? copy_tiff(copy, file)
                : extension && (strcmp(extension, ".exr") != 0 || blank_exr(copy, file.size)))
        return true;
    quarry_bytes_free(encoded);
    return quarry_check_not_foreign_texture(texture, job);
}

void quarry_drop_foreign_textures(quarry_mesh *mesh) {
    for (size_t i = 0; i < mesh->material_count * QUARRY_MAP_COUNT; i++) {
        uint32_t *map = &mesh->materials[i / QUARRY_MAP_COUNT].maps[i % QUARRY_MAP_COUNT];
        if (*map != QUARRY_NO_INDEX && quarry_is_foreign_picture(&mesh->textures[*map].encoded))
            *map = QUARRY_NO_INDEX;
    }
    for (size_t i = 0; i < mesh->texture_count; i++) {
        if (quarry_is_foreign_picture(&mesh->textures[i].encoded))
            quarry_bytes_free(&mesh->textures[i].encoded);
    }
    for (size_t i = 0; mesh->annex && i < mesh->annex->texture_count; i++) {
        if (quarry_is_foreign_picture(&mesh->annex->textures[i].encoded)) {
            quarry_free(mesh->annex->remainders);
            mesh->annex->remainders = NULL;
        }
    }
}
