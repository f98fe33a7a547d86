#include "image/resize.h"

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

static void resample_field_row(quarry_field *out, const quarry_field *in, const resampler *work,
                               int y) {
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

static void resample_image_row(quarry_image *out, const quarry_image *in, const resampler *work,
                               int y) {
    vec4s *row = (vec4s *)cleared_row(work);
    for (int k = 0; k < work->down.count; k++) {
        tap down = work->down.taps[(size_t)y * work->down.count + k];
        const quarry_rgba *source = in->pixels + (size_t)down.source * in->width;
        for (int x = 0; x < in->width; x++) {
            vec4s color = {{source[x].r, source[x].g, source[x].b, 1.0f}};
            row[x] = glms_vec4_muladds(color, down.weight * source[x].a, row[x]);
        }
    }
    const tap *across = work->across.taps;
    for (int x = 0; x < out->width; x++) {
        vec4s sum = glms_vec4_zero();
        for (int k = 0; k < work->across.count; k++, across++)
            sum = glms_vec4_muladds(row[across->source], across->weight, sum);
        float scale = sum.w > 0.0f ? 1.0f / (255.0f * sum.w) : 0.0f;
        out->pixels[(size_t)y * out->width + x] =
            (quarry_rgba){quarry_to_byte(sum.x * scale), quarry_to_byte(sum.y * scale),
                          quarry_to_byte(sum.z * scale), quarry_to_byte(sum.w / 255.0f)};
    }
}

bool quarry_field_resample(quarry_field *out, const quarry_field *in, quarry_edges edges,
                           quarry_job *job) {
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

bool quarry_field_resize(quarry_field *field, int width, int height, quarry_edges edges,
                         quarry_job *job) {
    if (field->width == width && field->height == height)
        return true;
    quarry_field resized;
    bool ok = quarry_field_create(&resized, width, height, job) &&
              quarry_field_resample(&resized, field, edges, job);
    quarry_field_free(ok ? field : &resized);
    if (ok)
        *field = resized;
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
