#include "base/random.h"
#include "image/blur.h"
#include "image/fit.h"
#include "image/levels.h"
#include "image/relief.h"
#include "image/resize.h"
#include "support/check.h"

static quarry_float_image random_field(int width, int height) {
    quarry_job job = quarry_default_job();
    quarry_float_image image;
    assert_ok(quarry_float_image_create(&image, width, height, &job), &job);
    for (size_t i = 0; i < quarry_float_image_area(&image); i++)
        image.values[i] = quarry_hash_unit(quarry_hash((uint32_t)i));
    return image;
}

static void fill(quarry_float_image *image, float value) {
    for (size_t i = 0; i < quarry_float_image_area(image); i++)
        image->values[i] = value;
}

TEST(a_blurred_point_spreads_by_sigma_and_keeps_its_weight) {
    quarry_job job = quarry_default_job();
    quarry_float_image image = random_field(160, 160);
    const float sigmas[] = {1.0f, 3.5f, 12.0f};
    for (size_t k = 0; k < QUARRY_COUNT(sigmas); k++) {
        fill(&image, 0.0f);
        image.values[80 * 160 + 80] = 1.0f;
        assert_ok(quarry_float_image_blur(&image, &image, sigmas[k], QUARRY_EDGES_CLAMP, &job),
                  &job);
        double weight = 0.0, spread = 0.0;
        for (int i = 0; i < 160 * 160; i++) {
            weight += image.values[i];
            spread += image.values[i] * glm_pow2((float)(i % 160 - 80));
        }
        assert_near(weight, 1.0, 0.02);
        assert_near(sqrt(spread), sigmas[k], 0.04 * sigmas[k]);
    }
    quarry_float_image_free(&image);
}

TEST(only_a_wrapped_blur_crosses_the_edge) {
    quarry_job job = quarry_default_job();
    quarry_float_image point = random_field(20, 20), blurred = random_field(20, 20);
    fill(&point, 0.0f);
    point.values[0] = 1.0f;
    assert_ok(quarry_float_image_blur(&blurred, &point, 2.0f, QUARRY_EDGES_WRAP, &job), &job);
    assert_near(blurred.values[20 * 20 - 1], blurred.values[20 + 1], 1e-7);
    assert_true(blurred.values[20 * 20 - 1] > 0.01f);
    assert_ok(quarry_float_image_blur(&blurred, &point, 2.0f, QUARRY_EDGES_CLAMP, &job), &job);
    assert_near(blurred.values[20 * 20 - 1], 0.0, 0.0);
    quarry_float_image_free(&point);
    quarry_float_image_free(&blurred);
}

TEST(a_trusted_blur_ignores_what_is_not_trusted) {
    quarry_job job = quarry_default_job();
    quarry_float_image image = random_field(40, 40), trust = random_field(40, 40);
    for (int i = 0; i < 40 * 40; i++) {
        trust.values[i] = trust.values[i] > 0.5f;
        image.values[i] = trust.values[i] == 0.0f ? 100.0f : (float)(i < 20 * 40);
    }
    assert_ok(quarry_float_image_blur_trusted(&image, &image, &trust, 2, QUARRY_EDGES_CLAMP, &job),
              &job);
    for (int x = 0; x < 40; x++) {
        assert_near(image.values[5 * 40 + x], 1.0, 1e-4);
        assert_near(image.values[35 * 40 + x], 0.0, 1e-4);
    }
    quarry_float_image_free(&image);
    quarry_float_image_free(&trust);
}

TEST(resizing_keeps_a_ramp_in_place_and_averages_stripes) {
    quarry_job job = quarry_default_job();
    quarry_float_image image = random_field(64, 64);
    for (int y = 0; y < 64; y++) {
        for (int x = 0; x < 64; x++)
            image.values[y * 64 + x] = ((float)x + 0.5f) / 64.0f + (y % 2 ? 1.0f : -1.0f);
    }
    assert_ok(quarry_float_image_resize(&image, 100, 16, QUARRY_EDGES_CLAMP, &job), &job);
    for (int x = 10; x < 90; x++) {
        assert_near(image.values[8 * 100 + x], (x + 0.5) / 100, 1e-4);
        assert_near(quarry_float_image_sample(&image, (float)x, 8, QUARRY_EDGES_CLAMP), x / 100.0,
                    1e-4);
    }
    quarry_float_image_free(&image);
}

TEST(colour_under_transparency_leaves_no_fringe) {
    quarry_job job = quarry_default_job();
    quarry_image image;
    assert_ok(quarry_image_create(&image, 16, 16, &job), &job);
    for (int i = 0; i < 16 * 16; i++)
        image.pixels[i] = i % 2 ? (quarry_rgba){200, 90, 10, 255} : (quarry_rgba){0, 255, 0, 0};
    assert_ok(quarry_image_resize(&image, 4, 4, QUARRY_EDGES_WRAP, &job), &job);
    assert_memory_equal(&image.pixels[5], ((uint8_t[]){200, 90, 10}), 3);
    assert_near(image.pixels[5].a, 128, 1);
    quarry_image_free(&image);
}

TEST(a_bump_on_the_corner_leans_right_in_red_and_up_in_green) {
    quarry_job job = quarry_default_job();
    quarry_float_image height = random_field(8, 8);
    fill(&height, 0.0f);
    height.values[0] = 1.0f;
    quarry_image normals;
    assert_ok(quarry_normals_from_height(&normals, &height, 2.0f, &job), &job);
    const quarry_rgba *right = &normals.pixels[1], *left = &normals.pixels[7];
    const quarry_rgba *below = &normals.pixels[8], *above = &normals.pixels[7 * 8];
    assert_near(right->r, 218, 1);
    assert_near(left->r, 37, 1);
    assert_near(above->g, 218, 1);
    assert_near(below->g, 37, 1);
    assert_memory_equal(&normals.pixels[4 * 8 + 4], ((uint8_t[]){128, 128, 255, 255}), 4);
    quarry_image_free(&normals);
    quarry_float_image_free(&height);
}

TEST(a_fit_recovers_a_parabola) {
    quarry_fit fit = {.unknowns = 3};
    for (int i = -5; i <= 5; i++) {
        float x = (float)i;
        quarry_fit_add(&fit, (float[]){1.0f, x, x * x}, 2.0f - 3.0f * x + 0.5f * x * x, 1.0f);
    }
    float solution[3];
    quarry_fit_solve(&fit, 1e-6f, solution);
    assert_near(solution[0], 2.0, 1e-4);
    assert_near(solution[1], -3.0, 1e-4);
    assert_near(solution[2], 0.5, 1e-4);
}

TEST(quantiles_heed_the_set) {
    quarry_job job = quarry_default_job();
    quarry_scratch scratch = {0};
    quarry_float_image image = random_field(256, 256);
    quarry_byte_image upper;
    assert_ok(quarry_scratch_byte_image(&scratch, &upper, 256, 256, &job), &job);
    quarry_byte_image_above(&upper, &image, 0.5f);
    assert_near(quarry_float_image_quantile(&image, NULL, 0.2f), 0.2, 0.03);
    assert_near(quarry_float_image_quantile(&image, &upper, 0.2f), 0.6, 0.03);
    quarry_scratch_free(&scratch);
    quarry_float_image_free(&image);
}

static bool attempt_filters(void *context, quarry_job *job) {
    (void)context;
    quarry_float_image image;
    bool ok =
        quarry_float_image_create(&image, 30, 20, job) &&
        quarry_float_image_blur_trusted(&image, &image, &image, 6.0f, QUARRY_EDGES_WRAP, job) &&
        quarry_float_image_resize(&image, 9, 40, QUARRY_EDGES_WRAP, job);
    quarry_float_image_free(&image);
    return ok;
}

TEST(filters_survive_running_out_of_memory) {
    assert_survives_no_memory(attempt_filters, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blurred_point_spreads_by_sigma_and_keeps_its_weight),
        cmocka_unit_test(only_a_wrapped_blur_crosses_the_edge),
        cmocka_unit_test(a_trusted_blur_ignores_what_is_not_trusted),
        cmocka_unit_test(resizing_keeps_a_ramp_in_place_and_averages_stripes),
        cmocka_unit_test(colour_under_transparency_leaves_no_fringe),
        cmocka_unit_test(a_bump_on_the_corner_leans_right_in_red_and_up_in_green),
        cmocka_unit_test(a_fit_recovers_a_parabola),
        cmocka_unit_test(quantiles_heed_the_set),
        cmocka_unit_test(filters_survive_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
