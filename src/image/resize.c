#include "image/resize.h"

#include <endian.h>
#include <omp.h>
#include <string.h>

typedef struct {
    int source;
    float weight;
} tap;

/* For each pixel along one axis of the result, `count` taps into the source. */
typedef struct {
    int count;
    tap *taps;
} filter;

typedef struct {
    filter across, down;
    float *rows; /* for each thread: a source row, blended from several */
    size_t row_length;
} resampler;

static float catmull_rom(float distance) {
    float t = fabsf(distance);
    if (t < 1.0f)
        return (1.5f * t - 2.5f) * t * t + 1.0f;
    return t < 2.0f ? ((2.5f - 0.5f * t) * t - 4.0f) * t + 2.0f : 0.0f;
}

static bool make_filter(filter *axis, int size, int source_size, quarry_edges edges,
                        quarry_scratch *scratch, quarry_job *job) {
    float step = (float)source_size / (float)size;
    float stretch = glm_max(step, 1.0f);
    axis->count = (int)ceilf(4.0f * stretch);
    axis->taps = quarry_scratch_alloc(scratch, (size_t)size * axis->count, sizeof(tap), job);
    if (!axis->taps)
        return false;
    for (int i = 0; i < size; i++) {
        tap *taps = axis->taps + (size_t)i * axis->count;
        float centre = ((float)i + 0.5f) * step - 0.5f;
        int first = (int)floorf(centre - 2.0f * stretch) + 1;
        float total = 0.0f;
        for (int k = 0; k < axis->count; k++) {
            taps[k].source = quarry_edge_index(first + k, source_size, edges);
            taps[k].weight = catmull_rom(((float)(first + k) - centre) / stretch);
            total += taps[k].weight;
        }
        for (int k = 0; k < axis->count; k++)
            taps[k].weight /= total;
    }
    return true;
}

static bool make_rows(resampler *work, size_t row_length, quarry_scratch *scratch,
                      quarry_job *job) {
    work->row_length = row_length;
    work->rows =
        quarry_scratch_alloc(scratch, row_length * quarry_threads(job), sizeof(float), job);
    return work->rows != NULL;
}

static float *cleared_row(const resampler *work) {
    float *row = work->rows + work->row_length * omp_get_thread_num();
    return memset(row, 0, work->row_length * sizeof *row);
}

static void resample_field_row(quarry_float_image *out, const quarry_float_image *in,
                               const resampler *work, int y) {
    float *row = cleared_row(work);
    for (int k = 0; k < work->down.count; k++) {
        tap down = work->down.taps[(size_t)y * work->down.count + k];
        const float *source = in->values + (size_t)down.source * in->width;
#pragma omp simd
        for (int x = 0; x < in->width; x++)
            row[x] += down.weight * source[x];
    }
    const tap *across = work->across.taps;
    for (int x = 0; x < out->width; x++) {
        float sum = 0.0f;
        for (int k = 0; k < work->across.count; k++, across++)
            sum += across->weight * row[across->source];
        out->values[(size_t)y * out->width + x] = sum;
    }
}

/* `sums` holds a row for each channel. Taking a pixel as one word lets the loop use vectors. */
static void add_weighted_row(float *sums, const quarry_rgba *pixels, int width, float weight) {
#pragma omp simd
    for (int x = 0; x < width; x++) {
        uint32_t bytes;
        memcpy(&bytes, &pixels[x], sizeof bytes);
        bytes = le32toh(bytes);
        float share = weight * (float)(int)(bytes >> 24);
        sums[x] += share * (float)(int)(bytes & 255);
        sums[width + x] += share * (float)(int)(bytes >> 8 & 255);
        sums[2 * width + x] += share * (float)(int)(bytes >> 16 & 255);
        sums[3 * width + x] += share;
    }
}

static void resample_image_row(quarry_image *out, const quarry_image *in, const resampler *work,
                               int y) {
    float *red = cleared_row(work);
    const float *green = red + in->width, *blue = green + in->width, *alpha = blue + in->width;
    for (int k = 0; k < work->down.count; k++) {
        tap down = work->down.taps[(size_t)y * work->down.count + k];
        add_weighted_row(red, in->pixels + (size_t)down.source * in->width, in->width, down.weight);
    }
    const tap *across = work->across.taps;
    for (int x = 0; x < out->width; x++) {
        float r = 0.0f, g = 0.0f, b = 0.0f, a = 0.0f;
        for (int k = 0; k < work->across.count; k++, across++) {
            r += across->weight * red[across->source];
            g += across->weight * green[across->source];
            b += across->weight * blue[across->source];
            a += across->weight * alpha[across->source];
        }
        float scale = a > 0.0f ? 1.0f / (255.0f * a) : 0.0f;
        out->pixels[(size_t)y * out->width + x] =
            (quarry_rgba){quarry_to_byte(r * scale), quarry_to_byte(g * scale),
                          quarry_to_byte(b * scale), quarry_to_byte(a / 255.0f)};
    }
}

bool quarry_float_image_resample(quarry_float_image *out, const quarry_float_image *in,
                                 quarry_edges edges, quarry_job *job) {
    quarry_scratch scratch = {0};
    resampler work;
    bool ok = make_filter(&work.across, out->width, in->width, edges, &scratch, job) &&
              make_filter(&work.down, out->height, in->height, edges, &scratch, job) &&
              make_rows(&work, in->width, &scratch, job);
    if (ok) {
#pragma omp parallel for num_threads(quarry_threads(job))
        for (int y = 0; y < out->height; y++)
            resample_field_row(out, in, &work, y);
    }
    quarry_scratch_free(&scratch);
    return ok;
}

bool quarry_image_resample(quarry_image *out, const quarry_image *in, quarry_edges edges,
                           quarry_job *job) {
    quarry_scratch scratch = {0};
    resampler work;
    bool ok = make_filter(&work.across, out->width, in->width, edges, &scratch, job) &&
              make_filter(&work.down, out->height, in->height, edges, &scratch, job) &&
              make_rows(&work, 4 * (size_t)in->width, &scratch, job);
    if (ok) {
#pragma omp parallel for num_threads(quarry_threads(job))
        for (int y = 0; y < out->height; y++)
            resample_image_row(out, in, &work, y);
    }
    quarry_scratch_free(&scratch);
    return ok;
}

bool quarry_float_image_resize(quarry_float_image *image, int width, int height, quarry_edges edges,
                               quarry_job *job) {
    if (image->width == width && image->height == height)
        return true;
    quarry_float_image resized;
    bool ok = quarry_float_image_create(&resized, width, height, job) &&
              quarry_float_image_resample(&resized, image, edges, job);
    quarry_float_image_free(ok ? image : &resized);
    if (ok)
        *image = resized;
    return ok;
}

bool quarry_image_resize(quarry_image *image, int width, int height, quarry_edges edges,
                         quarry_job *job) {
    if (image->width == width && image->height == height)
        return true;
    quarry_image resized;
    bool ok = quarry_image_create(&resized, width, height, job) &&
              quarry_image_resample(&resized, image, edges, job);
    quarry_image_free(ok ? image : &resized);
    if (ok)
        *image = resized;
    return ok;
}
