#include "image/levels.h"

#include "image/sample.h"

#include <stdlib.h>

enum {
    QUANTILE_SAMPLES = 4096
};

void quarry_float_image_from_luma(quarry_float_image *out, const quarry_image *image) {
    for (size_t i = 0; i < quarry_image_area(image); i++)
        out->values[i] = quarry_luma(image->pixels[i]);
}

void quarry_float_image_from_plane(quarry_float_image *out, const quarry_byte_image *image) {
    for (size_t i = 0; i < quarry_byte_image_area(image); i++)
        out->values[i] = image->values[i] / 255.0f;
}

void quarry_byte_image_from_field(quarry_byte_image *out, const quarry_float_image *image) {
    for (size_t i = 0; i < quarry_float_image_area(image); i++)
        out->values[i] = quarry_to_byte(image->values[i]);
}

void quarry_byte_image_above(quarry_byte_image *out, const quarry_float_image *image,
                             float threshold) {
    uint8_t *set = out->values;
    const float *values = image->values;
    size_t area = quarry_float_image_area(image);
#pragma omp simd
    for (size_t i = 0; i < area; i++)
        set[i] = values[i] > threshold ? QUARRY_ON : 0;
}

void quarry_float_image_from_channel(quarry_float_image *out, const quarry_image *image,
                                     int channel) {
    const uint8_t *samples = (const uint8_t *)image->pixels + channel;
    for (size_t i = 0; i < quarry_image_area(image); i++)
        out->values[i] = samples[4 * i] / 255.0f;
}

void quarry_channel_from_field(quarry_image *out, int channel, const quarry_float_image *image) {
    uint8_t *samples = (uint8_t *)out->pixels + channel;
    for (size_t i = 0; i < quarry_float_image_area(image); i++)
        samples[4 * i] = quarry_to_byte(image->values[i]);
}

bool quarry_image_from_floats(quarry_image *image, const quarry_float_image *levels,
                              quarry_job *job) {
    if (!quarry_image_create(image, levels->width, levels->height, job))
        return false;
    for (size_t i = 0; i < quarry_float_image_area(levels); i++) {
        uint8_t grey = quarry_to_byte(levels->values[i]);
        image->pixels[i] = (quarry_rgba){grey, grey, grey, UINT8_MAX};
    }
    return true;
}

static int compare_floats(const void *first, const void *second) {
    float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

float quarry_quantile(float *values, size_t count, float share) {
    if (count == 0)
        return 0.0f;
    qsort(values, count, sizeof *values, compare_floats);
    return values[(size_t)(share * (float)(count - 1))];
}

float quarry_float_image_quantile(const quarry_float_image *image, const quarry_byte_image *where,
                                  float share) {
    size_t area = quarry_float_image_area(image);
    size_t members = where ? quarry_byte_image_count(where) : area;
    /* An odd stride does not fall in step with rows of a power of two. */
    size_t stride = (members / QUANTILE_SAMPLES + 1) | 1;
    float samples[QUANTILE_SAMPLES];
    size_t count = 0;
    for (size_t i = 0; i < area && count < QUANTILE_SAMPLES; i += stride) {
        if (!where || where->values[i])
            samples[count++] = image->values[i];
    }
    return quarry_quantile(samples, count, share);
}
