#include "formats/codecs/codec.h"

#include <libexif/exif-data.h>

#include <string.h>

bool quarry_decoded_allocate(quarry_decoded *decoded, size_t width, size_t height,
                             quarry_job *job) {
    if (width > QUARRY_MOST_IMAGE_SIDE || height > QUARRY_MOST_IMAGE_SIDE ||
        width * height > QUARRY_MOST_IMAGE_PIXELS)
        return quarry_fail(job, QUARRY_TOO_LARGE,
                           "the picture is %zu by %zu pixels, and the limits are %d a side and %d "
                           "million in all: scale it down",
                           width, height, QUARRY_MOST_IMAGE_SIDE,
                           QUARRY_MOST_IMAGE_PIXELS / 1000000);
    decoded->width = (int)width;
    decoded->height = (int)height;
    size_t sample_size = decoded->is_deep ? sizeof(uint16_t) : sizeof(uint8_t);
    decoded->samples = quarry_alloc(4 * width * height, sample_size, job);
    return decoded->samples != NULL;
}

static int orientation_in(const quarry_bytes *block) {
    ExifData *exif = exif_data_new_from_data(block->data, (unsigned)block->size);
    if (!exif)
        return 0;
    ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    int orientation = 0;
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort))
        orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif));
    exif_data_unref(exif);
    return orientation <= 8 ? orientation : 0;
}

bool quarry_decoded_read_exif(quarry_decoded *decoded, const uint8_t *exif, size_t size,
                              quarry_job *job) {
    static const char prefix[6] = "Exif\0";
    bool has_prefix = size >= sizeof prefix && memcmp(exif, prefix, sizeof prefix) == 0;
    quarry_bytes block = {0};
    bool ok = quarry_bytes_append(&block, prefix, has_prefix ? 0 : sizeof prefix, job) &&
              quarry_bytes_append(&block, exif, size, job);
    if (ok)
        decoded->orientation = orientation_in(&block);
    quarry_bytes_free(&block);
    return ok;
}

bool quarry_fail_damaged_picture(quarry_job *job, const char *format_name, const char *cause) {
    return quarry_fail(job, QUARRY_BAD_FILE,
                       "the %s picture is damaged or cut off (%s): save or download it again",
                       format_name, cause);
}

bool quarry_image_is_opaque(const quarry_image *image) {
    for (size_t i = 0; i < quarry_image_area(image); i++) {
        if (image->pixels[i].a != UINT8_MAX)
            return false;
    }
    return true;
}
