#include "statue/trace/align/refinement.h"

#include "image/blur.h"
#include "image/morphology.h"
#include "image/resize.h"
#include "statue/figure/front.h"
#include "statue/trace/align/head_turn.h"
#include "statue/trace/align/lighting.h"
#include "statue/trace/align/patches.h"

/* In pixels of the masks. */
enum {
    EDGE_REACH = 7,
    SMALL_HEIGHT = 320,
    RIM_WIDTH = 8, /* within the outline, where the backdrop may show */
    LEAST_SLACK = 2,
    MOST_SLACK = 7,
};
static const float SAME_SHAPE = 3.5f; /* how closely most of the outline then meets the picture's */

/* Shading is compared on small copies. */
typedef struct {
    quarry_float_image luma; /* covers the picture, about as finely as the others cover the masks */
    quarry_float_image inner; /* 1 where the mesh shows stone away from its outline */
    quarry_float_image expected, mesh_detail, picture_detail, trust;
} shading;

typedef struct {
    quarry_placement *placement;
    const quarry_gbuffer *gbuffer;
    const quarry_float_image *luma;
    quarry_matches matches;
    shading small;
    quarry_byte_image inner; /* these two have the masks' size */
    quarry_float_image full;
} refinement;

static float step_across(const refinement *work, quarry_outline_point point, float shift) {
    const float half_length = 2.0f;
    const quarry_alignment *alignment = &work->placement->alignment;
    vec2s along = quarry_vec2(-point.outward.y, point.outward.x);
    float step = 0.0f;
    for (int k = -1; k <= 1; k++) {
        vec2s start = glms_vec2_muladds(along, half_length * (float)k, point.place);
        vec2s inner = glms_vec2_muladds(point.outward, shift - 1.0f, start);
        vec2s outer = glms_vec2_muladds(point.outward, shift + 1.0f, start);
        step += quarry_alignment_sample(alignment, work->luma, inner) -
                quarry_alignment_sample(alignment, work->luma, outer);
    }
    return fabsf(step) / 3.0f;
}

/* The silhouette is coarse and spreads with its threshold; the picture's own edge does neither. */
static bool match_edges(refinement *work, quarry_job *job) {
    const float clear_step = 0.08f;
    for (size_t i = 0; i < work->gbuffer->outline_count; i++) {
        quarry_outline_point point = work->gbuffer->outline[i];
        if (quarry_placement_sight(work->placement, point.place) == QUARRY_SIGHT_UNKNOWN)
            continue;
        float steps[2 * EDGE_REACH + 1];
        int best = 0;
        for (int k = 0; k <= 2 * EDGE_REACH; k++) {
            steps[k] = step_across(work, point, (float)(k - EDGE_REACH));
            best = steps[k] > steps[best] ? k : best;
        }
        if (best == 0 || best == 2 * EDGE_REACH)
            continue;
        float curvature = 2.0f * steps[best] - steps[best - 1] - steps[best + 1];
        float fraction = 0.5f * (steps[best + 1] - steps[best - 1]) / curvature;
        quarry_match match = {point.place, point.outward, (float)(best - EDGE_REACH) + fraction,
                              glm_min(steps[best] / clear_step, 1.0f)};
        if (!quarry_matches_add(&work->matches, match, job))
            return false;
    }
    return true;
}

/* An inlay's blurred edge would pass for a fold, so its neighbours are left out with it. */
static bool is_plain_stone(const shading *at, int x, int y) {
    const float inlay_darkness = 0.33f;
    const quarry_float_image *seen = &at->picture_detail;
    float darkest = 1.0f;
    for (int step = -1; step <= 1; step += 2) {
        darkest = glm_min(darkest, quarry_float_image_at(seen, x + step, y, QUARRY_EDGES_CLAMP));
        darkest = glm_min(darkest, quarry_float_image_at(seen, x, y + step, QUARRY_EDGES_CLAMP));
    }
    return darkest > inlay_darkness * at->expected.values[y * seen->width + x];
}

static bool measure_picture_detail(refinement *work, quarry_job *job) {
    shading *at = &work->small;
    quarry_float_image *seen = &at->picture_detail;
    quarry_alignment_warp(seen, &at->luma, &work->placement->alignment, job);
    for (int y = 0, i = 0; y < seen->height; y++) {
        for (int x = 0; x < seen->width; x++, i++)
            at->trust.values[i] = at->inner.values[i] > 0.0f && is_plain_stone(at, x, y);
    }
    return quarry_keep_detail(seen, &at->trust, job);
}

static bool measure_mesh_detail(refinement *work, quarry_job *job) {
    shading *at = &work->small;
    if (!quarry_float_image_resample(&at->expected, &work->full, QUARRY_EDGES_CLAMP, job))
        return false;
    int width = at->inner.width, height = at->inner.height;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int column = (2 * x + 1) * work->inner.width / (2 * width);
            int row = (2 * y + 1) * work->inner.height / (2 * height);
            at->inner.values[y * width + x] = quarry_byte_image_at(&work->inner, column, row) != 0;
            at->mesh_detail.values[y * width + x] = at->expected.values[y * width + x];
        }
    }
    return quarry_keep_detail(&at->mesh_detail, &at->inner, job);
}

static bool expect_detail(refinement *work, quarry_job *job) {
    shading *at = &work->small;
    if (!quarry_erode(&work->inner, &work->gbuffer->cover, RIM_WIDTH, job))
        return false;
    quarry_placement_keep(&work->inner, work->placement, QUARRY_SIGHT_FIGURE);
    quarry_alignment_warp(&at->trust, &at->luma, &work->placement->alignment, job);
    quarry_expect_shading(&work->full, &at->trust, &work->inner, work->gbuffer, job);
    return measure_mesh_detail(work, job);
}

static bool make_small_fields(refinement *work, quarry_scratch *scratch, quarry_job *job) {
    shading *at = &work->small;
    int height = SMALL_HEIGHT, width = work->gbuffer->width * height / work->gbuffer->height;
    quarry_float_image *fields[] = {&at->inner, &at->expected, &at->mesh_detail,
                                    &at->picture_detail, &at->trust};
    for (size_t i = 0; i < QUARRY_COUNT(fields); i++) {
        if (!quarry_scratch_float_image(scratch, fields[i], width, height, job))
            return false;
    }
    const quarry_float_image *luma = work->luma;
    float masks_share = glms_vec2_norm(work->placement->alignment.down) * QUARRY_MASK_HEIGHT;
    float rows = glm_min((float)height / masks_share, (float)luma->height);
    int columns = (int)ceilf(rows * (float)luma->width / (float)luma->height);
    return quarry_scratch_float_image(scratch, &at->luma, columns, (int)ceilf(rows), job) &&
           quarry_float_image_resample(&at->luma, luma, QUARRY_EDGES_CLAMP, job);
}

static bool prepare(refinement *work, quarry_scratch *scratch, quarry_job *job) {
    int width = work->gbuffer->width, height = work->gbuffer->height;
    return quarry_scratch_byte_image(scratch, &work->inner, width, height, job) &&
           quarry_scratch_float_image(scratch, &work->full, width, height, job) &&
           make_small_fields(work, scratch, job) && expect_detail(work, job);
}

/* Near the answer the outline is matched on edges, and further off on the silhouette. */
static bool find_matches(refinement *work, float reach, quarry_job *job) {
    work->matches.count = 0;
    bool ok = reach <= EDGE_REACH ? match_edges(work, job)
                                  : quarry_placement_match(&work->matches, work->placement,
                                                           work->gbuffer, reach, job);
    const shading *at = &work->small;
    return ok && measure_picture_detail(work, job) &&
           quarry_match_patches(&work->matches, &at->mesh_detail, &at->picture_detail, reach, job);
}

static bool refine_affine(refinement *work, quarry_job *job) {
    static const float tolerances[] = {4.0f, 2.0f};
    for (size_t i = 0; i < QUARRY_COUNT(tolerances); i++) {
        if (!find_matches(work, EDGE_REACH, job))
            return false;
        quarry_alignment_fit_affine(&work->placement->alignment, &work->matches, tolerances[i],
                                    0.0f);
    }
    return true;
}

/* In pixels. Relaxing lets a false match fade, where true ones are found again in the next step. */
typedef struct {
    float reach, sigma, relaxing;
} bend_step;

static bool bend_once(refinement *work, bend_step step, quarry_job *job) {
    quarry_alignment *alignment = &work->placement->alignment;
    if (!find_matches(work, step.reach, job))
        return false;
    quarry_alignment_fit_bend(alignment, &work->matches, 0.5f * step.reach, step.sigma, job);
    quarry_float_image *bend = alignment->bend;
    float cells = step.relaxing * QUARRY_BEND_ROWS / QUARRY_MASK_HEIGHT;
    return quarry_float_image_blur(&bend[0], &bend[0], cells, QUARRY_EDGES_CLAMP, job) &&
           quarry_float_image_blur(&bend[1], &bend[1], cells, QUARRY_EDGES_CLAMP, job);
}

static bool follow_head_turn(refinement *work, quarry_job *job) {
    const float tolerance = 100.0f, sigma = 20.0f; /* pixels */
    const shading *at = &work->small;
    work->matches.count = 0;
    if (!measure_picture_detail(work, job) ||
        !quarry_match_head_turn(&work->matches, work->gbuffer, &at->mesh_detail,
                                &at->picture_detail, job))
        return false;
    quarry_alignment_fit_bend(&work->placement->alignment, &work->matches, tolerance, sigma, job);
    return true;
}

/* The light is read again once the broad features meet. */
static bool bend_to_fit(refinement *work, quarry_scratch *scratch, quarry_job *job) {
    static const bend_step broadest = {60, 100, 60};
    static const bend_step finer[] = {{40, 60, 16}, {22, 44, 16},        {18, 32, 16},
                                      {12, 30, 14}, {EDGE_REACH, 34, 0}, {EDGE_REACH, 28, 0}};
    quarry_float_image *bend = work->placement->alignment.bend;
    int columns = work->gbuffer->width * QUARRY_BEND_ROWS / work->gbuffer->height + 1;
    bool ok = quarry_scratch_float_image(scratch, &bend[0], columns, QUARRY_BEND_ROWS, job) &&
              quarry_scratch_float_image(scratch, &bend[1], columns, QUARRY_BEND_ROWS, job) &&
              bend_once(work, broadest, job) && follow_head_turn(work, job) &&
              expect_detail(work, job);
    for (size_t i = 0; ok && i < QUARRY_COUNT(finer); i++)
        ok = bend_once(work, finer[i], job);
    return ok;
}

/* How far most of the outline is from the picture's. Edges that lie right under it outweigh a
 * silhouette that a busy backdrop has frayed. */
static bool measure_outline_miss(float *miss, refinement *work, quarry_job *job) {
    const float reach = 56.0f, most_of_it = 0.85f, on_the_edge = 1.5f;
    work->matches.count = 0;
    if (!match_edges(work, job))
        return false;
    *miss = quarry_matches_spread(&work->matches, most_of_it);
    if (*miss < on_the_edge)
        return true;
    work->matches.count = 0;
    bool ok = quarry_placement_match(&work->matches, work->placement, work->gbuffer, reach, job);
    *miss = quarry_matches_spread(&work->matches, most_of_it);
    return ok;
}

bool quarry_placement_refine(quarry_placement *placement, int *slack,
                             const quarry_float_image *luma, const quarry_gbuffer *gbuffer,
                             quarry_scratch *scratch, quarry_job *job) {
    quarry_scratch own = {0};
    refinement work = {.placement = placement, .gbuffer = gbuffer, .luma = luma};
    float miss = 0.0f;
    bool ok = prepare(&work, &own, job) && refine_affine(&work, job) &&
              measure_outline_miss(&miss, &work, job) &&
              (miss < SAME_SHAPE || bend_to_fit(&work, scratch, job));
    *slack = quarry_clamp((int)(0.4f * miss), LEAST_SLACK, MOST_SLACK);
    quarry_free(work.matches.items);
    quarry_scratch_free(&own);
    return ok;
}
