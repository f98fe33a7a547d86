#include "statue/trace/align/alignment.h"

#include "image/fit.h"
#include "image/levels.h"
#include "image/sample.h"
#include "statue/figure/front.h"

enum {
    AFFINE_TERMS = 6,
    ROBUST_ROUNDS = 4,
    SPREAD_SAMPLES = 2048,
};

static const float HALF_MASK = 0.5f * QUARRY_MASK_HEIGHT;
static const float BEND_CELL = (float)QUARRY_MASK_HEIGHT / QUARRY_BEND_ROWS;

static vec2s step_in_picture(const quarry_alignment *alignment, vec2s step) {
    return glms_vec2_muladds(alignment->across, step.x, glms_vec2_scale(alignment->down, step.y));
}

vec2s quarry_alignment_apply(const quarry_alignment *alignment, vec2s place) {
    vec2s bent = place;
    for (int axis = 0; axis < 2 && alignment->bend[axis].values; axis++)
        bent.raw[axis] += quarry_float_image_sample(&alignment->bend[axis], place.x / BEND_CELL,
                                                    place.y / BEND_CELL, QUARRY_EDGES_CLAMP);
    return glms_vec2_add(alignment->origin, step_in_picture(alignment, bent));
}

static float sample_shares(const quarry_float_image *picture, vec2s shares) {
    return quarry_float_image_sample(picture, glm_clamp_zo(shares.x) * (float)picture->width,
                                     glm_clamp_zo(shares.y) * (float)picture->height,
                                     QUARRY_EDGES_CLAMP);
}

float quarry_alignment_sample(const quarry_alignment *alignment, const quarry_float_image *picture,
                              vec2s place) {
    return sample_shares(picture, quarry_alignment_apply(alignment, place));
}

void quarry_alignment_warp(quarry_float_image *out, const quarry_float_image *picture,
                           const quarry_alignment *alignment, const quarry_job *job) {
    const int stride = 8; /* pixels over which the bend is as good as straight */
    float pixel = (float)QUARRY_MASK_HEIGHT / (float)out->height;
#pragma omp parallel for num_threads(quarry_threads(job))
    for (int y = 0; y < out->height; y++) {
        float *row = out->values + (size_t)y * out->width;
        vec2s place = glms_vec2_scale(quarry_vec2(0.5f, (float)y + 0.5f), pixel);
        vec2s to = quarry_alignment_apply(alignment, place);
        for (int start = 0; start < out->width; start += stride) {
            vec2s from = to;
            place.x += (float)stride * pixel;
            to = quarry_alignment_apply(alignment, place);
            for (int k = 0; k < stride && start + k < out->width; k++)
                row[start + k] =
                    sample_shares(picture, glms_vec2_lerp(from, to, (float)k / stride));
        }
    }
}

bool quarry_matches_add(quarry_matches *matches, quarry_match match, quarry_job *job) {
    if (!quarry_reserve(&matches->items, &matches->capacity, matches->count + 1, sizeof match, job))
        return false;
    matches->items[matches->count++] = match;
    return true;
}

float quarry_matches_spread(const quarry_matches *matches, float share) {
    float sizes[SPREAD_SAMPLES];
    size_t count = 0;
    for (size_t i = 0; i < matches->count; i += matches->count / SPREAD_SAMPLES + 1)
        sizes[count++] = fabsf(matches->items[i].shift);
    return quarry_quantile(sizes, count, share);
}

/* The unknowns are how far a place moves in x and in y: for each HALF_MASK that it lies right of
 * the centre, for each that it lies below, and anyway. */
static void affine_terms(float terms[AFFINE_TERMS], const quarry_match *match, vec2s centre) {
    vec2s offset = glms_vec2_divs(glms_vec2_sub(match->place, centre), HALF_MASK);
    for (int axis = 0; axis < 2; axis++) {
        terms[axis] = match->direction.raw[axis] * offset.x;
        terms[2 + axis] = match->direction.raw[axis] * offset.y;
        terms[4 + axis] = match->direction.raw[axis];
    }
}

static void prefer_plain_scaling(quarry_fit *fit, const quarry_alignment *alignment,
                                 float picture_aspect, float weight) {
    float scale = alignment->down.y / HALF_MASK;
    float stretch = (alignment->across.x * picture_aspect - alignment->down.y) / scale;
    quarry_fit_add(fit, (float[AFFINE_TERMS]){1, 0, 0, -1}, -stretch, weight);
    quarry_fit_add(fit, (float[AFFINE_TERMS]){0, 1}, -alignment->across.y / scale, weight);
    quarry_fit_add(fit, (float[AFFINE_TERMS]){0, 0, 1}, -alignment->down.x * picture_aspect / scale,
                   weight);
}

void quarry_alignment_fit_affine(quarry_alignment *alignment, const quarry_matches *matches,
                                 float tolerance, float picture_aspect) {
    const float damping = 0.3f, plain_weight = 1.0f; /* against about 1 for each match */
    vec2s centre = glms_vec2_zero();
    for (size_t i = 0; i < matches->count; i++)
        centre = glms_vec2_muladds(matches->items[i].place, 1.0f / (float)matches->count, centre);

    float move[AFFINE_TERMS] = {0};
    for (int round = ROBUST_ROUNDS; round > 0; round--) {
        quarry_fit fit = {.unknowns = AFFINE_TERMS};
        for (size_t i = 0; i < matches->count; i++) {
            const quarry_match *match = &matches->items[i];
            float terms[AFFINE_TERMS];
            affine_terms(terms, match, centre);
            float miss = match->shift - quarry_fit_predict(terms, move, AFFINE_TERMS);
            float trust = quarry_robust_weight(miss, tolerance * (float)round);
            quarry_fit_add(&fit, terms, match->shift, match->weight * trust);
        }
        if (picture_aspect > 0.0f)
            prefer_plain_scaling(&fit, alignment, picture_aspect, plain_weight);
        quarry_fit_solve(&fit, damping, move);
    }

    vec2s per_x = quarry_vec2(move[0] / HALF_MASK, move[1] / HALF_MASK);
    vec2s per_y = quarry_vec2(move[2] / HALF_MASK, move[3] / HALF_MASK);
    vec2s at_origin = glms_vec2_muladds(per_x, -centre.x, quarry_vec2(move[4], move[5]));
    at_origin = glms_vec2_muladds(per_y, -centre.y, at_origin);
    quarry_alignment before = *alignment;
    alignment->origin = glms_vec2_add(before.origin, step_in_picture(&before, at_origin));
    alignment->across = glms_vec2_add(before.across, step_in_picture(&before, per_x));
    alignment->down = glms_vec2_add(before.down, step_in_picture(&before, per_y));
}

static vec2s bend_at(vec2s place, const quarry_matches *matches, float tolerance, float sigma) {
    const float stiffness = 1.5f; /* matches' worth of staying put */
    vec2s move = glms_vec2_zero();
    for (int round = 2; round > 0; round--) {
        quarry_fit fit = {.unknowns = 2};
        for (size_t i = 0; i < matches->count; i++) {
            const quarry_match *match = &matches->items[i];
            float reach = glms_vec2_distance2(match->place, place) / (sigma * sigma);
            if (reach > 9.0f)
                continue;
            float miss = match->shift - glms_vec2_dot(match->direction, move);
            float trust = quarry_robust_weight(miss, tolerance * (float)(round * round));
            quarry_fit_add(&fit, match->direction.raw, match->shift,
                           match->weight * trust * expf(-0.5f * reach));
        }
        quarry_fit_solve(&fit, stiffness, move.raw);
    }
    return move;
}

void quarry_alignment_fit_bend(quarry_alignment *alignment, const quarry_matches *matches,
                               float tolerance, float sigma, const quarry_job *job) {
    quarry_float_image *bend = alignment->bend;
#pragma omp parallel for num_threads(quarry_threads(job))
    for (int row = 0; row < bend->height; row++) {
        for (int column = 0; column < bend->width; column++) {
            vec2s cell = quarry_vec2((float)column + 0.5f, (float)row + 0.5f);
            vec2s move = bend_at(glms_vec2_scale(cell, BEND_CELL), matches, tolerance, sigma);
            bend[0].values[row * bend->width + column] += move.x;
            bend[1].values[row * bend->width + column] += move.y;
        }
    }
}
