#include "geometry/raster/draw.h"
#include "support/check.h"
#include "support/concept.h"
#include "support/files.h"

#include <string.h>

static test_studio studio;

typedef struct {
    quarry_image masks;
    quarry_trace_report report;
} tracing;

/* A tracing takes ten times as long under the sanitizers, so they see only the cases that between
 * them run most of its code. */
static void skip_if_sanitized(void) {
#ifdef __SANITIZE_ADDRESS__
    skip();
#endif
}

static quarry_statue_def defaults(void) {
    quarry_statue_def def = {0};
    quarry_options_reset(quarry_trace_options, &def);
    return def;
}

static tracing trace(test_concept_def concept_def, quarry_statue_def def, quarry_job *job) {
    quarry_image picture = test_concept(&studio, concept_def);
    tracing result;
    assert_ok(quarry_trace(&result.masks, &result.report, &picture, &studio.figure, &def, job),
              job);
    quarry_image_free(&picture);
    return result;
}

/* Frees the masks. */
static void assert_true_to_the_art(tracing *result) {
    test_mask_score score = test_score_masks(&result->masks, &studio.truth);
    quarry_image_free(&result->masks);
    assert_between(score.inlay_iou, 0.9, 1.0);
    assert_between(score.vein_recall, 0.85, 1.0);
    assert_between(score.false_veins, 0.0, 0.1);
    assert_int_equal(result->report.inlays, 1);
    assert_false(result->report.fit_is_poor);
}

static quarry_rgba pixel_at(const quarry_image *masks, int x, int y) {
    return masks->pixels[y * masks->width + x + (masks->width - masks->height) / 2];
}

static int blue_across(const quarry_image *masks, int x, int row) {
    int sum = 0;
    for (int y = row - 3; y <= row + 3; y++)
        sum += pixel_at(masks, x, y).b;
    return sum;
}

TEST(a_clean_concept_is_traced_alike_on_any_number_of_threads) {
    skip_if_sanitized();
    quarry_job job = quarry_default_job();
    job.threads = 1;
    tracing one = trace((test_concept_def){0}, defaults(), &job);
    job.threads = 3;
    tracing three = trace((test_concept_def){0}, defaults(), &job);
    assert_memory_equal(one.masks.pixels, three.masks.pixels, 4 * quarry_image_area(&one.masks));
    quarry_image_free(&three.masks);

    const quarry_image *masks = &one.masks;
    assert_int_equal(pixel_at(masks, (int)TEST_GLINT.x, (int)TEST_GLINT.y).r, 255);
    assert_int_equal(pixel_at(masks, (int)TEST_EYE.x, (int)TEST_EYE.y).r, 0);
    assert_int_equal(one.report.shadows, 2);

    int at_root = blue_across(masks, 505, TEST_LEADING_VEIN_ROW);
    assert_true(at_root > 2 * 255);
    assert_between(blue_across(masks, 600, TEST_LEADING_VEIN_ROW), 50, 0.6 * at_root);
    for (int x = 300; x < 560; x++)
        assert_int_equal(blue_across(masks, x, TEST_SKIRTING_VEIN_ROW), 0);
    assert_int_equal(one.report.continuations, 1);

    const float *box = TEST_CONCEPT_BOX.values;
    const float align[] = {box[2] - box[0], 0, box[0], 0, box[1] - box[3], box[3]};
    for (size_t i = 0; i < QUARRY_COUNT(align); i++)
        assert_near(one.report.align[i], align[i], 0.004);
    assert_true_to_the_art(&one);
}

TEST(a_pale_padded_tinted_and_noisy_concept_is_traced) {
    skip_if_sanitized();
    quarry_job job = quarry_default_job();
    test_concept_def art = {TEST_BACKDROP_GRADED, .border = 90, .noise = 14,
                            .tint = {{0, 0.1f, 0.3f}}};
    tracing result = trace(art, defaults(), &job);
    assert_true_to_the_art(&result);
}

TEST(a_small_transparent_concept_of_gold_is_traced) {
    skip_if_sanitized();
    quarry_job job = quarry_default_job();
    quarry_statue_def def = defaults();
    def.inlay = QUARRY_INLAY_GOLD;
    tracing result =
        trace((test_concept_def){TEST_BACKDROP_CLEAR, .gold = true, .size = 640}, def, &job);
    assert_true_to_the_art(&result);
}

TEST(a_concept_of_another_shape_before_a_glow_is_bent_to_fit) {
    quarry_job job = quarry_default_job();
    tracing result = trace((test_concept_def){TEST_BACKDROP_GLOW, .wobble = 16}, defaults(), &job);
    assert_true_to_the_art(&result);
}

TEST(a_shadow_that_the_mesh_does_not_explain_is_no_inlay) {
    skip_if_sanitized();
    quarry_job job = quarry_default_job();
    tracing result = trace((test_concept_def){.shadows = true}, defaults(), &job);
    assert_int_equal(result.report.inlays, 1);
    assert_between(test_score_masks(&result.masks, &studio.truth).inlay_iou, 0.9, 1.0);
    quarry_image_free(&result.masks);

    result = trace((test_concept_def){.shadows = true, .no_inlays = true}, defaults(), &job);
    assert_int_equal(result.report.inlays, 0);
    quarry_image_free(&result.masks);
}

TEST(golden_seams_are_traced_as_lines_and_warm_shadows_are_not) {
    quarry_job job = quarry_default_job();
    quarry_statue_def def = defaults();
    def.inlay = QUARRY_INLAY_GOLD;
    tracing result = trace((test_concept_def){.shadows = true, .seams = true}, def, &job);
    test_mask_score score = test_score_masks(&result.masks, &studio.truth);
    assert_int_equal(result.report.inlays, 0);
    assert_between(score.vein_recall, 0.85, 1.0);
    assert_between(score.false_veins, 0.0, 0.05);
    assert_true(blue_across(&result.masks, 600, TEST_LEADING_VEIN_ROW) > 2 * 255);
    quarry_image_free(&result.masks);
}

TEST(an_alignment_by_hand_is_kept_and_a_box_is_left_out) {
    skip_if_sanitized();
    quarry_job job = noting_job();
    quarry_statue_def def = defaults();
    def.align = TEST_CONCEPT_BOX;
    def.exclude = (quarry_text_list){1, {"0,1,1,0.7"}};
    tracing result = trace((test_concept_def){.no_inlays = true}, def, &job);
    assert_near(result.report.align[2], TEST_CONCEPT_BOX.values[0], 1e-6);
    for (int i = 0; i < 300 * result.masks.width; i++)
        assert_int_equal(result.masks.pixels[i].g, 0);
    assert_between(test_score_masks(&result.masks, &studio.truth).vein_recall, 0.8, 0.93);
    assert_int_equal(result.report.inlays, 0);
    assert_noted("no inlays");
    quarry_image_free(&result.masks);
}

TEST(a_picture_with_no_figure_is_refused) {
    skip_if_sanitized();
    quarry_job job = quarry_default_job();
    quarry_statue_def def = defaults();
    quarry_image picture, masks;
    quarry_trace_report report;
    assert_ok(quarry_blank_canvas(&picture, 300, 100, &job), &job);
    assert_fails(quarry_trace(&masks, &report, &picture, &studio.figure, &def, &job), &job,
                 QUARRY_BAD_IMAGE, "no figure stands out");
    quarry_draw_line(&picture, quarry_vec2(20, 20), quarry_vec2(280, 80), 9.0f, QUARRY_INK);
    assert_fails(quarry_trace(&masks, &report, &picture, &studio.figure, &def, &job), &job,
                 QUARRY_BAD_IMAGE, "no figure in the picture is shaped like");
    assert_null(masks.pixels);
    quarry_image_free(&picture);
}

TEST(bad_boxes_are_refused) {
    quarry_job job = quarry_default_job();
    quarry_statue_def def = defaults();
    def.exclude = (quarry_text_list){1, {"100,200,300,400"}};
    assert_fails(quarry_trace_check(&def, &job), &job, QUARRY_BAD_OPTION, "each from 0 to 1");
    def = defaults();
    def.align = (quarry_numbers){4, {0.5f, 0, 0.5f, 1}};
    assert_fails(quarry_trace_check(&def, &job), &job, QUARRY_BAD_OPTION, "covers none");
}

TEST(painted_masks_come_back_exactly_or_scaled_and_erased_parts_are_plain) {
    quarry_job job = quarry_default_job();
    quarry_image masks;
    assert_ok(quarry_masks_from_painting(&masks, &studio.truth, &studio.figure, &job), &job);
    assert_between(test_score_masks(&masks, &studio.truth).inlay_iou, 0.99, 1.0);
    quarry_image_free(&masks);

    quarry_image erased;
    assert_ok(quarry_image_create(&erased, studio.truth.width / 4, studio.truth.height / 4, &job),
              &job);
    for (size_t i = 0; i < quarry_image_area(&erased); i++)
        erased.pixels[i] = (quarry_rgba){255, 255, 255, 0};
    assert_ok(quarry_masks_from_painting(&masks, &erased, &studio.figure, &job), &job);
    assert_int_equal(masks.height, QUARRY_MASK_HEIGHT);
    assert_memory_equal(&masks.pixels[5000], ((uint8_t[]){0, 0, 0, 255}), 4);
    quarry_image_free(&masks);

    erased.height /= 2;
    assert_fails(quarry_masks_from_painting(&masks, &erased, &studio.figure, &job), &job,
                 QUARRY_BAD_IMAGE, "same --cut");
    quarry_image_free(&erased);
}

/* A tracing makes hundreds of allocations, too many to fail each in turn. */
TEST(tracing_survives_running_out_of_memory_at_each_stage) {
    quarry_statue_def def = defaults();
    quarry_image picture = test_concept(&studio, (test_concept_def){.size = 400}), masks;
    quarry_trace_report report;
    long before = quarry_live_allocations();
    bool ok = false;
    for (long allowed = 3; !ok; allowed += 131) {
        quarry_job job = quarry_default_job();
        quarry_limit_allocations(allowed);
        ok = quarry_trace(&masks, &report, &picture, &studio.figure, &def, &job);
        quarry_limit_allocations(-1);
        assert_int_equal(job.status, ok ? QUARRY_OK : QUARRY_NO_MEMORY);
        quarry_image_free(&masks);
        assert_int_equal(quarry_live_allocations(), before);
    }
    quarry_image_free(&picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clean_concept_is_traced_alike_on_any_number_of_threads),
        cmocka_unit_test(a_pale_padded_tinted_and_noisy_concept_is_traced),
        cmocka_unit_test(a_small_transparent_concept_of_gold_is_traced),
        cmocka_unit_test(a_concept_of_another_shape_before_a_glow_is_bent_to_fit),
        cmocka_unit_test(a_shadow_that_the_mesh_does_not_explain_is_no_inlay),
        cmocka_unit_test(golden_seams_are_traced_as_lines_and_warm_shadows_are_not),
        cmocka_unit_test(an_alignment_by_hand_is_kept_and_a_box_is_left_out),
        cmocka_unit_test(a_picture_with_no_figure_is_refused),
        cmocka_unit_test(bad_boxes_are_refused),
        cmocka_unit_test(painted_masks_come_back_exactly_or_scaled_and_erased_parts_are_plain),
        cmocka_unit_test(tracing_survives_running_out_of_memory_at_each_stage),
    };
    studio = test_studio_create();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    test_studio_release(&studio);
    return failures;
}
