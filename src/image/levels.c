#include "image/levels.h"

#include "image/sample.h"

#include <stdlib.h>

enum {
    QUANTILE_SAMPLES = 4096
};

void quarry_field_from_luma(quarry_field *out, const quarry_image *image) {
    for (size_t i = 0; i < quarry_image_area(image); i++)
        out->values[i] = quarry_luma(image->pixels[i]);
}

void quarry_field_from_plane(quarry_field *out, const quarry_plane *plane) {
    for (size_t i = 0; i < quarry_plane_area(plane); i++)
        out->values[i] = plane->values[i] / 255.0f;
}

void quarry_plane_from_field(quarry_plane *out, const quarry_field *field) {
    for (size_t i = 0; i < quarry_field_area(field); i++)
        out->values[i] = quarry_to_byte(field->values[i]);
}

void quarry_plane_above(quarry_plane *out, const quarry_field *field, float threshold) {
    uint8_t *set = out->values;
    const float *values = field->values;
    size_t area = quarry_field_area(field);
#pragma omp simd
    for (size_t i = 0; i < area; i++)
        set[i] = values[i] > threshold ? QUARRY_ON : 0;
}

void quarry_field_from_channel(quarry_field *out, const quarry_image *image, int channel) {
    const uint8_t *samples = (const uint8_t *)image->pixels + channel;
    for (size_t i = 0; i < quarry_image_area(image); i++)
        out->values[i] = samples[4 * i] / 255.0f;
}

void quarry_channel_from_field(quarry_image *out, int channel, const quarry_field *field) {
    uint8_t *samples = (uint8_t *)out->pixels + channel;
    for (size_t i = 0; i < quarry_field_area(field); i++)
        samples[4 * i] = quarry_to_byte(field->values[i]);
}

bool quarry_image_from_field(quarry_image *image, const quarry_field *field, quarry_job *job) {
    if (!quarry_image_create(image, field->width, field->height, job))
        return false;
    for (size_t i = 0; i < quarry_field_area(field); i++) {
        uint8_t grey = quarry_to_byte(field->values[i]);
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

float quarry_field_quantile(const quarry_field *field, const quarry_plane *where, float share) {
    size_t area = quarry_field_area(field);
    size_t members = where ? quarry_plane_count(where) : area;
    /* An odd stride does not fall in step with rows of a power of two. */
    size_t stride = (members / QUANTILE_SAMPLES + 1) | 1;
    float samples[QUANTILE_SAMPLES];
    size_t count = 0;
    for (size_t i = 0; i < area && count < QUANTILE_SAMPLES; i += stride) {
        if (!where || where->values[i])
            samples[count++] = field->values[i];
    }
    return quarry_quantile(samples, count, share);
}
