#include "statue/trace/veins.h"

#include "image/blur.h"
#include "image/components.h"
#include "image/levels.h"
#include "image/morphology.h"
#include "image/skeleton.h"

#include <string.h>

/* In pixels of the masks. */
enum {
    VEIN_RADIUS = 3,
    INLAY_MARGIN = 2,
    CURVE_REACH = 2,
};
static const float GRAIN_SIGMA = 0.7f, TAPER_SIGMA = 9.0f;
static const float SHORTEST_VEIN = 14.0f;

/* Contrast is a line's depth as a share of the brightness beside it. */
static const float FAINT_CONTRAST = 0.06f, CLEAR_CONTRAST = 0.15f, FULL_CONTRAST = 0.3f;
/* What a crease can have, for each unit of its strength: a soft one, and the sharpest. */
static const float FOLD_CONTRAST = 0.25f, SLIT_CONTRAST = 1.2f;
static const float DIMMEST_STONE = 0.3f; /* of the typical; in deeper shade noise rules */

/* The contrast that carving can have: for each unit of that which the mesh has in this light, and
 * for each share of its brightness by which the stone around a line varies. */
static const float OF_MESH_LINES = 1.15f, OF_UNEVEN_LIGHT = 0.2f;
/* The second, where the picture has carving that the mesh has not. */
static const float OF_STRANGE_LIGHT = 0.36f;
/* A vein that is proven somewhere is doubted this much less along the rest, as it crosses folds. */
static const float CARVING_ALONG = 0.5f;
static const float MANY_SEAMS = 0.5f; /* heights of the figure */

typedef struct {
    const quarry_projection *projection;
    quarry_float_image smooth;
    quarry_float_image contrast, excess; /* the second is without what a crease explains */
    quarry_float_image proof;            /* and this without all that carving could */
    quarry_byte_image stone, grey, depth, lines;
    quarry_byte_image creases[QUARRY_LINE_DIRECTIONS];
    quarry_byte_image carving; /* the contrast that shading alone may have */
    float faint, clear;
    int radius; /* of the widest vein */
} finder;

static bool widen_creases(finder *work, const quarry_gbuffer *gbuffer, quarry_scratch *scratch,
                          quarry_job *job) {
    int slack = work->projection->slack + (int)glm_min(work->projection->softness - 0.8f, 4.0f);
    for (int k = 0; k < QUARRY_LINE_DIRECTIONS; k++) {
        if (!quarry_scratch_byte_image(scratch, &work->creases[k], gbuffer->width, gbuffer->height,
                                       job) ||
            !quarry_dilate(&work->creases[k], &gbuffer->creases[k], slack, job))
            return false;
    }
    return true;
}

static bool find_stone(finder *work, const quarry_inlays *inlays, const quarry_gold_seams *seams,
                       quarry_job *job) {
    quarry_byte_image *stone = &work->stone;
    for (size_t i = 0; i < quarry_byte_image_area(stone); i++)
        stone->values[i] = inlays->set.values[i] | inlays->shadows.values[i] |
                           (seams->level.values[i] ? QUARRY_ON : 0);
    if (!quarry_dilate(stone, stone, INLAY_MARGIN, job))
        return false;
    quarry_byte_image_invert(stone);
    quarry_byte_image_intersect(stone, &work->projection->visible);
    /* Where the crown meets the masks' top, nothing beyond it says that it is an outline. */
    memset(stone->values, 0, (size_t)VEIN_RADIUS * stone->width);
    return true;
}

/* Most of the stone has no vein, so its usual depth is the picture's noise. That is as strong in
 * the shade, where it must not pass for contrast. Returns the least brightness to divide by. */
static float set_thresholds(finder *work) {
    const float without_veins = 0.7f, faint_over_noise = 2.0f, clear_over_noise = 3.3f;
    quarry_float_image_from_plane(&work->contrast, &work->depth);
    float noise = quarry_float_image_quantile(&work->contrast, &work->stone, without_veins);
    float stone =
        glm_max(quarry_float_image_quantile(&work->smooth, &work->stone, 0.5f), 1.0f / 255.0f);
    work->faint = glm_max(FAINT_CONTRAST, faint_over_noise * noise / stone);
    work->clear = glm_max(CLEAR_CONTRAST, clear_over_noise * noise / stone);
    return 255.0f * glm_max(DIMMEST_STONE * stone, faint_over_noise * noise / work->faint);
}

/* Beyond the figure all is made black, so that its dark rim is no valley against a pale backdrop.
 */
static bool measure_contrast(finder *work, float black, quarry_job *job) {
    const quarry_projection *projection = work->projection;
    quarry_float_image *smooth = &work->smooth;
    size_t area = quarry_float_image_area(smooth);
    for (size_t i = 0; i < area; i++)
        smooth->values[i] = projection->luma.values[i] - black;
    if (!quarry_float_image_blur(smooth, smooth, GRAIN_SIGMA, QUARRY_EDGES_CLAMP, job))
        return false;
    quarry_byte_image_from_field(&work->grey, smooth);
    quarry_byte_image_intersect(&work->grey, &projection->visible);
    if (!quarry_black_top_hat(&work->depth, &work->grey, work->radius, job))
        return false;

    float dimmest = set_thresholds(work);
    for (size_t i = 0; i < area; i++) {
        float depth = work->depth.values[i] & work->stone.values[i];
        work->contrast.values[i] = depth / glm_max(depth + work->grey.values[i], dimmest);
    }
    return true;
}

/* A vein crosses evenly lit stone, whereas a fold or a curl has a lit side and a shaded one. */
static bool measure_unevenness(finder *work, quarry_job *job) {
    quarry_byte_image *brightest = &work->carving, *dimmest = &work->lines;
    size_t area = quarry_byte_image_area(brightest);
    for (size_t i = 0; i < area; i++) {
        brightest->values[i] = work->grey.values[i] + work->depth.values[i];
        dimmest->values[i] = brightest->values[i] | ~work->stone.values[i];
    }
    if (!quarry_dilate(brightest, brightest, 2 * work->radius, job) ||
        !quarry_erode(dimmest, dimmest, 2 * work->radius, job))
        return false;
    float factor = work->projection->is_other_shape ? OF_STRANGE_LIGHT : OF_UNEVEN_LIGHT;
    for (size_t i = 0; i < area; i++) {
        float swing = 1.0f - dimmest->values[i] / (brightest->values[i] + 1.0f);
        work->carving.values[i] = quarry_to_byte(factor * swing);
    }
    return true;
}

static bool measure_carving(finder *work, const quarry_inlays *inlays, quarry_job *job) {
    quarry_byte_image *lit = &work->grey, *lines = &work->lines;
    if (!measure_unevenness(work, job))
        return false;
    quarry_byte_image_from_field(lit, &inlays->expected);
    if (!quarry_black_top_hat(lines, lit, work->radius, job))
        return false;
    for (size_t i = 0; i < quarry_byte_image_area(lit); i++)
        lines->values[i] =
            work->stone.values[i] & quarry_to_byte(OF_MESH_LINES * lines->values[i] /
                                                   (lines->values[i] + lit->values[i] + 1.0f));
    if (!quarry_dilate(lines, lines, work->projection->slack, job))
        return false;
    for (size_t i = 0; i < quarry_byte_image_area(lit); i++)
        work->carving.values[i] = (uint8_t)quarry_max(work->carving.values[i], lines->values[i]);
    return true;
}

/* The direction in which the brightness curves up most, which is across the line. */
static int direction_across(const quarry_float_image *smooth, int x, int y) {
    const int r = CURVE_REACH;
    const quarry_edges clamp = QUARRY_EDGES_CLAMP;
    float sideways = quarry_float_image_at(smooth, x - r, y, clamp) +
                     quarry_float_image_at(smooth, x + r, y, clamp);
    float upright = quarry_float_image_at(smooth, x, y - r, clamp) +
                    quarry_float_image_at(smooth, x, y + r, clamp);
    float falling = quarry_float_image_at(smooth, x - r, y - r, clamp) +
                    quarry_float_image_at(smooth, x + r, y + r, clamp);
    float rising = quarry_float_image_at(smooth, x + r, y - r, clamp) +
                   quarry_float_image_at(smooth, x - r, y + r, clamp);
    float turns = atan2f(0.7f * (falling - rising), sideways - upright) / (2.0f * GLM_PIf);
    return quarry_wrap((int)lroundf(turns * QUARRY_LINE_DIRECTIONS), QUARRY_LINE_DIRECTIONS);
}

/* Only a crease that runs the same way counts against a line, so a vein may cross a fold. */
static void discount_creases(finder *work) {
    int width = work->smooth.width;
    for (size_t i = 0; i < quarry_float_image_area(&work->contrast); i++) {
        float contrast = work->contrast.values[i];
        if (contrast <= work->faint)
            continue;
        int direction = direction_across(&work->smooth, (int)(i % width), (int)(i / width));
        float crease = work->creases[direction].values[i] / 255.0f;
        float carving = work->carving.values[i] / 255.0f;
        float of_crease = crease * glm_lerp(FOLD_CONTRAST, SLIT_CONTRAST, crease);
        work->excess.values[i] = contrast - glm_max(of_crease, CARVING_ALONG * carving);
        work->proof.values[i] = contrast - glm_max(of_crease, carving);
    }
}

/* A faint line counts if it is clear somewhere, and long enough to be no speck. */
static bool keep_lines(quarry_byte_image *lines, const finder *work, quarry_job *job) {
    quarry_components parts;
    quarry_byte_image_above(lines, &work->excess, work->faint);
    if (!quarry_components_find(&parts, lines, QUARRY_JOIN_CORNERS, QUARRY_EDGES_CLAMP, job))
        return false;
    quarry_components_keep_peaks(&parts, &work->proof, work->clear);
    for (size_t i = 0; i < parts.count; i++)
        parts.items[i].keep &= parts.items[i].major > SHORTEST_VEIN;
    quarry_components_draw(lines, &parts);
    quarry_components_release(&parts);
    return true;
}

static bool find_skeleton(quarry_byte_image *skeleton, const quarry_byte_image *lines,
                          const finder *work, float full, quarry_job *job) {
    quarry_byte_image_above(skeleton, &work->contrast, glm_lerp(0.5f * work->faint, full, 0.33f));
    quarry_byte_image_intersect(skeleton, lines);
    return quarry_close(skeleton, skeleton, 1, job) && quarry_thin(skeleton, job);
}

/* How much line lies near each pixel: 1 along a vein, and half of that at a free end. */
static bool measure_length_nearby(quarry_float_image *nearby, const quarry_byte_image *lines,
                                  const quarry_byte_image *inlays, const finder *work,
                                  quarry_job *job) {
    const float diagonal_line = 0.85f * 0.4f / TAPER_SIGMA; /* what the blur leaves of one */
    quarry_byte_image centres = work->depth;
    memcpy(centres.values, lines->values, quarry_byte_image_area(lines));
    if (!quarry_thin(&centres, job))
        return false;
    for (size_t i = 0; i < quarry_byte_image_area(lines); i++)
        nearby->values[i] = centres.values[i] | inlays->values[i] ? 1.0f / diagonal_line : 0.0f;
    return quarry_float_image_blur(nearby, nearby, TAPER_SIGMA, QUARRY_EDGES_CLAMP, job);
}

/* The picture's blur fattens a line and rounds its ends. So only the top of its profile is kept,
 * and less of it towards a free end. */
static bool draw_veins(quarry_veins *veins, const quarry_inlays *inlays, finder *work,
                       quarry_job *job) {
    const float clearest = 0.85f, cut_along = 0.4f, cut_at_end = 0.8f, level_at_end = 0.7f;
    quarry_byte_image *lines = &work->lines, *peaks = &work->grey;
    quarry_float_image *nearby = &work->excess;
    float full = glm_clamp(quarry_float_image_quantile(&work->contrast, lines, clearest),
                           work->clear, glm_max(FULL_CONTRAST, work->clear));
    quarry_byte_image_from_field(peaks, &work->contrast);
    if (!measure_length_nearby(nearby, lines, &inlays->set, work, job) ||
        !quarry_dilate(peaks, peaks, 2, job) || !quarry_dilate(lines, lines, 1, job))
        return false;
    for (size_t i = 0; i < quarry_byte_image_area(lines); i++) {
        if (!lines->values[i] || !peaks->values[i])
            continue;
        float peak = peaks->values[i] / 255.0f;
        float along = glm_percentc(0.5f, 1.0f, nearby->values[i]);
        float cut = glm_lerp(cut_at_end, cut_along, along);
        float profile = glm_percentc(cut, 1.0f, work->contrast.values[i] / peak);
        float strength = glm_percentc(0.5f * work->faint, full, peak);
        veins->level.values[i] =
            quarry_to_byte(profile * strength * glm_lerp(level_at_end, 1.0f, along));
    }
    return find_skeleton(&veins->skeleton, lines, work, full, job);
}

bool quarry_veins_find(quarry_veins *veins, const quarry_projection *projection,
                       const quarry_inlays *inlays, const quarry_gold_seams *seams,
                       const quarry_gbuffer *gbuffer, quarry_scratch *scratch, quarry_job *job) {
    int width = gbuffer->width, height = gbuffer->height;
    if (!quarry_scratch_byte_image(scratch, &veins->level, width, height, job) ||
        !quarry_scratch_byte_image(scratch, &veins->skeleton, width, height, job))
        return false;
    /* Where the cracks are golden and the mesh is not the picture's, dark lines are its carving. */
    if (seams->length > MANY_SEAMS && projection->is_other_shape)
        return true;
    quarry_scratch own = {0};
    finder work = {.projection = projection,
                   .radius = VEIN_RADIUS + (int)glm_min(0.4f * projection->softness, 2.0f)};
    bool ok = quarry_scratch_byte_image(&own, &work.carving, width, height, job) &&
              quarry_scratch_float_image(&own, &work.smooth, width, height, job) &&
              quarry_scratch_float_image(&own, &work.contrast, width, height, job) &&
              quarry_scratch_float_image(&own, &work.proof, width, height, job) &&
              quarry_scratch_float_image(&own, &work.excess, width, height, job) &&
              quarry_scratch_byte_image(&own, &work.stone, width, height, job) &&
              quarry_scratch_byte_image(&own, &work.lines, width, height, job) &&
              quarry_scratch_byte_image(&own, &work.grey, width, height, job) &&
              quarry_scratch_byte_image(&own, &work.depth, width, height, job) &&
              widen_creases(&work, gbuffer, &own, job) && find_stone(&work, inlays, seams, job) &&
              measure_contrast(&work, inlays->black, job) && measure_carving(&work, inlays, job);
    if (ok)
        discount_creases(&work);
    ok = ok && keep_lines(&work.lines, &work, job) && draw_veins(veins, inlays, &work, job);
    quarry_scratch_free(&own);
    return ok;
}
