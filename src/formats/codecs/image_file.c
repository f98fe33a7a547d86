#include "formats/codecs/image_file.h"

#include "base/text.h"
#include "formats/codecs/codec.h"
#include "formats/common/bad_file.h"
#include "formats/common/limits.h"
#include "system/file.h"

#include <stdio.h>
#include <string.h>

enum {
    FINE_JPEG_QUALITY = 92
};

typedef struct {
    const char *name;
    size_t offset, size;
    const char *bytes;
    quarry_image_format format;
    const char *extension;
} signature;

static const signature signatures[] = {
    {"PNG", 0, 8, "\x89PNG\r\n\x1a\n", QUARRY_IMAGE_PNG, ".png"},
    {"JPEG", 0, 3, "\xff\xd8\xff", QUARRY_IMAGE_JPEG, ".jpg"},
    {"WebP", 8, 4, "WEBP", QUARRY_IMAGE_WEBP, ".webp"},
    /* These can be carried as they are, since any metadata can be taken out. */
    {"TIFF", 0, 4, "II*\0", .extension = ".tif"},
    {"TIFF", 0, 4, "MM\0*", .extension = ".tif"},
    {"OpenEXR", 0, 4, "v/1\x01", .extension = ".exr"},
    {"KTX", 1, 5, "KTX 1", .extension = ".ktx"},
    {"KTX", 1, 5, "KTX 2", .extension = ".ktx2"},
    {"DDS", 0, 4, "DDS ", .extension = ".dds"},
    /* These are known only so that they can be named. */
    {"HEIC", 4, .size = 6, "ftyphe"},
    {"HEIC", 4, .size = 8, "ftypmif1"},
    {"AVIF", 4, .size = 7, "ftypavi"},
    {"JPEG XL", 0, .size = 2, "\xff\x0a"},
    {"JPEG XL", 4, .size = 4, "JXL "},
    {"GIF", 0, .size = 4, "GIF8"},
    {"Photoshop", 0, .size = 4, "8BPS"},
    {"PDF", 0, .size = 4, "%PDF"},
};

static const signature *find_signature(const uint8_t *data, size_t size) {
    for (size_t i = 0; i < QUARRY_COUNT(signatures); i++) {
        const signature *known = &signatures[i];
        if (size >= known->offset + known->size &&
            memcmp(data + known->offset, known->bytes, known->size) == 0)
            return known;
    }
    static const signature bitmap = {.format = QUARRY_IMAGE_BITMAP},
                           packed = {.name = "compressed BMP"};
    if (quarry_is_bitmap(data, size))
        return &bitmap;
    return quarry_span_starts_with((quarry_span){data, size}, "BM") ? &packed : NULL;
}

quarry_image_format quarry_image_format_of(const void *data, size_t size) {
    const signature *known = find_signature(data, size);
    return known ? known->format : QUARRY_IMAGE_UNKNOWN;
}

quarry_image_format quarry_image_format_named(const char *path) {
    if (quarry_ends_with(path, ".png"))
        return QUARRY_IMAGE_PNG;
    if (quarry_ends_with(path, ".jpg") || quarry_ends_with(path, ".jpeg"))
        return QUARRY_IMAGE_JPEG;
    return quarry_ends_with(path, ".webp") ? QUARRY_IMAGE_WEBP : QUARRY_IMAGE_UNKNOWN;
}

const char *quarry_image_media_type(quarry_image_format format) {
    static const char *const types[] = {NULL, "image/png", "image/jpeg", "image/webp", NULL};
    return types[format];
}

bool quarry_is_readable_picture_name(const char *path) {
    return quarry_image_format_named(path) != QUARRY_IMAGE_UNKNOWN ||
           quarry_ends_with(path, ".tga") || quarry_ends_with(path, ".bmp");
}

const char *quarry_picture_extension(const quarry_bytes *encoded) {
    const signature *known = find_signature(encoded->data, encoded->size);
    return known ? known->extension : NULL;
}

/* An empty file, or a page that stands in for the picture, is as good as missing. */
bool quarry_is_foreign_picture(const quarry_bytes *encoded) {
    quarry_job aside = quarry_default_job();
    return encoded->size > 0 &&
           quarry_image_format_of(encoded->data, encoded->size) == QUARRY_IMAGE_UNKNOWN &&
           quarry_check_not_stand_in(quarry_span_of(encoded), &aside);
}

bool quarry_check_not_foreign_texture(const quarry_texture *texture, quarry_job *job) {
    if (!quarry_is_foreign_picture(&texture->encoded))
        return true;
    const signature *known = find_signature(texture->encoded.data, texture->encoded.size);
    return quarry_fail(job, QUARRY_BAD_IMAGE,
                       "%s is a texture that can't be read (%s); convert it to PNG and use that "
                       "in the model, or take it out to go on without it",
                       texture->name, known ? known->name : "of an unknown format");
}

void quarry_name_texture(quarry_texture *texture, quarry_span path) {
    size_t start = path.size;
    while (start > 0 && path.data[start - 1] != '/' && path.data[start - 1] != '\\')
        start--;
    snprintf(texture->name, sizeof texture->name, "%.*s", (int)(path.size - start),
             (const char *)path.data + start);
}

static bool decode_samples(quarry_decoded *decoded, const uint8_t *data, size_t size,
                           quarry_job *job) {
    const signature *known = find_signature(data, size);
    if (!known)
        return quarry_check_not_stand_in((quarry_span){data, size}, job) &&
               quarry_fail(job, QUARRY_BAD_FILE, "%s: give a PNG, JPEG or WebP picture",
                           size == 0 ? "the file is empty" : "this is not a picture");
    switch (known->format) {
    case QUARRY_IMAGE_PNG:
        return quarry_png_decode(decoded, data, size, job);
    case QUARRY_IMAGE_JPEG:
        return quarry_jpeg_decode(decoded, data, size, job);
    case QUARRY_IMAGE_WEBP:
        return quarry_webp_decode(decoded, data, size, job);
    case QUARRY_IMAGE_BITMAP:
        return quarry_bitmap_decode(decoded, data, size, job);
    default:
        return quarry_fail(job, QUARRY_UNSUPPORTED,
                           "%s pictures can't be read: export it as PNG, JPEG or WebP",
                           known->name);
    }
}

/* The upright picture's pixel (x, y) is stored at start + x * across + y * down. */
typedef struct {
    int width, height;
    ptrdiff_t start, across, down;
} upright_view;

static upright_view view_upright(const quarry_decoded *decoded) {
    static const struct {
        bool from_right, from_bottom, transposed;
    } orientations[9] = {
        [2] = {true, false, false}, [3] = {true, true, false}, [4] = {false, true, false},
        [5] = {false, false, true}, [6] = {false, true, true}, [7] = {true, true, true},
        [8] = {true, false, true},
    };
    ptrdiff_t start = 0, column_step = 1, row_step = decoded->width;
    if (orientations[decoded->orientation].from_right) {
        start += decoded->width - 1;
        column_step = -column_step;
    }
    if (orientations[decoded->orientation].from_bottom) {
        start += (decoded->height - 1) * row_step;
        row_step = -row_step;
    }
    if (orientations[decoded->orientation].transposed)
        return (upright_view){decoded->height, decoded->width, start, row_step, column_step};
    return (upright_view){decoded->width, decoded->height, start, column_step, row_step};
}

static bool take_image(quarry_image *image, quarry_decoded *decoded, quarry_job *job) {
    if (decoded->orientation <= 1) {
        *image = (quarry_image){decoded->width, decoded->height, decoded->samples};
        decoded->samples = NULL;
        return true;
    }
    upright_view view = view_upright(decoded);
    if (!quarry_image_create(image, view.width, view.height, job))
        return false;
    const quarry_rgba *stored = decoded->samples;
    quarry_rgba *out = image->pixels;
    for (int y = 0; y < view.height; y++) {
        for (int x = 0; x < view.width; x++)
            *out++ = stored[view.start + x * view.across + y * view.down];
    }
    return true;
}

static bool take_field(quarry_float_image *field, const quarry_decoded *decoded, int channel,
                       quarry_job *job) {
    upright_view view = view_upright(decoded);
    if (!quarry_float_image_create(field, view.width, view.height, job))
        return false;
    const uint8_t *shallow = decoded->samples;
    const uint16_t *deep = decoded->samples;
    float *out = field->values;
    for (int y = 0; y < view.height; y++) {
        for (int x = 0; x < view.width; x++) {
            ptrdiff_t at = 4 * (view.start + x * view.across + y * view.down) + channel;
            *out++ = decoded->is_deep ? deep[at] / 65535.0f : shallow[at] / 255.0f;
        }
    }
    return true;
}

bool quarry_image_decode(quarry_image *image, const void *data, size_t size, quarry_job *job) {
    *image = (quarry_image){0};
    quarry_decoded decoded = {0};
    bool ok = decode_samples(&decoded, data, size, job) && take_image(image, &decoded, job);
    quarry_free(decoded.samples);
    if (!ok)
        quarry_image_free(image);
    return ok;
}

bool quarry_float_image_decode(quarry_float_image *field, int channel, const void *data,
                               size_t size, quarry_job *job) {
    *field = (quarry_float_image){0};
    quarry_decoded decoded = {.wants_depth = true};
    bool ok =
        decode_samples(&decoded, data, size, job) && take_field(field, &decoded, channel, job);
    quarry_free(decoded.samples);
    if (!ok)
        quarry_float_image_free(field);
    return ok;
}

bool quarry_image_read(quarry_image *image, const char *path, quarry_job *job) {
    *image = (quarry_image){0};
    quarry_bytes file = {0};
    bool ok = quarry_file_read(&file, path, QUARRY_PICTURE_LIMIT, job) &&
              (quarry_image_decode(image, file.data, file.size, job) || quarry_blame(job, path));
    quarry_bytes_free(&file);
    return ok;
}

bool quarry_image_encode(quarry_bytes *bytes, const quarry_image *image, quarry_image_format format,
                         int quality, quarry_job *job) {
    if (quarry_image_area(image) == 0)
        return quarry_fail(job, QUARRY_BAD_IMAGE, "the picture has no pixels");
    switch (format) {
    case QUARRY_IMAGE_PNG:
        return quarry_png_encode(bytes, image, job);
    case QUARRY_IMAGE_JPEG:
        return quarry_jpeg_encode(bytes, image, quality, job);
    case QUARRY_IMAGE_WEBP:
        return quarry_webp_encode(bytes, image, quality, job);
    default:
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "a picture's name must end in .png, .jpg or .webp");
    }
}

bool quarry_image_write(const quarry_image *image, const char *path, quarry_job *job) {
    quarry_image_format format = quarry_image_format_named(path);
    int quality = format == QUARRY_IMAGE_JPEG ? FINE_JPEG_QUALITY : QUARRY_LOSSLESS;
    quarry_bytes file = {0};
    bool ok = quarry_image_encode(&file, image, format, quality, job)
                  ? quarry_file_write(path, file.data, file.size, job)
                  : quarry_blame(job, path);
    quarry_bytes_free(&file);
    return ok;
}

bool quarry_texture_decode(quarry_texture *texture, quarry_job *job) {
    if (texture->image.pixels || texture->encoded.size == 0)
        return true;
    return quarry_check_not_foreign_texture(texture, job) &&
           (quarry_image_decode(&texture->image, texture->encoded.data, texture->encoded.size,
                                job) ||
            quarry_blame(job, texture->name[0] ? texture->name : "a texture"));
}

bool quarry_mesh_decode_textures(quarry_mesh *mesh, quarry_job *job) {
    for (size_t i = 0; i < mesh->texture_count; i++) {
        if (!quarry_texture_decode(&mesh->textures[i], job))
            return false;
    }
    return true;
}
