#include "support/check.h"

#include "rock/paint/paint.h"
#include "rock/sculpt/icosphere.h"

enum {
    SPOTS = 642
};

typedef struct {
    double brightness, roughness, moss, yellowness;
} means;

/* Paints a spread of points on one level of the rock, all with the same normal and cavity. */
static means paint_with(const quarry_rock_def *def, float height, float up, float cavity) {
    quarry_sculpture stone = {.shape = quarry_plan_rock(def)};
    quarry_painter painter = {quarry_mix_palette(def, &stone), &stone.shape, .blur = 0.002f};
    static quarry_rock_sample samples[SPOTS];
    static quarry_paint paints[SPOTS];
    for (int i = 0; i < SPOTS; i++) {
        vec3s point;
        quarry_icosphere_directions(&point, 3, i, 1);
        point = quarry_vec3(0.2f * point.x, height, 0.2f * point.z + 0.01f * point.y);
        samples[i] =
            (quarry_rock_sample){point, quarry_vec3(sqrtf(1.0f - up * up), up, 0.0f), cavity};
    }
    quarry_paint_rock(paints, &painter, samples, SPOTS);
    means found = {0};
    for (int i = 0; i < SPOTS; i++) {
        float3 color = paints[i].color;
        assert_between(min(color.x, min(color.y, color.z)), 0.0, 1.0);
        assert_between(max(color.x, max(color.y, color.z)), 0.0, 1.0);
        assert_between(paints[i].roughness, 0.1, 1.0);
        found.brightness += color.y / SPOTS;
        found.yellowness += color.x / color.z / SPOTS;
        found.roughness += paints[i].roughness / SPOTS;
        found.moss += paints[i].moss / SPOTS;
    }
    return found;
}

TEST(moss_grows_in_patches_on_top_and_never_on_sharp_edges) {
    quarry_rock_def def = quarry_default_rock_def();
    assert_between(paint_with(&def, 1.0f, 1.0f, 0.0f).moss, 0.1, 0.8);
    assert_between(paint_with(&def, 1.0f, 0.0f, 0.0f).moss, 0.0, 0.01);
    def.moss = 1.0f;
    assert_between(paint_with(&def, 1.0f, 1.0f, 0.0f).moss, 0.8, 1.0);
    assert_true(paint_with(&def, 1.0f, 1.0f, -1.5f).moss == 0.0);
    def.moss = 0.0f;
    assert_true(paint_with(&def, 1.0f, 1.0f, 1.0f).moss == 0.0);
}

TEST(crevices_are_dark_and_edges_are_light_and_polished) {
    for (int preset = 0; preset <= QUARRY_PRESET_SANDSTONE; preset++) {
        quarry_rock_def def = quarry_default_rock_def();
        def.preset = preset;
        means face = paint_with(&def, 1.0f, 0.0f, 0.0f);
        means edge = paint_with(&def, 1.0f, 0.0f, -1.5f);
        assert_between(paint_with(&def, 1.0f, 0.0f, 1.5f).brightness / face.brightness, 0.2, 0.6);
        assert_between(edge.brightness / face.brightness, 1.1, 2.0);
        assert_between(face.roughness - edge.roughness, 0.05, 0.3);
    }
}

TEST(dust_lies_only_near_the_ground) {
    quarry_rock_def dusty = quarry_default_rock_def();
    quarry_rock_def clean = dusty;
    clean.dust = 0.0f;
    assert_true(paint_with(&dusty, 0.02f, 0.0f, 0.0f).yellowness >
                paint_with(&clean, 0.02f, 0.0f, 0.0f).yellowness + 0.3);
    assert_true(paint_with(&dusty, 1.0f, 0.0f, 0.0f).yellowness ==
                paint_with(&clean, 1.0f, 0.0f, 0.0f).yellowness);
}

TEST(a_rock_of_any_side_is_painted_alike_whichever_way_it_faces) {
    quarry_rock_def def = quarry_default_rock_def();
    def.any_side = true;
    means upward = paint_with(&def, -0.4f, 1.0f, 0.0f);
    def.dust = 1.0f;
    means downward = paint_with(&def, -0.4f, -1.0f, 0.0f);
    assert_memory_equal(&upward, &downward, sizeof upward);
}

TEST(snow_lies_on_top_and_water_rises_from_the_ground) {
    quarry_rock_def dry = quarry_default_rock_def(), def = dry;
    def.snow = 0.6f;
    assert_between(paint_with(&def, 1.0f, 1.0f, 0.0f).brightness, 0.7, 1.0);
    assert_true(paint_with(&def, 1.0f, 0.0f, 0.0f).brightness ==
                paint_with(&dry, 1.0f, 0.0f, 0.0f).brightness);
    def.snow = 0.0f;
    def.wet = 0.3f;
    means soaked = paint_with(&def, 0.1f, 0.0f, 0.0f), parched = paint_with(&dry, 0.1f, 0.0f, 0.0f);
    assert_between(soaked.brightness / parched.brightness, 0.3, 0.6);
    assert_between(soaked.roughness, 0.1, 0.4);
    assert_true(paint_with(&def, 1.1f, 0.0f, 0.0f).roughness > 0.7);
}

TEST(a_grey_palette_with_no_coats_leaves_no_other_colour) {
    quarry_rock_def def = quarry_default_rock_def();
    def.preset = QUARRY_PRESET_SANDSTONE;
    def.colors = (quarry_numbers){3, {0.5f, 0.5f, 0.5f}};
    def.moss = def.dust = def.lichen = 0.0f;
    means bare = paint_with(&def, 1.0f, 1.0f, 0.0f);
    assert_near(bare.yellowness, 1.0, 1e-4);
    assert_near(bare.brightness, quarry_exact_linear(0.5f), 0.07);
    def.lichen = 1.0f;
    def.lichen_color = (quarry_numbers){3, {0.3f, 0.3f, 0.9f}};
    assert_between(paint_with(&def, 1.0f, 1.0f, 0.0f).yellowness, 0.0, 0.9);
}

TEST(srgb_bytes_survive_the_round_trip) {
    for (int byte = 0; byte <= UINT8_MAX; byte++)
        assert_int_equal(
            quarry_to_byte(quarry_exact_srgb(quarry_exact_linear((float)byte / UINT8_MAX))), byte);
}

static double mean_tilt(float blur) {
    quarry_rock_def def = quarry_default_rock_def();
    def.moss = 0.0f;
    quarry_sculpture stone = {.shape = quarry_plan_rock(&def)};
    quarry_painter painter = {quarry_mix_palette(&def, &stone), &stone.shape, .blur = blur};
    static quarry_paint paints[SPOTS];
    static quarry_rock_sample samples[SPOTS];
    for (int i = 0; i < SPOTS; i++)
        samples[i] =
            (quarry_rock_sample){quarry_vec3(0.003f * i, 1.0f, 0.0f), quarry_vec3(0, 1, 0), 0};
    quarry_paint_rock(paints, &painter, samples, SPOTS);
    double tilt = 0.0;
    for (int i = 0; i < SPOTS; i++)
        tilt += hypotf(samples[i].normal.x, samples[i].normal.z) / SPOTS;
    return tilt;
}

TEST(relief_shows_from_close_by_and_fades_before_it_can_sparkle) {
    assert_between(mean_tilt(0.001f), 0.05, 0.4);
    assert_between(mean_tilt(0.2f), 0.0, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moss_grows_in_patches_on_top_and_never_on_sharp_edges),
        cmocka_unit_test(crevices_are_dark_and_edges_are_light_and_polished),
        cmocka_unit_test(dust_lies_only_near_the_ground),
        cmocka_unit_test(a_rock_of_any_side_is_painted_alike_whichever_way_it_faces),
        cmocka_unit_test(snow_lies_on_top_and_water_rises_from_the_ground),
        cmocka_unit_test(a_grey_palette_with_no_coats_leaves_no_other_colour),
        cmocka_unit_test(srgb_bytes_survive_the_round_trip),
        cmocka_unit_test(relief_shows_from_close_by_and_fades_before_it_can_sparkle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
