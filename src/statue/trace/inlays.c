#include "statue/trace/inlays.h"

#include "image/blur.h"
#include "image/components.h"
#include "image/levels.h"
#include "image/morphology.h"
#include "statue/trace/align/lighting.h"
#include "statue/trace/cores.h"

/* In pixels of the masks. */
enum {
    GLINT_RADIUS = 9,
    GLINT_INSET = 2, /* closing rounds corners, so it counts only this far within its outline */
    CHIP_REACH = 22,
    HIGHLIGHT_RADIUS = 22,
    LARGEST_HIGHLIGHT = 20000,
    TIP_REACH = 3, /* by which the outline may lie beyond the dark core */
};
static const float GRAIN_SIGMA = 0.6f, SURROUNDINGS_SIGMA = 7.0f;

/* Tones run from 0 on an inlay to 1 on the stone around it. */
static const float OUTLINE_TONE = 0.5f, HIGHLIGHT_TONE = 0.62f, CHIP_TONE = 0.22f;
/* Of the picture's range: stone is never taken to be nearer to black. */
static const float FAINTEST_LIGHT = 0.08f;

typedef struct {
    quarry_core_search search;
    quarry_float_image tone, trust;
    quarry_byte_image bays, near, closed;
} finder;

/* Gold is made dark, so that both kinds of inlay are found alike. */
static bool measure_grey(quarry_core_search *search, quarry_job *job) {
    const float well_lit = 0.75f, blackest = 0.002f, palest_black = 0.3f;
    const quarry_projection *projection = search->projection;
    const float *gold = projection->gold.values;
    quarry_float_image *grey = &search->grey;
    for (size_t i = 0; i < quarry_float_image_area(grey); i++)
        grey->values[i] = gold ? 1.0f - gold[i] : projection->luma.values[i];
    if (!quarry_float_image_blur(grey, grey, GRAIN_SIGMA, QUARRY_EDGES_CLAMP, job) ||
        !quarry_erode(&search->inner, &search->gbuffer->cover, projection->slack, job))
        return false;
    quarry_byte_image_intersect(&search->inner, &projection->visible);
    search->stone =
        glm_max(quarry_float_image_quantile(grey, &search->inner, well_lit), FAINTEST_LIGHT);
    search->black = gold ? 0.0f
                         : glm_min(quarry_float_image_quantile(grey, &search->inner, blackest),
                                   palest_black * search->stone);
    return true;
}

/* Shade that the light explains is no inlay, however black it is. */
static void explain_shade(finder *work, const quarry_float_image *expected) {
    const float inlay_share = 0.55f; /* of the light that is expected, at most */
    quarry_core_search *search = &work->search;
    float noise = 0.3f * FAINTEST_LIGHT * (search->stone - search->black);
    for (size_t i = 0; i < quarry_float_image_area(expected); i++) {
        float seen = search->grey.values[i] - search->black + noise;
        bool is_explained = seen > inlay_share * (expected->values[i] - search->black);
        search->explained.values[i] = is_explained ? QUARRY_ON : 0;
    }
}

/* An outline lies halfway to the stone beside it, be that lit or in shade. */
static bool measure_tone(finder *work, const quarry_byte_image *cores, quarry_job *job) {
    const quarry_core_search *search = &work->search;
    if (!quarry_close(&work->bays, cores, HIGHLIGHT_RADIUS, job) ||
        !quarry_fill_small_holes(&work->bays, LARGEST_HIGHLIGHT, job) ||
        !quarry_dilate(&work->near, &work->bays, TIP_REACH, job))
        return false;
    size_t area = quarry_byte_image_area(cores);
    for (size_t i = 0; i < area; i++)
        work->trust.values[i] = search->inner.values[i] && !work->near.values[i];
    if (!quarry_float_image_blur_trusted(&work->tone, &search->grey, &work->trust,
                                         SURROUNDINGS_SIGMA, QUARRY_EDGES_CLAMP, job))
        return false;
    float least = FAINTEST_LIGHT * (search->stone - search->black);
    for (size_t i = 0; i < area; i++)
        work->tone.values[i] = (search->grey.values[i] - search->black) /
                               glm_max(work->tone.values[i] - search->black, least);
    return true;
}

/* A glint may part a corner from its inlay, and leave it too small to be found alone. */
static bool add_chips(quarry_byte_image *cores, const quarry_byte_image *shadows, finder *work,
                      quarry_job *job) {
    quarry_byte_image *chips = &work->closed;
    if (!quarry_dilate(chips, cores, CHIP_REACH, job))
        return false;
    for (size_t i = 0; i < quarry_byte_image_area(cores); i++)
        if (work->tone.values[i] > CHIP_TONE || work->search.explained.values[i])
            chips->values[i] = 0;
    quarry_byte_image_intersect(chips, &work->search.inner);
    quarry_byte_image_subtract(chips, shadows);
    if (!quarry_open(chips, chips, 2, job))
        return false;
    quarry_byte_image_unite(cores, chips);
    return true;
}

/* Glass mirrors the light in broad grey facets. They lie in the bays of the black, where stone
 * would be far brighter, and are wider than the black's blurred edge. */
static bool add_highlights(quarry_byte_image *cores, finder *work, quarry_job *job) {
    quarry_byte_image *highlight = &work->bays, *too_bright = &work->near;
    quarry_byte_image_above(too_bright, &work->tone, HIGHLIGHT_TONE);
    quarry_byte_image_subtract(highlight, too_bright);
    quarry_byte_image_subtract(highlight, cores);
    quarry_byte_image_intersect(highlight, &work->search.inner);
    if (!quarry_open(highlight, highlight, 1, job))
        return false;
    quarry_byte_image_unite(cores, highlight);
    return true;
}

static bool count_parts(size_t *count, const quarry_byte_image *set, quarry_job *job) {
    quarry_components parts;
    bool ok = quarry_components_find(&parts, set, QUARRY_JOIN_CORNERS, QUARRY_EDGES_CLAMP, job);
    *count = parts.count;
    quarry_components_release(&parts);
    return ok;
}

/* Near the cores the picture itself draws the edge, which keeps corners sharp. Closing only fills
 * what lies well within it. */
static bool draw_outlines(quarry_inlays *inlays, finder *work, quarry_job *job) {
    quarry_byte_image *inside = &inlays->set, *near = &work->near, *closed = &work->closed;
    if (!quarry_close(closed, inside, GLINT_RADIUS, job) ||
        !quarry_fill_small_holes(closed, QUARRY_LARGEST_GLINT, job) ||
        !quarry_dilate(near, closed, TIP_REACH, job) ||
        !quarry_erode(closed, closed, GLINT_INSET, job))
        return false;
    quarry_byte_image_intersect(near, &work->search.gbuffer->cover);
    for (size_t i = 0; i < quarry_byte_image_area(near); i++) {
        float level = 0.5f + OUTLINE_TONE - work->tone.values[i];
        inlays->level.values[i] =
            inside->values[i] | closed->values[i] | (near->values[i] & quarry_to_byte(level));
        inside->values[i] = inlays->level.values[i] > QUARRY_ON / 2 ? QUARRY_ON : 0;
    }

    if (!quarry_fill_small_holes(inside, QUARRY_LARGEST_GLINT, job) ||
        !quarry_remove_small_parts(inside, QUARRY_SMALLEST_INLAY, job) ||
        !quarry_dilate(near, inside, 1, job) || !quarry_erode(closed, inside, 1, job) ||
        !count_parts(&inlays->count, inside, job))
        return false;
    inlays->black = inlays->count > 0 ? work->search.black : 0.0f;
    for (size_t i = 0; i < quarry_byte_image_area(near); i++)
        inlays->level.values[i] = closed->values[i] | (near->values[i] & inlays->level.values[i]);
    quarry_byte_image_subtract(&inlays->shadows, near);
    return quarry_remove_small_parts(&inlays->shadows, QUARRY_SMALLEST_INLAY, job) &&
           count_parts(&inlays->shadow_count, &inlays->shadows, job);
}

bool quarry_inlays_find(quarry_inlays *inlays, const quarry_projection *projection,
                        const quarry_gbuffer *gbuffer, quarry_scratch *scratch, quarry_job *job) {
    *inlays = (quarry_inlays){0};
    int width = gbuffer->width, height = gbuffer->height;
    quarry_scratch own = {0};
    finder work = {.search = {.projection = projection, .gbuffer = gbuffer}};
    bool ok = quarry_scratch_byte_image(scratch, &inlays->level, width, height, job) &&
              quarry_scratch_byte_image(scratch, &inlays->set, width, height, job) &&
              quarry_scratch_byte_image(scratch, &inlays->shadows, width, height, job) &&
              quarry_scratch_float_image(scratch, &inlays->expected, width, height, job) &&
              quarry_scratch_float_image(&own, &work.search.grey, width, height, job) &&
              quarry_scratch_byte_image(&own, &work.search.inner, width, height, job) &&
              quarry_scratch_float_image(&own, &work.tone, width, height, job) &&
              quarry_scratch_float_image(&own, &work.trust, width, height, job) &&
              quarry_scratch_byte_image(&own, &work.bays, width, height, job) &&
              quarry_scratch_byte_image(&own, &work.near, width, height, job) &&
              quarry_scratch_byte_image(&own, &work.closed, width, height, job) &&
              quarry_gbuffer_hollows(&inlays->hollows, gbuffer, projection->slack, scratch, job) &&
              quarry_scratch_byte_image(&own, &work.search.explained, width, height, job) &&
              measure_grey(&work.search, job);
    if (ok)
        quarry_expect_shading(&inlays->expected, &projection->luma, &work.search.inner, gbuffer,
                              job);
    /* No shadow is golden. */
    if (ok && !projection->gold.values) {
        work.search.hollows = inlays->hollows;
        explain_shade(&work, &inlays->expected);
    }
    ok = ok && quarry_find_cores(&inlays->set, &inlays->shadows, &work.search, job) &&
         measure_tone(&work, &inlays->set, job) && add_highlights(&inlays->set, &work, job) &&
         add_chips(&inlays->set, &inlays->shadows, &work, job) && draw_outlines(inlays, &work, job);
    quarry_scratch_free(&own);
    return ok;
}
