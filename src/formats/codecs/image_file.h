/* Pictures in memory and on disk. A picture is known by its bytes, not by its name, and
 * comes out upright: its EXIF rotation has been applied. After a failure the output is {0}. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Larger pictures are refused before any memory is taken. */
enum {
    QUARRY_MOST_IMAGE_SIDE = 32768,
    QUARRY_MOST_IMAGE_PIXELS = 1 << 27,
};

typedef enum {
    QUARRY_IMAGE_UNKNOWN,
    QUARRY_IMAGE_PNG,
    QUARRY_IMAGE_JPEG,
    QUARRY_IMAGE_WEBP,
    QUARRY_IMAGE_BITMAP, /* TGA or BMP, which are only read */
} quarry_image_format;

/* The quality that makes WebP exact, under transparent pixels too. Others run from 1 to 100. */
#define QUARRY_LOSSLESS 0

quarry_image_format quarry_image_format_of(const void *data, size_t size);

/* Of the formats that are written. */
quarry_image_format quarry_image_format_named(const char *path);
bool quarry_is_readable_picture_name(const char *path);

/* The ending of a file that holds the picture as it is, or NULL if no output may. */
const char *quarry_picture_extension(const quarry_bytes *encoded);

/* A texture is foreign if it is in a format that Quarry can't decode. The check fails for one, with
 * its name and QUARRY_BAD_IMAGE, which nothing goes on without. */
bool quarry_is_foreign_picture(const quarry_bytes *encoded);
bool quarry_check_not_foreign_texture(const quarry_texture *texture, quarry_job *job);

/* For messages: gives the texture the last part of a path. */
void quarry_name_texture(quarry_texture *texture, quarry_span path);

/* "image/png", or NULL for a format that is not written. */
const char *quarry_image_media_type(quarry_image_format format);

bool quarry_image_decode(quarry_image *image, const void *data, size_t size, quarry_job *job);
bool quarry_image_read(quarry_image *image, const char *path, quarry_job *job);

/* Decodes one channel (0 to 3: red, green, blue, alpha) to values from 0 to 1, as stored, keeping
 * all of a 16-bit PNG's precision. A grey picture has its grey in the first three. */
bool quarry_float_image_decode(quarry_float_image *field, int channel, const void *data,
                               size_t size, quarry_job *job);

/* Appends the encoded picture. PNG ignores the quality and JPEG the alpha; the other two leave out
 * an alpha channel that is opaque throughout. */
bool quarry_image_encode(quarry_bytes *bytes, const quarry_image *image, quarry_image_format format,
                         int quality, quarry_job *job);

/* Writes the format that the path's extension names: WebP without loss, JPEG with little. */
bool quarry_image_write(const quarry_image *image, const char *path, quarry_job *job);

/* These fill in pixels that are missing, and keep the encoded bytes. */
bool quarry_texture_decode(quarry_texture *texture, quarry_job *job);
bool quarry_mesh_decode_textures(quarry_mesh *mesh, quarry_job *job);
