/* Warm light makes all of the stone yellow, and its shadows most. So the stone's chroma is fitted
 * as a function of its brightness, and gold is what is yellower still. */
#include "statue/trace/align/gold.h"

#include "base/maths.h"
#include "image/fit.h"
#include "image/levels.h"

enum {
    TERMS = 3,        /* of a quadratic */
    SAMPLE_STEP = 67, /* pixels, in reading order */
};

/* Chroma beyond the stone's, over brightness. The palest gold has this much. */
static const float PALEST_GOLD = 0.22f;
/* Where there is richer gold, this share of it is pure, which leaves out ochre stains. The richest
 * is taken at a quantile that a few thin seams still reach. */
static const float PURE_SHARE = 0.7f, RICHEST = 0.9995f;
/* Of the stone's usual brightness: in deeper shade, colour is mostly noise and bounced light. */
static const float DIMMEST = 0.5f;

static float stone_chroma(const float curve[TERMS], float luma) {
    return curve[0] + luma * (curve[1] + luma * curve[2]);
}

static void refit(float curve[TERMS], const quarry_float_image *chroma,
                  const quarry_float_image *luma, const quarry_byte_image *visible,
                  float tolerance) {
    const float damping = 0.05f;
    quarry_fit fit = {.unknowns = TERMS};
    for (size_t i = 0; i < quarry_byte_image_area(visible); i += SAMPLE_STEP) {
        float light = luma->values[i], miss = chroma->values[i] - stone_chroma(curve, light);
        if (visible->values[i])
            quarry_fit_add(&fit, (float[TERMS]){1.0f, light, light * light}, chroma->values[i],
                           quarry_robust_weight(miss, tolerance));
    }
    quarry_fit_solve(&fit, damping, curve);
}

void quarry_measure_gold(quarry_float_image *gold, const quarry_float_image *luma,
                         const quarry_byte_image *visible) {
    static const float tolerances[] = {0.1f, 0.06f, 0.04f};
    float curve[TERMS] = {quarry_float_image_quantile(gold, visible, 0.5f)};
    for (size_t i = 0; i < QUARRY_COUNT(tolerances); i++)
        refit(curve, gold, luma, visible, tolerances[i]);

    float usual = glm_max(quarry_float_image_quantile(luma, visible, 0.5f), 1.0f / 255.0f);
    size_t area = quarry_float_image_area(gold);
    for (size_t i = 0; i < area; i++)
        gold->values[i] = (gold->values[i] - stone_chroma(curve, luma->values[i])) /
                          glm_max(luma->values[i], DIMMEST * usual);
    float pure =
        glm_max(PALEST_GOLD, PURE_SHARE * quarry_float_image_quantile(gold, visible, RICHEST));
    for (size_t i = 0; i < area; i++)
        gold->values[i] = glm_clamp_zo(gold->values[i] / pure);
}
