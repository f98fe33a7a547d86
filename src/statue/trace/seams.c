/* A seam may be brighter or darker than the stone, so its colour finds it. */
#include "statue/trace/seams.h"

#include "image/blur.h"
#include "image/components.h"
#include "image/levels.h"
#include "image/morphology.h"
#include "image/skeleton.h"
#include "statue/trace/cores.h"

/* In pixels of the masks. */
static const float GRAIN_SIGMA = 0.7f, SHORTEST_SEAM = 24.0f;

/* A seam is clear somewhere: it has this share of the strongest ones' strength, and at least so
 * much of pure gold's. Nowhere is it fainter than a share of that. */
static const float CLEAR_SHARE = 0.62f, LEAST_CLEAR = 0.4f, FAINT_SHARE = 0.42f;
/* The quantile of all pixels that a few thin seams still reach. */
static const float STRONGEST = 0.999f;
/* A line that is brighter than the stone by this share counts double. */
static const float FULL_SHINE = 0.15f;

/* A white top-hat. */
static bool measure_ridges(quarry_float_image *ridges, quarry_byte_image *spare,
                           const quarry_projection *projection, const quarry_inlays *inlays,
                           quarry_job *job) {
    if (!quarry_float_image_blur(ridges, &projection->gold, GRAIN_SIGMA, QUARRY_EDGES_CLAMP, job))
        return false;
    quarry_byte_image_from_field(spare, ridges);
    if (!quarry_open(spare, spare, QUARRY_SEAM_RADIUS + 1, job))
        return false;
    for (size_t i = 0; i < quarry_byte_image_area(spare); i++) {
        bool is_stone = projection->visible.values[i] && !inlays->set.values[i];
        ridges->values[i] = is_stone ? ridges->values[i] - spare->values[i] / 255.0f : 0.0f;
    }
    return true;
}

/* Gold that shines is nearly white, but no stain is brighter than the stone. */
static bool add_shine(quarry_float_image *ridges, quarry_byte_image *stone,
                      const quarry_float_image *luma, quarry_job *job) {
    quarry_byte_image_from_field(stone, luma);
    if (!quarry_close(stone, stone, 1, job) || !quarry_open(stone, stone, QUARRY_SEAM_RADIUS, job))
        return false;
    for (size_t i = 0; i < quarry_byte_image_area(stone); i++) {
        float shine = 255.0f * luma->values[i] / (stone->values[i] + 1.0f) - 1.0f;
        ridges->values[i] *= 1.0f + glm_clamp_zo(shine / FULL_SHINE);
    }
    return true;
}

static bool keep_lines(quarry_byte_image *lines, const quarry_float_image *ridges, float clear,
                       quarry_job *job) {
    quarry_components parts;
    quarry_byte_image_above(lines, ridges, FAINT_SHARE * clear);
    if (!quarry_components_find(&parts, lines, QUARRY_JOIN_CORNERS, QUARRY_EDGES_CLAMP, job))
        return false;
    quarry_components_keep_peaks(&parts, ridges, clear);
    for (size_t i = 0; i < parts.count; i++)
        parts.items[i].keep &= parts.items[i].major > SHORTEST_SEAM;
    quarry_components_draw(lines, &parts);
    quarry_components_release(&parts);
    return true;
}

bool quarry_gold_seams_find(quarry_gold_seams *seams, const quarry_projection *projection,
                            const quarry_inlays *inlays, quarry_scratch *scratch, quarry_job *job) {
    int width = inlays->set.width, height = inlays->set.height;
    *seams = (quarry_gold_seams){0};
    if (!quarry_scratch_byte_image(scratch, &seams->level, width, height, job))
        return false;
    if (!projection->gold.values)
        return true;
    quarry_scratch own = {0};
    quarry_float_image ridges;
    quarry_byte_image lines;
    bool ok = quarry_scratch_float_image(&own, &ridges, width, height, job) &&
              quarry_scratch_byte_image(&own, &lines, width, height, job) &&
              measure_ridges(&ridges, &lines, projection, inlays, job) &&
              add_shine(&ridges, &lines, &projection->luma, job);
    float clear =
        ok ? glm_max(LEAST_CLEAR, CLEAR_SHARE * quarry_float_image_quantile(
                                                    &ridges, &projection->visible, STRONGEST))
           : 0.0f;
    ok = ok && keep_lines(&lines, &ridges, clear, job);
    for (size_t i = 0; ok && i < quarry_byte_image_area(&lines); i++)
        seams->level.values[i] =
            lines.values[i] &
            quarry_to_byte(glm_percent(0.5f * FAINT_SHARE * clear, clear, ridges.values[i]));
    ok = ok && quarry_thin(&lines, job);
    if (ok)
        seams->length = (float)quarry_byte_image_count(&lines) / (float)height;
    quarry_scratch_free(&own);
    return ok;
}
