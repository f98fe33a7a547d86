/* Diffuse light is close to a quadratic in the normal (Ramamoorthi and Hanrahan, "An efficient
 * representation for irradiance environment maps", 2001). Further terms give occlusion, and light
 * that falls off across the figure. */
#include "statue/trace/align/lighting.h"

#include "image/fit.h"
#include "image/sample.h"

enum {
    LIGHT_TERMS = 16,
    SAMPLE_STEP = 9, /* pixels */
};

typedef struct {
    float values[LIGHT_TERMS];
} light_terms;

static inline light_terms terms_at(const quarry_gbuffer *gbuffer, int x, int y) {
    size_t at = (size_t)y * gbuffer->width + x;
    vec3s n = gbuffer->normals[at];
    float shut = 1.0f - gbuffer->ao.values[at];
    float u = (float)x / (float)gbuffer->width - 0.5f, v = (float)y / (float)gbuffer->height - 0.5f;
    return (light_terms){{1.0f, n.x, n.y, n.z, n.x * n.y, n.x * n.z, n.y * n.z,
                          n.x * n.x - n.y * n.y, n.z * n.z, shut, shut * n.x, shut * n.y,
                          shut * shut, u, v, v * v}};
}

static void refit(float light[LIGHT_TERMS], const quarry_float_image *luma,
                  const quarry_byte_image *where, const quarry_gbuffer *gbuffer, float tolerance) {
    const float damping = 0.02f;
    float shrink = (float)luma->height / (float)gbuffer->height;
    quarry_fit fit = {.unknowns = LIGHT_TERMS};
    for (int y = 0; y < gbuffer->height; y += SAMPLE_STEP) {
        for (int x = 0; x < gbuffer->width; x += SAMPLE_STEP) {
            if (!quarry_byte_image_at(where, x, y))
                continue;
            light_terms terms = terms_at(gbuffer, x, y);
            float seen = quarry_float_image_sample(luma, ((float)x + 0.5f) * shrink,
                                                   ((float)y + 0.5f) * shrink, QUARRY_EDGES_CLAMP);
            float miss = seen - quarry_fit_predict(terms.values, light, LIGHT_TERMS);
            quarry_fit_add(&fit, terms.values, seen, quarry_robust_weight(miss, tolerance));
        }
    }
    quarry_fit_solve(&fit, damping, light);
}

void quarry_expect_shading(quarry_float_image *expected, const quarry_float_image *luma,
                           const quarry_byte_image *where, const quarry_gbuffer *gbuffer,
                           const quarry_job *job) {
    static const float tolerances[] = {10.0f, 0.4f, 0.2f};
    float light[LIGHT_TERMS] = {0};
    for (size_t i = 0; i < QUARRY_COUNT(tolerances); i++)
        refit(light, luma, where, gbuffer, tolerances[i]);

#pragma omp parallel for num_threads(quarry_threads(job))
    for (int y = 0; y < gbuffer->height; y++) {
        for (int x = 0; x < gbuffer->width; x++) {
            size_t at = (size_t)y * gbuffer->width + x;
            if (!gbuffer->cover.values[at])
                continue;
            light_terms terms = terms_at(gbuffer, x, y);
            expected->values[at] =
                glm_clamp_zo(quarry_fit_predict(terms.values, light, LIGHT_TERMS));
        }
    }
}
