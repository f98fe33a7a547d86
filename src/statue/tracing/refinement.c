#include "statue/tracing/refinement.h"

#include "image/blur.h"
#include "image/levels.h"
#include "image/morphology.h"
#include "image/resize.h"
#include "statue/tracing/lighting.h"
#include "statue/tracing/patches.h"

/* In pixels of the masks. */
enum {
    EDGE_REACH = 7,
    RIM_WIDTH = 5, /* within the outline, where the backdrop may show */
    LEAST_SLACK = 2,
    MOST_SLACK = 7,
};
static const float SAME_SHAPE = 3.5f; /* how closely most of the outline then meets the picture's */

typedef struct {
    quarry_placement *placement;
    const quarry_frontage *front;
    const quarry_field *luma;
    quarry_field smooth_luma; /* blurred for sampling at the patches' size */
    quarry_matches matches;

    /* At the patches' size. */
    quarry_field inner, expected, mesh_detail, picture_detail, trust;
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
    for (size_t i = 0; i < work->front->outline_count; i++) {
        quarry_outline_point point = work->front->outline[i];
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

static bool match_shading(refinement *work, float reach, quarry_job *job) {
    const float inlay_darkness = 0.4f;
    quarry_field *seen = &work->picture_detail;
    quarry_alignment_warp(seen, &work->smooth_luma, &work->placement->alignment, job);
    for (size_t i = 0; i < quarry_field_area(seen); i++) {
        bool is_stone = seen->values[i] > inlay_darkness * work->expected.values[i];
        work->trust.values[i] = is_stone ? work->inner.values[i] : 0.0f;
        work->mesh_detail.values[i] = work->expected.values[i];
    }
    return quarry_keep_detail(seen, &work->trust, job) &&
           quarry_keep_detail(&work->mesh_detail, &work->inner, job) &&
           quarry_match_patches(&work->matches, &work->mesh_detail, seen, reach, job);
}

static bool expect_detail(refinement *work, quarry_scratch *scratch, quarry_job *job) {
    const quarry_frontage *front = work->front;
    quarry_plane inner;
    quarry_field full;
    if (!quarry_scratch_plane(scratch, &inner, front->width, front->height, job) ||
        !quarry_scratch_field(scratch, &full, front->width, front->height, job) ||
        !quarry_erode(&inner, &front->cover, RIM_WIDTH, job))
        return false;
    quarry_placement_keep(&inner, work->placement, QUARRY_SIGHT_FIGURE);
    quarry_alignment_warp(&work->trust, &work->smooth_luma, &work->placement->alignment, job);
    quarry_expect_shading(&full, &work->trust, &inner, front, job);
    if (!quarry_field_resample(&work->expected, &full, QUARRY_EDGES_CLAMP, job))
        return false;
    quarry_field_from_plane(&full, &inner);
    return quarry_field_resample(&work->inner, &full, QUARRY_EDGES_CLAMP, job);
}

static bool prepare(refinement *work, quarry_scratch *scratch, quarry_job *job) {
    const quarry_field *luma = work->luma;
    int height = work->front->height / QUARRY_PATCH_SHRINK;
    int width = work->front->width * height / work->front->height;
    quarry_field *small[] = {&work->inner, &work->expected, &work->mesh_detail,
                             &work->picture_detail, &work->trust};
    for (size_t i = 0; i < QUARRY_COUNT(small); i++) {
        if (!quarry_scratch_field(scratch, small[i], width, height, job))
            return false;
    }
    float luma_per_pixel = glms_vec2_norm(work->placement->alignment.down) * (float)luma->height;
    float sigma = 0.4f * QUARRY_PATCH_SHRINK * luma_per_pixel;
    return quarry_scratch_field(scratch, &work->smooth_luma, luma->width, luma->height, job) &&
           quarry_field_blur(&work->smooth_luma, luma, sigma, QUARRY_EDGES_CLAMP, job) &&
           expect_detail(work, scratch, job);
}

/* Near the answer the outline is matched on edges, and further off on the silhouette. */
static bool find_matches(refinement *work, float reach, quarry_job *job) {
    work->matches.count = 0;
    bool ok = reach <= EDGE_REACH ? match_edges(work, job)
                                  : quarry_placement_match(&work->matches, work->placement,
                                                           work->front, reach, job);
    return ok && match_shading(work, reach, job);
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

static bool bend_to_fit(refinement *work, quarry_scratch *scratch, quarry_job *job) {
    static const struct {
        float reach, sigma;
    } steps[] = {{56, 110}, {36, 70}, {20, 50}, {14, 40}, {EDGE_REACH, 30}, {EDGE_REACH, 30}};
    quarry_alignment *alignment = &work->placement->alignment;
    int columns = work->front->width * QUARRY_BEND_ROWS / work->front->height + 1;
    if (!quarry_scratch_field(scratch, &alignment->bend[0], columns, QUARRY_BEND_ROWS, job) ||
        !quarry_scratch_field(scratch, &alignment->bend[1], columns, QUARRY_BEND_ROWS, job))
        return false;
    for (size_t i = 0; i < QUARRY_COUNT(steps); i++) {
        if (!find_matches(work, steps[i].reach, job))
            return false;
        quarry_alignment_fit_bend(alignment, &work->matches, 0.4f * steps[i].reach, steps[i].sigma,
                                  job);
    }
    return true;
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
    bool ok = quarry_placement_match(&work->matches, work->placement, work->front, reach, job);
    *miss = quarry_matches_spread(&work->matches, most_of_it);
    return ok;
}

bool quarry_placement_refine(quarry_placement *placement, int *slack, const quarry_field *luma,
                             const quarry_frontage *front, quarry_scratch *scratch,
                             quarry_job *job) {
    quarry_scratch own = {0};
    refinement work = {.placement = placement, .front = front, .luma = luma};
    float miss = 0.0f;
    bool ok = prepare(&work, &own, job) && refine_affine(&work, job) &&
              measure_outline_miss(&miss, &work, job) &&
              (miss < SAME_SHAPE || bend_to_fit(&work, scratch, job));
    *slack = quarry_clamp((int)(0.4f * miss), LEAST_SLACK, MOST_SLACK);
    quarry_free(work.matches.items);
    quarry_scratch_free(&own);
    return ok;
}
