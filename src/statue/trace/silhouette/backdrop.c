#include "statue/trace/silhouette/backdrop.h"

#include "image/blur.h"
#include "image/fit.h"
#include "image/levels.h"
#include "image/resize.h"
#include "statue/trace/silhouette/border.h"

enum {
    SMALL_SIDE = 512,
    SAMPLES_A_SIDE = 48,
    SAMPLE_COUNT = SAMPLES_A_SIDE * SAMPLES_A_SIDE,
    PLANE_TERMS = 3,
    QUADRATIC_TERMS = 6,
    QUARTIC_TERMS = 15,
};

static const float GRAIN_SIGMA = 0.8f; /* pixels */

vec3s quarry_over_grey(quarry_rgba pixel) {
    const float grey = 0.45f;
    vec3s color = glms_vec3_divs(quarry_vec3(pixel.r, pixel.g, pixel.b), 255.0f);
    return pixel.a == UINT8_MAX ? color
                                : glms_vec3_lerp(glms_vec3_fill(grey), color, pixel.a / 255.0f);
}

static bool split_channels(quarry_backdrop *backdrop, const quarry_image *small,
                           quarry_scratch *scratch, quarry_job *job) {
    const float clear_share = 0.02f;
    for (int c = 0; c < 3; c++) {
        quarry_float_image *channel = &backdrop->channels[c];
        if (!quarry_scratch_float_image(scratch, channel, small->width, small->height, job))
            return false;
        for (size_t i = 0; i < quarry_image_area(small); i++)
            channel->values[i] = quarry_over_grey(small->pixels[i]).raw[c];
        if (!quarry_float_image_blur(channel, channel, GRAIN_SIGMA, QUARRY_EDGES_CLAMP, job))
            return false;
    }
    if (!quarry_scratch_float_image(scratch, &backdrop->opacity, small->width, small->height, job))
        return false;
    quarry_float_image_from_channel(&backdrop->opacity, small, 3);
    if (quarry_float_image_quantile(&backdrop->opacity, NULL, clear_share) > 0.5f)
        backdrop->opacity = (quarry_float_image){0};
    return true;
}

/* For each channel, a polynomial over the frame. */
typedef struct {
    quarry_frame frame;
    float weights[3][QUARTIC_TERMS];
} surface;

/* In rising degree, so that a lower fit uses the first few. */
static void polynomial_terms(float terms[QUARTIC_TERMS], quarry_frame frame, int x, int y) {
    float u = 2.0f * glm_percent((float)frame.left, (float)frame.right, (float)x) - 1.0f;
    float v = 2.0f * glm_percent((float)frame.top, (float)frame.bottom, (float)y) - 1.0f;
    terms[0] = 1.0f;
    for (int degree = 1, next = 1; next < QUARTIC_TERMS; degree++) {
        int lower = next - degree;
        for (int k = 0; k < degree; k++)
            terms[next++] = terms[lower + k] * u;
        terms[next++] = terms[lower + degree - 1] * v;
    }
}

static float difference_at(const surface *smooth, const quarry_backdrop *picture, int x, int y) {
    float terms[QUARTIC_TERMS];
    polynomial_terms(terms, smooth->frame, x, y);
    vec3s expected;
    for (int c = 0; c < 3; c++)
        expected.raw[c] = quarry_fit_predict(terms, smooth->weights[c], QUARTIC_TERMS);
    return quarry_color_difference(quarry_color_at(picture->channels, x, y), expected);
}

typedef struct {
    int x, y;
    bool is_on_rim; /* at the top or a side, where a figure seldom is */
} sample;

static sample sample_at(quarry_frame frame, int index) {
    int column = index % SAMPLES_A_SIDE, row = index / SAMPLES_A_SIDE, last = SAMPLES_A_SIDE - 1;
    return (sample){frame.left + (frame.right - 1 - frame.left) * column / last,
                    frame.top + (frame.bottom - 1 - frame.top) * row / last,
                    row <= 1 || column <= 1 || column >= last - 1};
}

static float rim_difference(const surface *smooth, const quarry_backdrop *picture) {
    float differences[SAMPLE_COUNT];
    size_t count = 0;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        sample at = sample_at(smooth->frame, i);
        if (at.is_on_rim)
            differences[count++] = difference_at(smooth, picture, at.x, at.y);
    }
    return glm_max(quarry_quantile(differences, count, 0.5f), QUARRY_LEAST_NOISE);
}

static void refit(surface *smooth, const quarry_backdrop *picture, int term_count, bool rim_only) {
    float scale = 3.0f * rim_difference(smooth, picture);
    quarry_fit fits[3] = {
        {.unknowns = term_count}, {.unknowns = term_count}, {.unknowns = term_count}};
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        sample at = sample_at(smooth->frame, i);
        if (rim_only && !at.is_on_rim)
            continue;
        float terms[QUARTIC_TERMS];
        polynomial_terms(terms, smooth->frame, at.x, at.y);
        float weight = quarry_robust_weight(difference_at(smooth, picture, at.x, at.y), scale);
        for (int c = 0; c < 3; c++)
            quarry_fit_add(&fits[c], terms, quarry_color_at(picture->channels, at.x, at.y).raw[c],
                           weight);
    }
    for (int c = 0; c < 3; c++)
        quarry_fit_solve(&fits[c], 1e-4f, smooth->weights[c]);
}

/* The fit starts on the rim, and spreads inwards over whatever continues it smoothly. */
static void measure_difference(quarry_backdrop *backdrop, const quarry_job *job) {
    static const struct {
        int terms, rounds;
        bool rim_only;
    } steps[] = {{1, 2, true},
                 {PLANE_TERMS, 2, true},
                 {QUADRATIC_TERMS, 3, true},
                 {QUADRATIC_TERMS, 2, false},
                 {QUARTIC_TERMS, 4, false}};
    surface smooth = {.frame = backdrop->frame};
    for (size_t i = 0; i < QUARRY_COUNT(steps); i++) {
        for (int round = 0; round < steps[i].rounds; round++)
            refit(&smooth, backdrop, steps[i].terms, steps[i].rim_only);
    }
    backdrop->noise = rim_difference(&smooth, backdrop);

    quarry_float_image *out = &backdrop->difference;
#pragma omp parallel for num_threads(quarry_threads(job))
    for (int y = smooth.frame.top; y < smooth.frame.bottom; y++) {
        for (int x = smooth.frame.left; x < smooth.frame.right; x++)
            out->values[(size_t)y * out->width + x] = difference_at(&smooth, backdrop, x, y);
    }
}

bool quarry_backdrop_measure(quarry_backdrop *backdrop, const quarry_image *picture,
                             quarry_scratch *scratch, quarry_job *job) {
    *backdrop = (quarry_backdrop){0};
    float scale = SMALL_SIDE / (float)quarry_max(picture->width, picture->height);
    int width = (int)ceilf(scale * (float)picture->width);
    int height = (int)ceilf(scale * (float)picture->height);
    quarry_image small;
    bool ok = quarry_image_create(&small, width, height, job) &&
              quarry_image_resample(&small, picture, QUARRY_EDGES_CLAMP, job) &&
              split_channels(backdrop, &small, scratch, job) &&
              quarry_scratch_float_image(scratch, &backdrop->difference, width, height, job);
    quarry_image_free(&small);
    if (ok) {
        backdrop->frame = quarry_find_frame(backdrop->channels);
        measure_difference(backdrop, job);
    }
    return ok;
}
