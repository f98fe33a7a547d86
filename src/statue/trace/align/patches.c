#include "statue/trace/align/patches.h"

#include "image/blur.h"
#include "statue/figure/front.h"

/* In pixels of the small pictures. */
enum {
    PATCH_SIZE = 20,
    PATCH_SPACING = 8,
    MOST_REACH = 10,
    SCORES_A_SIDE = 2 * MOST_REACH + 1,
};

static const float DETAIL_SIGMA = 2.5f;     /* broader shading moves with the light */
static const float MOST_DETAIL = 0.12f;     /* so that one black mark can't outvote the rest */
static const float LEAST_DETAIL = 0.003f;   /* root mean square of a patch worth matching */
static const float LEAST_LIKENESS = 0.52f;  /* correlation */
static const float SHARP_PEAK = 0.08f;      /* the correlation's curvature at a crisp feature */
static const float LEAST_ROUNDNESS = 0.12f; /* below it, the peak is a ridge that slides */
static const float PATCH_WEIGHT = 4.0f;     /* against a point of the outline */

bool quarry_keep_detail(quarry_float_image *shading, const quarry_float_image *trust,
                        quarry_job *job) {
    quarry_float_image broad;
    bool ok = quarry_float_image_create(&broad, shading->width, shading->height, job) &&
              quarry_float_image_blur_trusted(&broad, shading, trust, DETAIL_SIGMA,
                                              QUARRY_EDGES_CLAMP, job);
    for (size_t i = 0; ok && i < quarry_float_image_area(shading); i++) {
        float detail = shading->values[i] - broad.values[i];
        shading->values[i] = trust->values[i] * glm_clamp(detail, -MOST_DETAIL, MOST_DETAIL);
    }
    quarry_float_image_free(&broad);
    return ok;
}

/* Four lanes are summed apart, so that the order of the sums is the same on every processor. */
static float patch_product(const float *a, const float *b, size_t stride) {
    typedef float lanes __attribute__((vector_size(4 * sizeof(float)), aligned(sizeof(float))));
    lanes sum = {0};
    for (int y = 0; y < PATCH_SIZE; y++, a += stride, b += stride) {
        const lanes *left = (const lanes *)a, *right = (const lanes *)b;
        lanes row = left[0] * right[0];
#pragma GCC unroll 8
        for (int x = 1; x < PATCH_SIZE / 4; x++)
            row += left[x] * right[x];
        sum += row;
    }
    return sum[0] + sum[1] + sum[2] + sum[3];
}

/* The energy of the patch whose corner is at each pixel, by running sums. */
static void measure_energies(quarry_float_image *energies, const quarry_float_image *picture) {
    size_t width = picture->width, area = quarry_float_image_area(picture);
    float *sums = energies->values;
    double running = 0.0;
    for (size_t i = area; i-- > 0;) {
        running += glm_pow2(picture->values[i]);
        if (i + PATCH_SIZE < area)
            running -= glm_pow2(picture->values[i + PATCH_SIZE]);
        sums[i] = (float)running + (i + width < area ? sums[i + width] : 0.0f);
    }
    for (size_t i = 0; i + PATCH_SIZE * width < area; i++)
        sums[i] -= sums[i + PATCH_SIZE * width];
}

/* Returns the place of the best score. A slight pull to the middle settles it along a ridge. */
static int correlate(float *scores, const float *patch, const float *picture, const float *energies,
                     size_t stride, int reach) {
    const float pull = 0.1f, least_energy = PATCH_SIZE * PATCH_SIZE * LEAST_DETAIL * LEAST_DETAIL;
    float energy = patch_product(patch, patch, stride), best = LEAST_LIKENESS;
    int best_at = -1;
    for (int dy = -reach; energy > least_energy && dy <= reach; dy++) {
        for (int dx = -reach; dx <= reach; dx++) {
            ptrdiff_t offset = dy * (ptrdiff_t)stride + dx;
            float other_energy = glm_max(energies[offset], least_energy);
            int at = (dy + MOST_REACH) * SCORES_A_SIDE + dx + MOST_REACH;
            scores[at] =
                patch_product(patch, picture + offset, stride) / sqrtf(energy * other_energy);
            float pulled =
                scores[at] - pull * (float)(dx * dx + dy * dy) / (MOST_REACH * MOST_REACH);
            best_at = pulled > best ? at : best_at;
            best = glm_max(best, pulled);
        }
    }
    return best_at;
}

/* The peak is pinned down along each of its two axes by as much as it curves there. */
static bool add_peak(quarry_matches *matches, const float *peak, vec2s place, vec2s offset,
                     float shrink, quarry_job *job) {
    const int down = SCORES_A_SIDE;
    vec2s slope = quarry_vec2(0.5f * (peak[1] - peak[-1]), 0.5f * (peak[down] - peak[-down]));
    float xx = 2.0f * *peak - peak[1] - peak[-1], yy = 2.0f * *peak - peak[down] - peak[-down];
    float xy = 0.25f * (peak[down - 1] + peak[1 - down] - peak[down + 1] - peak[-1 - down]);
    float angle = 0.5f * atan2f(2.0f * xy, xx - yy);
    float likeness = glm_percent(LEAST_LIKENESS, 1.0f, *peak);
    for (int axis = 0; axis < 2; axis++) {
        vec2s along = glms_vec2_rotate(quarry_vec2(1, 0), angle + GLM_PI_2f * (float)axis);
        float curvature =
            xx * along.x * along.x + 2.0f * xy * along.x * along.y + yy * along.y * along.y;
        if (curvature < glm_max(0.2f * SHARP_PEAK, LEAST_ROUNDNESS * (xx + yy)))
            continue;
        float fraction = glm_clamp(glms_vec2_dot(slope, along) / curvature, -1.0f, 1.0f);
        quarry_match match = {glms_vec2_scale(place, shrink), along,
                              shrink * (glms_vec2_dot(offset, along) + fraction),
                              PATCH_WEIGHT * likeness * glm_min(curvature / SHARP_PEAK, 1.0f)};
        if (!quarry_matches_add(matches, match, job))
            return false;
    }
    return true;
}

static bool match_each_patch(quarry_matches *matches, const quarry_float_image *mesh,
                             const quarry_float_image *picture, const quarry_float_image *energies,
                             float reach, quarry_job *job) {
    float shrink = (float)QUARRY_MASK_HEIGHT / (float)mesh->height;
    int steps = quarry_min((int)(reach / shrink) + 1, MOST_REACH);
    for (int top = steps; top + PATCH_SIZE + steps <= mesh->height; top += PATCH_SPACING) {
        for (int left = steps; left + PATCH_SIZE + steps <= mesh->width; left += PATCH_SPACING) {
            float scores[SCORES_A_SIDE * SCORES_A_SIDE];
            size_t corner = (size_t)top * mesh->width + left;
            int best = correlate(scores, mesh->values + corner, picture->values + corner,
                                 energies->values + corner, mesh->width, steps);
            int dx = best % SCORES_A_SIDE - MOST_REACH, dy = best / SCORES_A_SIDE - MOST_REACH;
            if (best < 0 || abs(dx) == steps || abs(dy) == steps)
                continue;
            vec2s centre = glms_vec2_adds(quarry_vec2((float)left, (float)top), 0.5f * PATCH_SIZE);
            if (!add_peak(matches, &scores[best], centre, quarry_vec2((float)dx, (float)dy), shrink,
                          job))
                return false;
        }
    }
    return true;
}

bool quarry_match_patches(quarry_matches *matches, const quarry_float_image *mesh,
                          const quarry_float_image *picture, float reach, quarry_job *job) {
    quarry_float_image energies;
    if (!quarry_float_image_create(&energies, picture->width, picture->height, job))
        return false;
    measure_energies(&energies, picture);
    bool ok = match_each_patch(matches, mesh, picture, &energies, reach, job);
    quarry_float_image_free(&energies);
    return ok;
}
