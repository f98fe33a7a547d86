#include "image/blur.h"

#include "image/byte_image.h"
#include "image/resize.h"

#include <omp.h>
#include <string.h>

enum {
    WIDEST_SIGMA = 4, /* pixels; a wider blur is done on a smaller copy */
    WIDEST_RADIUS = 3 * WIDEST_SIGMA,
};

typedef struct {
    int radius;
    float weights[WIDEST_RADIUS + 1];
} kernel;

static kernel gaussian(float sigma) {
    kernel bell = {.radius = (int)ceilf(3.0f * sigma), .weights = {1.0f}};
    float total = 1.0f;
    for (int k = 1; k <= bell.radius; k++) {
        bell.weights[k] = expf(-0.5f * (float)(k * k) / (sigma * sigma));
        total += 2.0f * bell.weights[k];
    }
    for (int k = 0; k <= bell.radius; k++)
        bell.weights[k] /= total;
    return bell;
}

static void add_pair(float *sum, const float *before, const float *after, float weight, int count) {
#pragma omp simd
    for (int x = 0; x < count; x++)
        sum[x] += weight * (before[x] + after[x]);
}

/* `row` has room for the kernel's radius on both sides. */
static void blur_row(float *out, float *row, const quarry_float_image *in, int y,
                     const kernel *bell, quarry_edges edges) {
    int width = in->width;
    memset(row, 0, width * sizeof *row);
    for (int k = 0; k <= bell->radius; k++) {
        size_t above = quarry_edge_index(y - k, in->height, edges);
        size_t below = quarry_edge_index(y + k, in->height, edges);
        float weight = k == 0 ? 0.5f * bell->weights[0] : bell->weights[k];
        add_pair(row, in->values + above * width, in->values + below * width, weight, width);
    }
    for (int k = 1; k <= bell->radius; k++) {
        row[-k] = row[quarry_edge_index(-k, width, edges)];
        row[width - 1 + k] = row[quarry_edge_index(width - 1 + k, width, edges)];
    }
    memset(out, 0, width * sizeof *out);
    for (int k = 0; k <= bell->radius; k++)
        add_pair(out, row - k, row + k, k == 0 ? 0.5f * bell->weights[0] : bell->weights[k], width);
}

static bool blur_directly(quarry_float_image *out, const quarry_float_image *in, float sigma,
                          quarry_edges edges, quarry_scratch *scratch, quarry_job *job) {
    quarry_float_image source = *in;
    if (out->values == in->values) {
        if (!quarry_scratch_float_image(scratch, &source, in->width, in->height, job))
            return false;
        memcpy(source.values, in->values, quarry_float_image_area(in) * sizeof(float));
    }
    size_t row_length = in->width + 2 * WIDEST_RADIUS;
    int threads = quarry_threads(job);
    float *rows = quarry_scratch_alloc(scratch, row_length * threads, sizeof *rows, job);
    if (!rows)
        return false;

    kernel bell = gaussian(sigma);
#pragma omp parallel for num_threads(threads)
    for (int y = 0; y < source.height; y++) {
        float *row = rows + row_length * omp_get_thread_num() + WIDEST_RADIUS;
        blur_row(out->values + (size_t)y * source.width, row, &source, y, &bell, edges);
    }
    return true;
}

static bool blur_smaller_copy(quarry_float_image *out, const quarry_float_image *in, float sigma,
                              quarry_edges edges, quarry_scratch *scratch, quarry_job *job) {
    const float small_sigma = 1.5f;
    int width = (int)ceilf((float)in->width * small_sigma / sigma);
    int height = (int)ceilf((float)in->height * small_sigma / sigma);
    quarry_float_image small;
    return quarry_scratch_float_image(scratch, &small, width, height, job) &&
           quarry_float_image_resample(&small, in, edges, job) &&
           blur_directly(&small, &small, small_sigma, edges, scratch, job) &&
           quarry_float_image_resample(out, &small, edges, job);
}

bool quarry_float_image_blur(quarry_float_image *out, const quarry_float_image *in, float sigma,
                             quarry_edges edges, quarry_job *job) {
    quarry_scratch scratch = {0};
    bool ok = sigma <= WIDEST_SIGMA ? blur_directly(out, in, sigma, edges, &scratch, job)
                                    : blur_smaller_copy(out, in, sigma, edges, &scratch, job);
    quarry_scratch_free(&scratch);
    return ok;
}

bool quarry_float_image_blur_trusted(quarry_float_image *out, const quarry_float_image *in,
                                     const quarry_float_image *trust, float sigma,
                                     quarry_edges edges, quarry_job *job) {
    const float trust_in_mean = 1e-3f;
    size_t area = quarry_float_image_area(in);
    double total = 0.0, total_trust = 0.0;
    for (size_t i = 0; i < area; i++) {
        total += in->values[i] * trust->values[i];
        total_trust += trust->values[i];
    }
    float mean = total_trust > 0.0 ? (float)(total / total_trust) : 0.0f;
    for (size_t i = 0; i < area; i++)
        out->values[i] = (in->values[i] - mean) * trust->values[i];

    quarry_float_image reach;
    bool ok = quarry_float_image_create(&reach, in->width, in->height, job) &&
              quarry_float_image_blur(&reach, trust, sigma, edges, job) &&
              quarry_float_image_blur(out, out, sigma, edges, job);
    for (size_t i = 0; ok && i < area; i++)
        out->values[i] = mean + out->values[i] / glm_max(reach.values[i], trust_in_mean);
    quarry_float_image_free(&reach);
    return ok;
}
