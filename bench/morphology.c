/* Times the morphology of a tracing on a drawn picture, which it saves for the peer.
 * usage: morphology OUT.png */
#include "image/morphology.h"
#include "base/random.h"
#include "formats/codecs/image_file.h"
#include "geometry/raster/draw.h"
#include "image/components.h"
#include "image/distance.h"
#include "image/levels.h"
#include "image/skeleton.h"

#include <omp.h>
#include <stdio.h>

/* bench/peers/morphology_scipy.py has the same values. */
enum {
    SIDE = 1024,
    RUNS = 9,
    BLACK = 60,
    LEAST_INLAY = 110,
    GLINT_RADIUS = 4,
    LARGEST_GLINT = 900,
    VEIN_RADIUS = 3,
    VEIN_DEPTH = 25,
    LEAST_VEIN = 20,
};

static vec2s random_offset(quarry_random *random, float most) {
    float x = quarry_random_between(random, -most, most);
    return quarry_vec2(x, quarry_random_between(random, -most, most));
}

static void draw_cracked_stone(quarry_image *picture) {
    const quarry_rgba stone = {215, 215, 215, 255}, vein = {130, 130, 130, 255};
    const quarry_rgba inlay = {12, 12, 12, 255};
    quarry_random random = quarry_random_start(1, 0);
    quarry_fill_box(picture, glms_vec2_zero(), glms_vec2_fill(SIDE), stone);
    for (int crack = 0; crack < 45; crack++) {
        bool is_inlay = crack >= 40;
        vec2s from = glms_vec2_adds(random_offset(&random, 0.35f * SIDE), 0.5f * SIDE);
        for (int leg = 0; leg < 4; leg++) {
            vec2s to = glms_vec2_add(from, random_offset(&random, 50.0f));
            quarry_draw_line(picture, from, to, is_inlay ? 36.0f : 2.5f, is_inlay ? inlay : vein);
            quarry_draw_dot(picture, from, is_inlay ? 4.0f : 0.0f, stone);
            from = to;
        }
    }
}

typedef struct {
    quarry_byte_image grey, inlays, veins;
    quarry_float_image distance;
} pictures;

static bool trace_morphology(pictures *work, quarry_job *job) {
    uint8_t *grey = work->grey.values, *inlays = work->inlays.values, *veins = work->veins.values;
    if (!quarry_black_top_hat(&work->veins, &work->grey, VEIN_RADIUS, job))
        return false;
#pragma omp simd
    for (int i = 0; i < SIDE * SIDE; i++) {
        inlays[i] = grey[i] < BLACK ? QUARRY_ON : 0;
        veins[i] = veins[i] > VEIN_DEPTH ? QUARRY_ON : 0;
    }
    if (!quarry_remove_small_parts(&work->inlays, LEAST_INLAY, job) ||
        !quarry_close(&work->inlays, &work->inlays, GLINT_RADIUS, job) ||
        !quarry_fill_small_holes(&work->inlays, LARGEST_GLINT, job))
        return false;
    quarry_byte_image_subtract(&work->veins, &work->inlays);
    return quarry_remove_small_parts(&work->veins, LEAST_VEIN, job) &&
           quarry_thin(&work->veins, job) &&
           quarry_distance_to(&work->distance, &work->inlays, QUARRY_EDGES_CLAMP, job);
}

int main(int count, char **words) {
    quarry_job job = quarry_default_job();
    quarry_scratch scratch = {0};
    quarry_image picture = {0};
    pictures work;
    bool ok = (count == 2 || quarry_fail_with(&job, QUARRY_BAD_OPTION, "one argument")) &&
              quarry_image_create(&picture, SIDE, SIDE, &job) &&
              quarry_scratch_byte_image(&scratch, &work.grey, SIDE, SIDE, &job) &&
              quarry_scratch_byte_image(&scratch, &work.inlays, SIDE, SIDE, &job) &&
              quarry_scratch_byte_image(&scratch, &work.veins, SIDE, SIDE, &job) &&
              quarry_scratch_float_image(&scratch, &work.distance, SIDE, SIDE, &job);
    if (ok)
        draw_cracked_stone(&picture);
    for (int i = 0; ok && i < SIDE * SIDE; i++)
        work.grey.values[i] = picture.pixels[i].g;

    float times[RUNS];
    for (int run = 0; ok && run < RUNS; run++) {
        double start = omp_get_wtime();
        ok = trace_morphology(&work, &job);
        times[run] = (float)(1000.0 * (omp_get_wtime() - start));
    }
    ok = ok && quarry_image_write(&picture, words[1], &job);
    if (ok)
        printf("{\"ms\": %.2f, \"inlays\": %zu, \"veins\": %zu}\n",
               quarry_quantile(times, RUNS, 0.5f), quarry_byte_image_count(&work.inlays),
               quarry_byte_image_count(&work.veins));
    else
        fprintf(stderr, "morphology: %s\n", job.message);
    quarry_image_free(&picture);
    quarry_scratch_free(&scratch);
    return !ok;
}
