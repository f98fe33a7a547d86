#include "statue/trace/inlays.h"

#include "image/blur.h"
#include "image/components.h"
#include "image/levels.h"
#include "image/morphology.h"
#include "statue/trace/align/lighting.h"

#include <string.h>

/* In pixels of the masks. */
enum {
    LEAST_AREA = 110,
    LARGEST_GLINT = 900,
    LARGEST_FEATURE = 2000, /* an eye socket or an open mouth */
    GLINT_RADIUS = 4,
    HIGHLIGHT_RADIUS = 22,
    LARGEST_HIGHLIGHT = 20000,
    VOTE_CELL = 4,
    TWIN_SLACK = 20,
    RIM_REACH = 3, /* within which an inlay's edge gives way to lit stone */
    TIP_REACH = 3, /* by which the outline may lie beyond the dark core */
};
static const float GRAIN_SIGMA = 0.6f, VOTE_SIGMA = 14.0f;

/* Tones run from 0 on an inlay to 1 on the stone that is expected there. */
static const float BLACK_TONE = 0.22f;
static const float CORE_TONE = 0.33f;
static const float OUTLINE_TONE = 0.5f;
static const float STONE_TONE = 0.55f;
static const float HIGHLIGHT_TONE = 0.62f;

static const float NEAR_BLACK = 0.3f; /* of the way from the blackest to well-lit stone */

/* Shares of a dark part, past which it is a shadow. */
static const float SMALL_IN_HOLLOWS = 0.55f, LARGE_IN_HOLLOWS = 0.8f;

/* A pixel of the rim votes 1 if it is sharp, and 0 if soft. */
static const float VOTE_IN_HOLLOW = 0.58f, LEAST_VOTE = 0.46f;

typedef struct {
    const quarry_projection *projection;
    const quarry_gbuffer *gbuffer;
    quarry_float_image tone;
    quarry_byte_image inner; /* what is visible, less a margin along the outline */
    quarry_byte_image spare, lit, highlight;
    float black;
} finder;

/* Shade that the light explains is no darker than expected, however black it is. */
static bool measure_blackness(finder *work, quarry_scratch *scratch, quarry_job *job) {
    const float well_lit = 0.75f, blackest = 0.002f, palest_black = 0.38f, faintest_light = 0.08f;
    const quarry_projection *projection = work->projection;
    const quarry_byte_image *visible = &projection->visible;
    quarry_float_image expected, *tone = &work->tone;
    if (!quarry_scratch_float_image(scratch, &expected, tone->width, tone->height, job) ||
        !quarry_float_image_blur(tone, &projection->luma, GRAIN_SIGMA, QUARRY_EDGES_CLAMP, job))
        return false;
    quarry_expect_shading(&expected, tone, visible, work->gbuffer, job);
    float stone = quarry_float_image_quantile(tone, visible, well_lit);
    float black =
        glm_min(quarry_float_image_quantile(tone, visible, blackest), palest_black * stone);
    work->black = black;
    float range = glm_max(stone - black, faintest_light);
    for (size_t i = 0; i < quarry_float_image_area(tone); i++) {
        float light = glm_min(expected.values[i] - black, range * NEAR_BLACK / CORE_TONE);
        float shortfall = glm_max(faintest_light * range - light, 0.0f);
        tone->values[i] = (tone->values[i] - black + shortfall) / (light + shortfall);
    }
    return true;
}

static bool measure_gold(finder *work, quarry_job *job) {
    quarry_float_image *tone = &work->tone;
    for (size_t i = 0; i < quarry_float_image_area(tone); i++)
        tone->values[i] = 1.0f - work->projection->gold.values[i];
    return quarry_float_image_blur(tone, tone, GRAIN_SIGMA, QUARRY_EDGES_CLAMP, job);
}

/* Opening parts the cores from black veins, and from slivers of backdrop along the outline. */
static bool find_cores(quarry_byte_image *cores, finder *work, quarry_job *job) {
    quarry_byte_image_above(cores, &work->tone, CORE_TONE);
    quarry_byte_image_invert(cores);
    if (!quarry_erode(&work->inner, &work->gbuffer->cover, work->projection->slack, job))
        return false;
    quarry_byte_image_intersect(&work->inner, &work->projection->visible);
    quarry_byte_image_intersect(cores, &work->inner);
    return quarry_fill_small_holes(cores, LARGEST_GLINT, job) &&
           quarry_open(cores, cores, 1, job) && quarry_remove_small_parts(cores, LEAST_AREA, job);
}

/* Glass mirrors the light in broad grey facets. They lie in the bays of the black, where stone
 * would be far brighter, and are wider than the black's blurred edge. */
static bool find_highlight(quarry_byte_image *highlight, const quarry_byte_image *cores,
                           finder *work, quarry_job *job) {
    quarry_byte_image *too_bright = &work->spare;
    quarry_byte_image_above(too_bright, &work->tone, HIGHLIGHT_TONE);
    if (!quarry_close(highlight, cores, HIGHLIGHT_RADIUS, job) ||
        !quarry_fill_small_holes(highlight, LARGEST_HIGHLIGHT, job))
        return false;
    quarry_byte_image_subtract(highlight, too_bright);
    quarry_byte_image_subtract(highlight, cores);
    quarry_byte_image_intersect(highlight, &work->inner);
    return quarry_open(highlight, highlight, 1, job);
}

/* A smooth mesh may have no hollow for them, but eyes, nostrils and ears come in pairs. */
static bool has_twin_on_face(const quarry_component *part, const quarry_components *parts,
                             const quarry_gbuffer *gbuffer) {
    const float most_growth = 2.5f;
    if (part->area > LARGEST_FEATURE || part->centre.y > (float)gbuffer->neck_row)
        return false;
    vec2s mirrored = quarry_vec2(2.0f * gbuffer->face_column - part->centre.x, part->centre.y);
    for (size_t i = 0; i < parts->count; i++) {
        const quarry_component *other = &parts->items[i];
        float growth = (float)other->area / (float)part->area;
        if (other != part && growth < most_growth && growth > 1.0f / most_growth &&
            glms_vec2_distance(other->centre, mirrored) < TWIN_SLACK)
            return true;
    }
    return false;
}

static bool reject_by_place(quarry_inlays *inlays, const quarry_gbuffer *gbuffer, quarry_job *job) {
    quarry_byte_image *cores = &inlays->set;
    quarry_components parts;
    if (!quarry_components_find(&parts, cores, QUARRY_JOIN_CORNERS, QUARRY_EDGES_CLAMP, job))
        return false;
    quarry_components_count_in(&parts, &inlays->hollows);
    for (size_t i = 0; i < parts.count; i++) {
        quarry_component *part = &parts.items[i];
        float most = part->area > LARGEST_FEATURE ? LARGE_IN_HOLLOWS : SMALL_IN_HOLLOWS;
        part->keep = (float)part->shared < most * (float)part->area &&
                     !has_twin_on_face(part, &parts, gbuffer);
    }
    quarry_components_draw(cores, &parts);
    quarry_components_release(&parts);
    return true;
}

static size_t cell_of(const quarry_float_image *cells, size_t pixel, size_t width) {
    return pixel / width / VOTE_CELL * cells->width + pixel % width / VOTE_CELL;
}

/* An inlay ends abruptly in lit stone, where a shadow fades. A sharp rim in a hollow may be an
 * arm's edge, and so counts for less. */
static bool count_rim_votes(quarry_float_image *votes, quarry_float_image *voters,
                            const quarry_inlays *inlays, finder *work, quarry_job *job) {
    const quarry_byte_image *visible = &work->projection->visible;
    quarry_byte_image *rim = &work->spare, *lit = &work->lit;
    int reach = (int)(RIM_REACH * glm_clamp(work->projection->softness, 1.0f, 3.0f));
    quarry_byte_image_above(lit, &work->tone, STONE_TONE);
    quarry_byte_image_intersect(lit, visible);
    quarry_byte_image *far_from_black = rim;
    quarry_byte_image_above(far_from_black, &work->tone, BLACK_TONE);
    if (!quarry_dilate(lit, lit, reach - 1, job) ||
        !quarry_erode(far_from_black, far_from_black, reach, job))
        return false;
    quarry_byte_image_subtract(lit, far_from_black);
    if (!quarry_dilate(rim, &inlays->set, 1, job))
        return false;
    quarry_byte_image_subtract(rim, &inlays->set);
    quarry_byte_image_intersect(rim, &work->inner);
    quarry_byte_image_subtract(rim, &work->highlight);
    for (size_t i = 0; i < quarry_byte_image_area(rim); i++) {
        if (!rim->values[i])
            continue;
        size_t cell = cell_of(votes, i, rim->width);
        float vote = !lit->values[i] ? 0.0f : inlays->hollows.values[i] ? VOTE_IN_HOLLOW : 1.0f;
        voters->values[cell] += 1.0f;
        votes->values[cell] += (vote - votes->values[cell]) / voters->values[cell];
    }
    return true;
}

/* Each dark pixel goes by the rim near it, which parts an inlay from a shadow that it runs into. */
static bool reject_by_rim(quarry_inlays *inlays, finder *work, quarry_job *job) {
    quarry_byte_image *cores = &inlays->set;
    int columns = cores->width / VOTE_CELL + 1, rows = cores->height / VOTE_CELL + 1;
    quarry_scratch scratch = {0};
    quarry_float_image votes, voters;
    bool ok = quarry_scratch_float_image(&scratch, &votes, columns, rows, job) &&
              quarry_scratch_float_image(&scratch, &voters, columns, rows, job) &&
              count_rim_votes(&votes, &voters, inlays, work, job) &&
              quarry_float_image_blur_trusted(&votes, &votes, &voters, VOTE_SIGMA / VOTE_CELL,
                                              QUARRY_EDGES_CLAMP, job);
    for (size_t i = 0; ok && i < quarry_byte_image_area(cores); i++) {
        if (cores->values[i] && votes.values[cell_of(&votes, i, cores->width)] < LEAST_VOTE)
            cores->values[i] = 0;
    }
    quarry_scratch_free(&scratch);
    return ok;
}

static bool count_parts(size_t *count, const quarry_byte_image *set, quarry_job *job) {
    quarry_components parts;
    bool ok = quarry_components_find(&parts, set, QUARRY_JOIN_CORNERS, QUARRY_EDGES_CLAMP, job);
    *count = parts.count;
    quarry_components_release(&parts);
    return ok;
}

/* No shadow is golden. */
static bool reject_shadows(quarry_inlays *inlays, finder *work, quarry_job *job) {
    quarry_byte_image *cores = &inlays->set;
    if (work->projection->gold.values)
        return true;
    memcpy(inlays->shadows.values, cores->values, quarry_byte_image_area(cores));
    if (!reject_by_place(inlays, work->gbuffer, job) ||
        !find_highlight(&work->highlight, cores, work, job) || !reject_by_rim(inlays, work, job) ||
        !reject_by_place(inlays, work->gbuffer, job) ||
        !quarry_remove_small_parts(cores, LEAST_AREA, job))
        return false;
    quarry_byte_image_subtract(&inlays->shadows, cores);
    return count_parts(&inlays->shadow_count, &inlays->shadows, job);
}

/* Near the cores the picture itself draws the edge, which keeps corners sharp. Closing only fills
 * what lies well within it. */
static bool draw_outlines(quarry_inlays *inlays, finder *work, quarry_job *job) {
    quarry_byte_image *inside = &inlays->set, *near = &work->spare;
    quarry_byte_image *closed = &work->lit;
    if (!find_highlight(&work->highlight, inside, work, job))
        return false;
    for (size_t i = 0; i < quarry_byte_image_area(inside); i++)
        inside->values[i] |= work->highlight.values[i];
    if (!quarry_close(closed, inside, GLINT_RADIUS, job) ||
        !quarry_fill_small_holes(closed, LARGEST_GLINT, job) ||
        !quarry_dilate(near, closed, TIP_REACH, job) ||
        !quarry_erode(closed, closed, GLINT_RADIUS - 1, job))
        return false;
    quarry_byte_image_intersect(near, &work->gbuffer->cover);
    for (size_t i = 0; i < quarry_byte_image_area(near); i++) {
        float level = 0.5f + OUTLINE_TONE - work->tone.values[i];
        inlays->level.values[i] =
            inside->values[i] | closed->values[i] | (near->values[i] & quarry_to_byte(level));
        inside->values[i] = inlays->level.values[i] > QUARRY_ON / 2 ? QUARRY_ON : 0;
    }

    if (!quarry_fill_small_holes(inside, LARGEST_GLINT, job) ||
        !quarry_remove_small_parts(inside, LEAST_AREA, job) ||
        !quarry_dilate(near, inside, 1, job) || !quarry_erode(&work->lit, inside, 1, job) ||
        !count_parts(&inlays->count, inside, job))
        return false;
    inlays->black = inlays->count > 0 ? work->black : 0.0f;
    for (size_t i = 0; i < quarry_byte_image_area(near); i++)
        inlays->level.values[i] = work->lit.values[i] | (near->values[i] & inlays->level.values[i]);
    return true;
}

bool quarry_inlays_find(quarry_inlays *inlays, const quarry_projection *projection,
                        const quarry_gbuffer *gbuffer, quarry_scratch *scratch, quarry_job *job) {
    *inlays = (quarry_inlays){0};
    int width = gbuffer->width, height = gbuffer->height;
    quarry_scratch own = {0};
    finder work = {.projection = projection, .gbuffer = gbuffer};
    bool ok = quarry_scratch_byte_image(scratch, &inlays->level, width, height, job) &&
              quarry_scratch_byte_image(scratch, &inlays->set, width, height, job) &&
              quarry_scratch_byte_image(scratch, &inlays->shadows, width, height, job) &&
              quarry_scratch_float_image(&own, &work.tone, width, height, job) &&
              quarry_scratch_byte_image(&own, &work.inner, width, height, job) &&
              quarry_scratch_byte_image(&own, &work.highlight, width, height, job) &&
              quarry_scratch_byte_image(&own, &work.spare, width, height, job) &&
              quarry_scratch_byte_image(&own, &work.lit, width, height, job) &&
              (projection->gold.values ? measure_gold(&work, job)
                                       : measure_blackness(&work, &own, job)) &&
              find_cores(&inlays->set, &work, job) &&
              quarry_gbuffer_hollows(&inlays->hollows, gbuffer, projection->slack, scratch, job) &&
              reject_shadows(inlays, &work, job) && draw_outlines(inlays, &work, job);
    quarry_scratch_free(&own);
    return ok;
}
