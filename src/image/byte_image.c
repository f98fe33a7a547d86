#include "image/byte_image.h"

bool quarry_scratch_plane(quarry_scratch *scratch, quarry_plane *plane, int width, int height,
                          quarry_job *job) {
    *plane = (quarry_plane){.width = width, .height = height};
    plane->values = quarry_scratch_alloc(scratch, quarry_plane_area(plane), 1, job);
    return plane->values != NULL;
}

bool quarry_scratch_field(quarry_scratch *scratch, quarry_field *field, int width, int height,
                          quarry_job *job) {
    *field = (quarry_field){.width = width, .height = height};
    field->values = quarry_scratch_alloc(scratch, quarry_field_area(field), sizeof(float), job);
    return field->values != NULL;
}

void quarry_plane_invert(quarry_plane *plane) {
    uint8_t *values = plane->values;
    size_t area = quarry_plane_area(plane);
#pragma omp simd
    for (size_t i = 0; i < area; i++)
        values[i] = UINT8_MAX - values[i];
}

size_t quarry_plane_count(const quarry_plane *plane) {
    size_t area = quarry_plane_area(plane);
    uint32_t count = 0;
#pragma omp simd reduction(+ : count)
    for (size_t i = 0; i < area; i++)
        count += plane->values[i] != 0;
    return count;
}

uint32_t *quarry_plane_list(const quarry_plane *plane, size_t *count, quarry_job *job) {
    *count = quarry_plane_count(plane);
    uint32_t *pixels = quarry_alloc(*count, sizeof *pixels, job);
    for (size_t i = 0, listed = 0; pixels && listed < *count; i++) {
        if (plane->values[i])
            pixels[listed++] = (uint32_t)i;
    }
    return pixels;
}

static void clear_where(quarry_plane *plane, const quarry_plane *other, uint8_t flip) {
    uint8_t *values = plane->values;
    const uint8_t *others = other->values;
    size_t area = quarry_plane_area(plane);
#pragma omp simd
    for (size_t i = 0; i < area; i++)
        values[i] &= (others[i] ? 0 : QUARRY_ON) ^ flip;
}

void quarry_plane_intersect(quarry_plane *plane, const quarry_plane *other) {
    clear_where(plane, other, QUARRY_ON);
}

void quarry_plane_subtract(quarry_plane *plane, const quarry_plane *other) {
    clear_where(plane, other, 0);
}
