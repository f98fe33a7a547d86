#include "statue/trace/silhouette/backdrop.h"

#include "image/blur.h"
#include "image/components.h"
#include "image/levels.h"
#include "image/morphology.h"

/* In pixels. */
enum {
    RIM_WIDTH = 4,
    SEAL_RADIUS = 2, /* closes the gaps where an edge fades */
};
static const float GUESS_SIGMA = 28.0f; /* of the backdrop that is assumed behind the figure */

typedef struct {
    quarry_backdrop *backdrop;
    quarry_byte_image rim, open;
    quarry_float_image sharpness, trust, guess;
} flood;

/* A Laplacian answers an edge, but not the slope of a glow. */
static float sharpness_at(const quarry_backdrop *backdrop, int x, int y) {
    vec3s sum = glms_vec3_add(quarry_color_at(backdrop->channels, x - 2, y),
                              quarry_color_at(backdrop->channels, x + 2, y));
    sum = glms_vec3_add(sum, quarry_color_at(backdrop->channels, x, y - 2));
    sum = glms_vec3_add(sum, quarry_color_at(backdrop->channels, x, y + 2));
    return quarry_color_difference(glms_vec3_scale(sum, 0.25f),
                                   quarry_color_at(backdrop->channels, x, y));
}

/* Beyond the frame all is sharp, so that the flood can't go round below the figure. */
static void measure_sharpness(flood *work) {
    quarry_frame frame = work->backdrop->frame;
    quarry_frame inner = {frame.left + 2, frame.top + 2, frame.right - 2, frame.bottom - 2};
    for (int y = 0, at = 0; y < work->rim.height; y++) {
        for (int x = 0; x < work->rim.width; x++, at++) {
            bool is_inside = quarry_frame_holds(inner, x, y);
            int depth = quarry_min(y - inner.top, quarry_min(x - inner.left, inner.right - 1 - x));
            work->sharpness.values[at] = is_inside ? sharpness_at(work->backdrop, x, y) : 1.0f;
            work->rim.values[at] = is_inside && depth < RIM_WIDTH ? QUARRY_ON : 0;
        }
    }
}

static bool find_open_ground(flood *work, quarry_job *job) {
    const float edge_over_grain = 2.5f, coarse_grain = 0.85f;
    const size_t grain_area = 12;
    quarry_byte_image *open = &work->open;
    float grain = quarry_float_image_quantile(&work->sharpness, &work->rim, coarse_grain);
    quarry_byte_image_above(open, &work->sharpness,
                            glm_max(edge_over_grain * grain, QUARRY_LEAST_NOISE));
    if (!quarry_remove_small_parts(open, grain_area, job) ||
        !quarry_dilate(open, open, SEAL_RADIUS, job))
        return false;
    quarry_byte_image_invert(open);

    quarry_components parts;
    if (!quarry_components_find(&parts, open, QUARRY_JOIN_SIDES, QUARRY_EDGES_CLAMP, job))
        return false;
    quarry_components_count_in(&parts, &work->rim);
    for (size_t i = 0; i < parts.count; i++)
        parts.items[i].keep = parts.items[i].shared > 0;
    quarry_components_draw(open, &parts);
    quarry_components_release(&parts);
    quarry_float_image_from_plane(&work->trust, open);
    return quarry_dilate(open, open, SEAL_RADIUS + 2, job);
}

static bool compare_with_guess(flood *work, quarry_job *job) {
    quarry_backdrop *backdrop = work->backdrop;
    quarry_float_image *difference = &backdrop->difference;
    size_t area = quarry_float_image_area(difference);
    for (int c = 0; c < 3; c++) {
        if (!quarry_float_image_blur_trusted(&work->guess, &backdrop->channels[c], &work->trust,
                                             GUESS_SIGMA, QUARRY_EDGES_CLAMP, job))
            return false;
        for (size_t i = 0; i < area; i++) {
            float miss = backdrop->channels[c].values[i] - work->guess.values[i];
            difference->values[i] = (c == 0 ? 0.0f : difference->values[i]) + miss * miss / 3.0f;
        }
    }
    for (size_t i = 0; i < area; i++) {
        bool is_framed = quarry_frame_holds(backdrop->frame, (int)(i % difference->width),
                                            (int)(i / difference->width));
        difference->values[i] =
            is_framed && !work->open.values[i] ? sqrtf(difference->values[i]) : 0.0f;
    }
    backdrop->noise = QUARRY_LEAST_NOISE;
    return true;
}

bool quarry_backdrop_flood(quarry_backdrop *backdrop, quarry_job *job) {
    int width = backdrop->difference.width, height = backdrop->difference.height;
    quarry_scratch scratch = {0};
    flood work = {.backdrop = backdrop};
    bool ok = quarry_scratch_byte_image(&scratch, &work.rim, width, height, job) &&
              quarry_scratch_byte_image(&scratch, &work.open, width, height, job) &&
              quarry_scratch_float_image(&scratch, &work.sharpness, width, height, job) &&
              quarry_scratch_float_image(&scratch, &work.trust, width, height, job) &&
              quarry_scratch_float_image(&scratch, &work.guess, width, height, job);
    if (ok)
        measure_sharpness(&work);
    ok = ok && find_open_ground(&work, job) && compare_with_guess(&work, job);
    quarry_scratch_free(&scratch);
    return ok;
}
