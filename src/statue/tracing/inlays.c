#include "statue/tracing/inlays.h"

#include "image/blur.h"
#include "image/components.h"
#include "image/levels.h"
#include "image/morphology.h"
#include "statue/tracing/lighting.h"

#include <string.h>

/* In pixels of the masks. */
enum {
    LEAST_AREA = 110,
    LARGEST_GLINT = 900,
    GLINT_RADIUS = 3,
    RIM_REACH = 3, /* within which an inlay's edge gives way to lit stone */
    TIP_REACH = 3, /* by which the outline may lie beyond the dark core */
};
static const float GRAIN_SIGMA = 0.6f;

/* Tones run from 0 on an inlay to 1 on the stone that is expected there. */
static const float CORE_TONE = 0.33f;
static const float OUTLINE_TONE = 0.5f;
static const float STONE_TONE = 0.55f;

static const float NEAR_BLACK = 0.3f; /* of the way from the blackest to well-lit stone */
static const float MOST_IN_HOLLOWS = 0.6f, LEAST_SHARP_RIM = 0.5f; /* shares of a dark part */

typedef struct {
    const quarry_projection *projection;
    const quarry_frontage *front;
    quarry_field tone;
    quarry_plane spare, lit;
    float black;
} finder;

/* Shade that the light explains is no darker than expected, however black it is. */
static bool measure_blackness(finder *work, quarry_scratch *scratch, quarry_job *job) {
    const float well_lit = 0.75f, blackest = 0.002f, palest_black = 0.38f, faintest_light = 0.08f;
    const quarry_projection *projection = work->projection;
    const quarry_plane *visible = &projection->visible;
    quarry_field expected, *tone = &work->tone;
    if (!quarry_scratch_field(scratch, &expected, tone->width, tone->height, job) ||
        !quarry_field_blur(tone, &projection->luma, GRAIN_SIGMA, QUARRY_EDGES_CLAMP, job))
        return false;
    quarry_expect_shading(&expected, tone, visible, work->front, job);
    float stone = quarry_field_quantile(tone, visible, well_lit);
    float black = glm_min(quarry_field_quantile(tone, visible, blackest), palest_black * stone);
    work->black = black;
    float range = glm_max(stone - black, faintest_light);
    for (size_t i = 0; i < quarry_field_area(tone); i++) {
        float light = glm_min(expected.values[i] - black, range * NEAR_BLACK / CORE_TONE);
        float shortfall = glm_max(faintest_light * range - light, 0.0f);
        tone->values[i] = (tone->values[i] - black + shortfall) / (light + shortfall);
    }
    return true;
}

static bool measure_gold(finder *work, quarry_job *job) {
    quarry_field *tone = &work->tone;
    for (size_t i = 0; i < quarry_field_area(tone); i++)
        tone->values[i] = 1.0f - work->projection->gold.values[i];
    return quarry_field_blur(tone, tone, GRAIN_SIGMA, QUARRY_EDGES_CLAMP, job);
}

/* Opening parts the cores from black veins, and from slivers of backdrop along the outline. */
static bool find_cores(quarry_plane *cores, finder *work, quarry_job *job) {
    quarry_plane_above(cores, &work->tone, CORE_TONE);
    quarry_plane_invert(cores);
    quarry_plane_intersect(cores, &work->projection->visible);
    if (!quarry_erode(&work->spare, &work->front->cover, work->projection->slack, job))
        return false;
    quarry_plane_intersect(cores, &work->spare);
    return quarry_fill_small_holes(cores, LARGEST_GLINT, job) && quarry_open(cores, cores, 1, job);
}

/* An inlay ends abruptly in lit stone, where a shadow fades. */
static bool keep_sharp_rimmed(quarry_components *parts, const quarry_plane *cores, finder *work,
                              quarry_job *job) {
    quarry_plane *rim = &work->spare, *lit = &work->lit;
    int reach = (int)(RIM_REACH * glm_clamp(work->projection->softness, 1.0f, 3.0f));
    size_t *rim_areas = quarry_alloc(parts->count, sizeof *rim_areas, job);
    quarry_plane_above(lit, &work->tone, STONE_TONE);
    quarry_plane_intersect(lit, &work->projection->visible);
    bool ok = rim_areas && quarry_erode(rim, cores, 1, job) && quarry_dilate(lit, lit, reach, job);
    if (ok) {
        quarry_plane_invert(rim);
        quarry_components_count_in(parts, rim);
        for (size_t i = 0; i < parts->count; i++)
            rim_areas[i] = parts->items[i].shared;
        quarry_plane_intersect(rim, lit);
        quarry_components_count_in(parts, rim);
        for (size_t i = 0; i < parts->count; i++)
            parts->items[i].keep &= parts->items[i].shared > LEAST_SHARP_RIM * rim_areas[i];
    }
    quarry_free(rim_areas);
    return ok;
}

static bool reject_shadows(quarry_inlays *inlays, finder *work, quarry_scratch *scratch,
                           quarry_job *job) {
    quarry_plane *cores = &inlays->set;
    quarry_components parts;
    if (!quarry_frontage_hollows(&inlays->hollows, work->front, work->projection->slack, scratch,
                                 job) ||
        !quarry_remove_small_parts(cores, LEAST_AREA, job) ||
        !quarry_components_find(&parts, cores, QUARRY_JOIN_CORNERS, QUARRY_EDGES_CLAMP, job))
        return false;
    bool is_gold = work->projection->gold.values != NULL;
    quarry_components_count_in(&parts, &inlays->hollows);
    for (size_t i = 0; i < parts.count; i++)
        parts.items[i].keep =
            is_gold || parts.items[i].shared < MOST_IN_HOLLOWS * parts.items[i].area;
    bool ok = keep_sharp_rimmed(&parts, cores, work, job);
    for (size_t i = 0; i < parts.count; i++)
        inlays->shadow_count += !parts.items[i].keep;

    memcpy(inlays->shadows.values, cores->values, quarry_plane_area(cores));
    quarry_components_draw(cores, &parts);
    quarry_plane_subtract(&inlays->shadows, cores);
    quarry_components_release(&parts);
    return ok;
}

/* Near the cores the picture itself draws the edge, which keeps corners sharp. Closing only fills
 * what lies well within it. */
static bool draw_outlines(quarry_inlays *inlays, finder *work, quarry_job *job) {
    quarry_plane *inside = &inlays->set, *near = &work->spare;
    if (!quarry_close(inside, inside, GLINT_RADIUS, job) ||
        !quarry_fill_small_holes(inside, LARGEST_GLINT, job) ||
        !quarry_dilate(near, inside, TIP_REACH, job))
        return false;
    quarry_plane_intersect(near, &work->front->cover);
    for (size_t i = 0; i < quarry_plane_area(near); i++) {
        float level = 0.5f + OUTLINE_TONE - work->tone.values[i];
        inlays->level.values[i] = inside->values[i] | (near->values[i] & quarry_to_byte(level));
        inside->values[i] = inlays->level.values[i] > QUARRY_ON / 2 ? QUARRY_ON : 0;
    }

    quarry_components parts;
    if (!quarry_fill_small_holes(inside, LARGEST_GLINT, job) ||
        !quarry_remove_small_parts(inside, LEAST_AREA, job) ||
        !quarry_dilate(near, inside, 1, job) || !quarry_erode(&work->lit, inside, 1, job) ||
        !quarry_components_find(&parts, inside, QUARRY_JOIN_CORNERS, QUARRY_EDGES_CLAMP, job))
        return false;
    inlays->count = parts.count;
    inlays->black = parts.count > 0 ? work->black : 0.0f;
    quarry_components_release(&parts);
    for (size_t i = 0; i < quarry_plane_area(near); i++)
        inlays->level.values[i] = work->lit.values[i] | (near->values[i] & inlays->level.values[i]);
    return true;
}

bool quarry_inlays_find(quarry_inlays *inlays, const quarry_projection *projection,
                        const quarry_frontage *front, quarry_scratch *scratch, quarry_job *job) {
    *inlays = (quarry_inlays){0};
    int width = front->width, height = front->height;
    quarry_scratch own = {0};
    finder work = {.projection = projection, .front = front};
    bool ok = quarry_scratch_plane(scratch, &inlays->level, width, height, job) &&
              quarry_scratch_plane(scratch, &inlays->set, width, height, job) &&
              quarry_scratch_plane(scratch, &inlays->shadows, width, height, job) &&
              quarry_scratch_field(&own, &work.tone, width, height, job) &&
              quarry_scratch_plane(&own, &work.spare, width, height, job) &&
              quarry_scratch_plane(&own, &work.lit, width, height, job) &&
              (projection->gold.values ? measure_gold(&work, job)
                                       : measure_blackness(&work, &own, job)) &&
              find_cores(&inlays->set, &work, job) && reject_shadows(inlays, &work, scratch, job) &&
              draw_outlines(inlays, &work, job);
    quarry_scratch_free(&own);
    return ok;
}
