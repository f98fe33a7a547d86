#include "formats/codecs/codec.h"

bool quarry_check_picture_size(size_t width, size_t height, quarry_job *job) {
    if (width > QUARRY_MOST_IMAGE_SIDE || height > QUARRY_MOST_IMAGE_SIDE ||
        width * height > QUARRY_MOST_IMAGE_PIXELS)
        return quarry_fail(job, QUARRY_TOO_LARGE,
                           "the picture is %zu by %zu pixels, and the limits are %d a side and %d "
                           "million in all: scale it down",
                           width, height, QUARRY_MOST_IMAGE_SIDE,
                           QUARRY_MOST_IMAGE_PIXELS / 1000000);
    return true;
}

bool quarry_decoded_allocate(quarry_decoded *decoded, size_t width, size_t height,
                             quarry_job *job) {
    if (!quarry_check_picture_size(width, height, job))
        return false;
    decoded->width = (int)width;
    decoded->height = (int)height;
    size_t sample_size = decoded->is_deep ? sizeof(uint16_t) : sizeof(uint8_t);
    decoded->samples = quarry_alloc(4 * width * height, sample_size, job);
    return decoded->samples != NULL;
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
