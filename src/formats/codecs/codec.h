/* What image_file.c asks of each picture format. */
#pragma once

#include "formats/codecs/image_file.h"

/* Decoded RGBA samples in the order that the file stores them. Starts as {0}, with `wants_depth`
 * set if 16 bits are of use. The caller frees `samples`, after a failure too. */
typedef struct {
    bool wants_depth;
    int width, height;
    bool is_deep; /* the samples are uint16_t rather than uint8_t */
    void *samples;
    int orientation; /* EXIF's, from 1 to 8, or 0 if there is none */
} quarry_decoded;

bool quarry_check_picture_size(size_t width, size_t height, quarry_job *job);

/* Checks the declared size, then makes the samples. */
bool quarry_decoded_allocate(quarry_decoded *decoded, size_t width, size_t height, quarry_job *job);

bool quarry_fail_damaged_picture(quarry_job *job, const char *format_name, const char *cause);

bool quarry_image_is_opaque(const quarry_image *image);

bool quarry_png_decode(quarry_decoded *decoded, const uint8_t *data, size_t size, quarry_job *job);
bool quarry_jpeg_decode(quarry_decoded *decoded, const uint8_t *data, size_t size, quarry_job *job);
bool quarry_webp_decode(quarry_decoded *decoded, const uint8_t *data, size_t size, quarry_job *job);

/* TGA has no signature, so ask this last. A BMP that is compressed does not count. */
bool quarry_is_bitmap(const uint8_t *data, size_t size);
bool quarry_bitmap_decode(quarry_decoded *decoded, const uint8_t *data, size_t size,
                          quarry_job *job);

bool quarry_png_encode(quarry_bytes *bytes, const quarry_image *image, quarry_job *job);
bool quarry_jpeg_encode(quarry_bytes *bytes, const quarry_image *image, int quality,
                        quarry_job *job);
bool quarry_webp_encode(quarry_bytes *bytes, const quarry_image *image, int quality,
                        quarry_job *job);

bool quarry_webp_is_lossy(const uint8_t *data, size_t size);
