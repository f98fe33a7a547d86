#include "image/byte_image.h"

bool quarry_scratch_byte_image(quarry_scratch *scratch, quarry_byte_image *image, int width,
                               int height, quarry_job *job) {
    *image = (quarry_byte_image){.width = width, .height = height};
    image->values = quarry_scratch_alloc(scratch, quarry_byte_image_area(image), 1, job);
    return image->values != NULL;
}

bool quarry_scratch_float_image(quarry_scratch *scratch, quarry_float_image *image, int width,
                                int height, quarry_job *job) {
    *image = (quarry_float_image){.width = width, .height = height};
    image->values =
        quarry_scratch_alloc(scratch, quarry_float_image_area(image), sizeof(float), job);
    return image->values != NULL;
}

void quarry_byte_image_invert(quarry_byte_image *image) {
    uint8_t *values = image->values;
    size_t area = quarry_byte_image_area(image);
#pragma omp simd
    for (size_t i = 0; i < area; i++)
        values[i] = UINT8_MAX - values[i];
}

size_t quarry_byte_image_count(const quarry_byte_image *image) {
    size_t area = quarry_byte_image_area(image);
    uint32_t count = 0;
#pragma omp simd reduction(+ : count)
    for (size_t i = 0; i < area; i++)
        count += image->values[i] != 0;
    return count;
}

uint32_t *quarry_byte_image_list(const quarry_byte_image *image, size_t *count, quarry_job *job) {
    *count = quarry_byte_image_count(image);
    uint32_t *pixels = quarry_alloc(*count, sizeof *pixels, job);
    for (size_t i = 0, listed = 0; pixels && listed < *count; i++) {
        if (image->values[i])
            pixels[listed++] = (uint32_t)i;
    }
    return pixels;
}

static void clear_where(quarry_byte_image *image, const quarry_byte_image *other, uint8_t flip) {
    uint8_t *values = image->values;
    const uint8_t *others = other->values;
    size_t area = quarry_byte_image_area(image);
#pragma omp simd
    for (size_t i = 0; i < area; i++)
        values[i] &= (others[i] ? 0 : QUARRY_ON) ^ flip;
}

void quarry_byte_image_intersect(quarry_byte_image *image, const quarry_byte_image *other) {
    clear_where(image, other, QUARRY_ON);
}

void quarry_byte_image_unite(quarry_byte_image *image, const quarry_byte_image *other) {
    for (size_t i = 0; i < quarry_byte_image_area(image); i++)
        image->values[i] |= other->values[i];
}

void quarry_byte_image_subtract(quarry_byte_image *image, const quarry_byte_image *other) {
    clear_where(image, other, 0);
}
