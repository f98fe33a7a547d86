#include "statue/stone/marks.h"

#include "image/blur.h"
#include "image/components.h"
#include "image/distance.h"
#include "image/levels.h"
#include "image/skeleton.h"

/* Lengths are in thousandths of the tile's longer side, about a millimetre of the statue. */
static const float GROUND_SIGMA = 16.0f;
static const float GRAIN_SIGMA = 0.8f;
static const float INPAINT_SIGMA = 3.0f;
static const float MARGIN = 1.2f;         /* of a mark's soft edge, beyond its threshold */
static const float LONGEST_DOT = 14.0f;   /* a shorter mark reads as a dot, whatever its shape */
static const float LONGEST_DASH = 34.0f;  /* and up to here too, unless it is as thin as a hair */
static const float LONGEST_SPECK = 72.0f; /* a longer round mark is the stone's own clouding */
static const float LINE_SIGMA = 0.75f, ALONG_SIGMA = 4.0f; /* of the crack mask */

static const float LEAST_DARKNESS = 0.035f; /* as a share of the ground's brightness */
static const float GRAINS_IN_A_MARK = 2.5f; /* standard deviations */
static const float VISIBLE_SPECK = 2.2f;    /* thresholds: a paler speck is part of the grain */
static const float HAIR_ELONGATION = 6.0f;
static const float CRACK_ELONGATION = 2.5f; /* major over minor axis */
static const float CRACK_FULLNESS = 0.45f;  /* a forked or bent crack fills less of its ellipse */

static float pixels_per_length(const quarry_float_image *tile) {
    return (float)quarry_max(tile->width, tile->height) / 1000.0f;
}

/* How much darker each pixel is than the clear stone around it. */
static bool measure_darkness(quarry_float_image *darkness, const quarry_image *color,
                             quarry_job *job) {
    const float dimmest_ground = 0.1f;
    quarry_scratch scratch = {0};
    quarry_float_image ground, is_clear;
    float unit = pixels_per_length(darkness);
    size_t area = quarry_float_image_area(darkness);
    quarry_float_image *luma = darkness;
    quarry_float_image_from_luma(luma, color);
    bool ok = quarry_scratch_float_image(&scratch, &ground, color->width, color->height, job) &&
              quarry_scratch_float_image(&scratch, &is_clear, color->width, color->height, job) &&
              quarry_float_image_blur(luma, luma, GRAIN_SIGMA * unit, QUARRY_EDGES_WRAP, job) &&
              quarry_float_image_blur(&ground, luma, GROUND_SIGMA * unit, QUARRY_EDGES_WRAP, job);
    for (size_t i = 0; ok && i < area; i++)
        is_clear.values[i] = luma->values[i] > (1.0f - LEAST_DARKNESS) * ground.values[i];
    ok = ok && quarry_float_image_blur_trusted(&ground, luma, &is_clear, GROUND_SIGMA * unit,
                                               QUARRY_EDGES_WRAP, job);
    for (size_t i = 0; ok && i < area; i++) {
        float drop = ground.values[i] - luma->values[i];
        darkness->values[i] = drop / glm_max(ground.values[i], dimmest_ground);
    }
    quarry_scratch_free(&scratch);
    return ok;
}

/* The bright half of the values holds no marks, so its spread is that of the grain. */
static float mark_threshold(const quarry_float_image *darkness) {
    const float one_deviation_below = 0.16f;
    float grain = quarry_float_image_quantile(darkness, NULL, 0.5f) -
                  quarry_float_image_quantile(darkness, NULL, one_deviation_below);
    return glm_max(LEAST_DARKNESS, GRAINS_IN_A_MARK * grain);
}

static bool is_crack(const quarry_component *mark, float unit) {
    float elongation = mark->major / mark->minor;
    float fullness = (float)mark->area / (GLM_PI_4f * mark->major * mark->minor);
    if (mark->major > LONGEST_DASH * unit)
        return elongation > CRACK_ELONGATION || fullness < CRACK_FULLNESS;
    return mark->major > LONGEST_DOT * unit && elongation > HAIR_ELONGATION;
}

static void keep_cracks(quarry_components *marks, float unit) {
    for (size_t i = 0; i < marks->count; i++)
        marks->items[i].keep = is_crack(&marks->items[i], unit);
}

static void keep_specks(quarry_components *marks, const quarry_float_image *darkness,
                        float threshold) {
    float unit = pixels_per_length(darkness);
    quarry_components_keep_peaks(marks, darkness, VISIBLE_SPECK * threshold);
    for (size_t i = 0; i < marks->count; i++) {
        quarry_component *mark = &marks->items[i];
        mark->keep &= !is_crack(mark, unit) && mark->major < LONGEST_SPECK * unit;
    }
}

/* 1 on the marks that are kept, falling to 0 a little way out. */
static bool cover_marks(quarry_float_image *cover, size_t *count, const quarry_components *marks,
                        quarry_byte_image *set, quarry_job *job) {
    float unit = pixels_per_length(cover);
    for (size_t i = 0; i < marks->count; i++)
        *count += marks->items[i].keep;
    quarry_components_draw(set, marks);
    if (!quarry_distance_to(cover, set, QUARRY_EDGES_WRAP, job))
        return false;
    float margin = glm_max(MARGIN * unit, 1.0f);
    for (size_t i = 0; i < quarry_float_image_area(cover); i++)
        cover->values[i] = glm_clamp_zo(2.0f - cover->values[i] / margin);
    return true;
}

/* Dark knots along a crack read as a string of moles, so no part of it stays darker than most. */
static void weigh_trust(quarry_marks *marks, const quarry_float_image *darkness, float darkest) {
    for (size_t i = 0; i < quarry_float_image_area(darkness); i++) {
        float on_crack = marks->on_cracks.values[i], on_speck = marks->trust.values[i];
        float kept = darkest / glm_max(darkness->values[i], darkest);
        marks->trust.values[i] = glm_lerp(1.0f - on_speck, kept, on_crack);
    }
}

/* Where lines crowd, the mark is a blot rather than a crack. */
static bool fade_tangles(quarry_float_image *cracks, quarry_float_image *crowding,
                         quarry_job *job) {
    float sigma = LONGEST_DOT * 0.5f * pixels_per_length(cracks);
    float one_winding_line = 1.1f * LINE_SIGMA * pixels_per_length(cracks) / sigma;
    if (!quarry_float_image_blur(crowding, cracks, sigma, QUARRY_EDGES_WRAP, job))
        return false;
    for (size_t i = 0; i < quarry_float_image_area(cracks); i++) {
        float excess = glm_max(crowding->values[i] / one_winding_line, 1.0f);
        cracks->values[i] = glm_clamp_zo(cracks->values[i] / (excess * excess * excess));
    }
    return true;
}

/* An even line down the middle of each crack, as strong as the crack is dark thereabouts. It uses
 * up the set and the darkness. */
static bool draw_cracks(quarry_float_image *cracks, quarry_byte_image *set,
                        quarry_float_image *darkness, quarry_job *job) {
    const float strong_crack = 0.8f;
    float unit = pixels_per_length(cracks), sigma = glm_max(LINE_SIGMA * unit, 0.5f);
    if (!quarry_float_image_blur(darkness, darkness, ALONG_SIGMA * unit, QUARRY_EDGES_WRAP, job) ||
        !quarry_skeletonize_tile(set, (int)(LONGEST_DOT * unit) + 2, job))
        return false;
    float full = glm_max(quarry_float_image_quantile(darkness, set, strong_crack), LEAST_DARKNESS);
    float line_gain = sqrtf(2.0f * GLM_PIf) * sigma;
    for (size_t i = 0; i < quarry_float_image_area(cracks); i++)
        cracks->values[i] =
            set->values[i] ? line_gain * glm_clamp_zo(darkness->values[i] / full) : 0.0f;
    return quarry_float_image_blur(cracks, cracks, sigma, QUARRY_EDGES_WRAP, job) &&
           fade_tangles(cracks, darkness, job);
}

bool quarry_marks_find(quarry_marks *marks, const quarry_image *color, quarry_scratch *scratch,
                       quarry_job *job) {
    *marks = (quarry_marks){0};
    int width = color->width, height = color->height;
    quarry_float_image darkness;
    quarry_byte_image set;
    if (!quarry_scratch_float_image(scratch, &marks->trust, width, height, job) ||
        !quarry_scratch_float_image(scratch, &marks->cracks, width, height, job) ||
        !quarry_scratch_float_image(scratch, &darkness, width, height, job) ||
        !quarry_scratch_float_image(scratch, &marks->on_cracks, width, height, job) ||
        !quarry_scratch_byte_image(scratch, &set, width, height, job) ||
        !measure_darkness(&darkness, color, job))
        return false;

    float threshold = mark_threshold(&darkness);

    quarry_byte_image_above(&set, &darkness, threshold);
    quarry_components parts;
    if (!quarry_components_find(&parts, &set, QUARRY_JOIN_CORNERS, QUARRY_EDGES_WRAP, job))
        return false;
    keep_specks(&parts, &darkness, threshold);
    bool ok = cover_marks(&marks->trust, &marks->speck_count, &parts, &set, job);
    keep_cracks(&parts, pixels_per_length(&darkness));
    ok = ok && cover_marks(&marks->on_cracks, &marks->crack_count, &parts, &set, job);
    quarry_components_release(&parts);
    if (!ok)
        return false;
    const float most_of_it = 0.78f;
    weigh_trust(marks, &darkness,
                glm_max(quarry_float_image_quantile(&darkness, &set, most_of_it), threshold));
    return draw_cracks(&marks->cracks, &set, &darkness, job);
}

bool quarry_marks_inpaint_field(quarry_float_image *field, const quarry_marks *marks,
                                quarry_job *job) {
    if (!field->values)
        return true;
    quarry_scratch scratch = {0};
    quarry_float_image around, is_clear;
    size_t area = quarry_float_image_area(field);
    bool ok = quarry_scratch_float_image(&scratch, &around, field->width, field->height, job) &&
              quarry_scratch_float_image(&scratch, &is_clear, field->width, field->height, job);
    for (size_t i = 0; ok && i < area; i++)
        is_clear.values[i] = marks->trust.values[i] * (1.0f - marks->on_cracks.values[i]);
    ok = ok && quarry_float_image_blur_trusted(&around, field, &is_clear,
                                               INPAINT_SIGMA * pixels_per_length(field),
                                               QUARRY_EDGES_WRAP, job);
    for (size_t i = 0; ok && i < area; i++)
        field->values[i] = glm_lerp(around.values[i], field->values[i], marks->trust.values[i]);
    quarry_scratch_free(&scratch);
    return ok;
}

bool quarry_marks_inpaint_image(quarry_image *image, const quarry_marks *marks, quarry_job *job) {
    if (!image->pixels)
        return true;
    quarry_float_image field;
    bool ok = quarry_float_image_create(&field, image->width, image->height, job);
    for (int channel = 0; ok && channel < 3; channel++) {
        quarry_float_image_from_channel(&field, image, channel);
        ok = quarry_marks_inpaint_field(&field, marks, job);
        quarry_channel_from_field(image, channel, &field);
    }
    quarry_float_image_free(&field);
    return ok;
}
