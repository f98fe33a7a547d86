/* A disc is a stack of rows that narrow from its middle outwards. So one running row is widened a
 * pixel at a time, and takes in the rows above and below as their turn comes: about 2 * radius
 * vector steps a pixel, where a direct search takes 3 * radius^2 scalar ones. */
#include "image/morphology.h"

#include <math.h>
#include <omp.h>
#include <string.h>

/* Erosion is the dilation of the complement. */
enum {
    AS_IS = 0,
    COMPLEMENT = UINT8_MAX,
};

static inline uint8_t larger(uint8_t a, uint8_t b) {
    return a > b ? a : b;
}

static void copy_flipped(uint8_t *out, const uint8_t *in, size_t count, uint8_t flip) {
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        out[i] = in[i] ^ flip;
}

static void take_largest(uint8_t *out, const uint8_t *a, const uint8_t *b, const uint8_t *c,
                         int count) {
#pragma omp simd
    for (int x = 0; x < count; x++)
        out[x] = larger(a[x], larger(b[x], c[x]));
}

static int half_width(int radius, int rise) {
    return rise > radius ? 0 : (int)sqrtf((float)(radius * radius + radius - rise * rise));
}

/* Both rows have a zero on either side. Returns the one that holds the result. */
static const uint8_t *dilate_row(uint8_t *row, uint8_t *spare, const quarry_byte_image *in, int y,
                                 int radius) {
    size_t width = in->width;
    const uint8_t *middle = in->values + y * width;
    memcpy(row, middle, width);
    for (int rise = 0; rise <= radius; rise++) {
        const uint8_t *above = y - rise >= 0 ? middle - rise * width : middle;
        const uint8_t *below = y + rise < in->height ? middle + rise * width : middle;
        take_largest(row, row, above, below, in->width);
        for (int steps = half_width(radius, rise) - half_width(radius, rise + 1); steps; steps--) {
            take_largest(spare, row - 1, row, row + 1, in->width);
            uint8_t *widened = spare;
            spare = row;
            row = widened;
        }
    }
    return row;
}

static bool dilate_flipped(quarry_byte_image *out, const quarry_byte_image *in, int radius,
                           uint8_t flip, quarry_job *job) {
    int threads = quarry_threads(job);
    size_t area = quarry_byte_image_area(in), stride = in->width + 2;
    quarry_byte_image source = {in->width, in->height,
                                quarry_alloc(area + 2 * stride * threads, 1, job)};
    if (!source.values)
        return false;
    copy_flipped(source.values, in->values, area, flip);
#pragma omp parallel for num_threads(threads)
    for (int y = 0; y < source.height; y++) {
        uint8_t *row = source.values + area + 2 * stride * omp_get_thread_num() + 1;
        const uint8_t *result = dilate_row(row, row + stride, &source, y, radius);
        copy_flipped(out->values + (size_t)y * source.width, result, source.width, flip);
    }
    quarry_free(source.values);
    return true;
}

bool quarry_dilate(quarry_byte_image *out, const quarry_byte_image *in, int radius,
                   quarry_job *job) {
    return dilate_flipped(out, in, radius, AS_IS, job);
}

bool quarry_erode(quarry_byte_image *out, const quarry_byte_image *in, int radius,
                  quarry_job *job) {
    return dilate_flipped(out, in, radius, COMPLEMENT, job);
}

bool quarry_close(quarry_byte_image *out, const quarry_byte_image *in, int radius,
                  quarry_job *job) {
    return quarry_dilate(out, in, radius, job) && quarry_erode(out, out, radius, job);
}

bool quarry_open(quarry_byte_image *out, const quarry_byte_image *in, int radius, quarry_job *job) {
    return quarry_erode(out, in, radius, job) && quarry_dilate(out, out, radius, job);
}

bool quarry_black_top_hat(quarry_byte_image *out, const quarry_byte_image *in, int radius,
                          quarry_job *job) {
    if (!quarry_close(out, in, radius, job))
        return false;
    uint8_t *closed = out->values;
    const uint8_t *original = in->values;
    size_t area = quarry_byte_image_area(in);
#pragma omp simd
    for (size_t i = 0; i < area; i++)
        closed[i] -= original[i];
    return true;
}
