/* Felzenszwalb and Huttenlocher, "Distance transforms of sampled functions", 2012. */
#include "image/distance.h"

#include <omp.h>

/* One of the parabolas whose lower envelope is a row's squared distance. */
typedef struct {
    float x, height, start;
} parabola;

static void step_rows(float *row, const float *neighbour, int width) {
#pragma omp simd
    for (int x = 0; x < width; x++)
        row[x] = row[x] < neighbour[x] + 1.0f ? row[x] : neighbour[x] + 1.0f;
}

static void measure_columns(quarry_float_image *out, const quarry_byte_image *set, float far,
                            quarry_edges edges) {
    size_t area = quarry_byte_image_area(set), width = set->width;
    float *values = out->values;
    const uint8_t *members = set->values;
#pragma omp simd
    for (size_t i = 0; i < area; i++)
        values[i] = members[i] ? 0.0f : far;

    int height = set->height;
    int steps = edges == QUARRY_EDGES_WRAP ? 2 * height : height;
    for (int y = 1; y < steps; y++)
        step_rows(values + y % height * width, values + (y - 1) % height * width, set->width);
    for (int y = steps - 2; y >= 0; y--)
        step_rows(values + y % height * width, values + (y + 1) % height * width, set->width);
}

static int build_envelope(parabola *envelope, const float *row, int width, int margin, float far) {
    int count = 0;
    for (int x = -margin; x < width + margin; x++) {
        float rise = row[quarry_edge_index(x, width, QUARRY_EDGES_WRAP)];
        if (rise >= far)
            continue;
        parabola next = {(float)x, rise * rise, -INFINITY};
        for (; count > 0; count--) {
            const parabola *last = &envelope[count - 1];
            float gap = next.x - last->x;
            next.start = 0.5f * ((next.height - last->height) / gap + next.x + last->x);
            if (next.start > last->start)
                break;
        }
        envelope[count++] = next;
    }
    return count;
}

static void measure_row(float *row, int width, int margin, float far, parabola *envelope) {
    int count = build_envelope(envelope, row, width, margin, far);
    for (int x = 0, k = 0; count > 0 && x < width; x++) {
        while (k + 1 < count && envelope[k + 1].start < (float)x)
            k++;
        float run = (float)x - envelope[k].x;
        row[x] = sqrtf(run * run + envelope[k].height);
    }
}

bool quarry_distance_to(quarry_float_image *out, const quarry_byte_image *set, quarry_edges edges,
                        quarry_job *job) {
    int margin = edges == QUARRY_EDGES_WRAP ? set->width / 2 : 0;
    size_t room = set->width + 2 * margin;
    int threads = quarry_threads(job);
    parabola *envelopes = quarry_alloc(room * threads, sizeof *envelopes, job);
    if (!envelopes)
        return false;

    float far = (float)(set->width + set->height + 1);
    measure_columns(out, set, far, edges);
#pragma omp parallel for num_threads(threads)
    for (int y = 0; y < set->height; y++)
        measure_row(out->values + (size_t)y * set->width, set->width, margin, far,
                    envelopes + room * omp_get_thread_num());
    quarry_free(envelopes);
    return true;
}
