#include "support/check.h"

#include "scene/meadow.h"

static const quarry_meadow meadow = {.unit = 1.0f, .height = 0.4f};

/* Gives the input once, and then lets the camera settle. Returns whether anything still moves. */
static bool run(quarry_meadow_motion *motion, quarry_input input) {
    bool moving = quarry_meadow_step(motion, &input, false);
    input.drag = glms_vec2_zero();
    input.zoom = 0.0f;
    for (int step = 0; step < 240; step++)
        moving = quarry_meadow_step(motion, &input, false);
    return moving;
}

static quarry_meadow_motion started(void) {
    quarry_meadow_motion motion = {0};
    quarry_meadow_step(&motion, &(quarry_input){0}, true);
    return motion;
}

TEST(a_drag_to_the_right_moves_the_near_side_to_the_right) {
    quarry_meadow_motion motion = started();
    vec3s near_side = glms_vec3_scale(quarry_meadow_camera_of(&meadow, &motion).eye, 0.2f);
    run(&motion, (quarry_input){.drag = quarry_vec2(0.1f, 0.0f)});
    quarry_meadow_camera camera = quarry_meadow_camera_of(&meadow, &motion);
    mat4s view = glms_lookat(camera.eye, camera.target, quarry_vec3(0.0f, 1.0f, 0.0f));
    assert_between(glms_mat4_mulv3(view, near_side, 1.0f).x, 0.1, 1.0);
}

TEST(the_camera_stays_above_the_grass_and_clear_of_the_rock) {
    for (int corner = 0; corner < 4; corner++) {
        quarry_meadow_motion motion = started();
        run(&motion, (quarry_input){.drag = quarry_vec2(0.0f, corner % 2 ? 50.0f : -50.0f),
                                    .zoom = corner / 2 ? 50.0f : -50.0f});
        vec3s eye = quarry_meadow_camera_of(&meadow, &motion).eye;
        assert_between(eye.y, 0.6, 15.0);
        assert_between(glms_vec3_norm(eye), 2.2, 15.0);
        assert_between(hypotf(eye.x, eye.z), 0.3, 15.0);
    }
}

TEST(reduced_motion_and_pausing_still_the_wind_but_not_the_hand) {
    const quarry_input inputs[] = {{.reduced_motion = true, .zoom = 0.5f},
                                   {.paused = true, .zoom = 0.5f}};
    for (size_t i = 0; i < QUARRY_COUNT(inputs); i++) {
        quarry_meadow_motion motion = started();
        assert_false(run(&motion, inputs[i]));
        assert_true(motion.wind_seconds == 0.0);
        assert_near(motion.orbit.shown.zoom, 0.5, 1e-6);
        assert_true(run(&motion, (quarry_input){0}));
        assert_near(motion.wind_seconds, 2.0, 0.02);
    }
}

TEST(in_a_loop_the_wind_repeats_and_the_clouds_go_back_a_lap) {
    quarry_meadow_motion motion = started();
    quarry_input input = {.loop_seconds = 3.0};
    quarry_meadow_step(&motion, &input, false);
    quarry_meadow_wind start = quarry_meadow_wind_of(&motion);
    for (int step = 0; step < (int)lround(input.loop_seconds / QUARRY_STEP); step++)
        quarry_meadow_step(&motion, &input, false);
    quarry_meadow_wind end = quarry_meadow_wind_of(&motion);
    assert_near(end.gust, start.gust, 1e-4);
    assert_near(end.ripple, start.ripple, 1e-4);
    assert_near(end.flutter, start.flutter, 1e-4);
    assert_near(end.clouds, start.clouds + 0.03, 1e-4);

    input.paused = input.is_lap_before = true;
    quarry_meadow_step(&motion, &input, false);
    assert_near(quarry_meadow_wind_of(&motion).clouds, start.clouds, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drag_to_the_right_moves_the_near_side_to_the_right),
        cmocka_unit_test(the_camera_stays_above_the_grass_and_clear_of_the_rock),
        cmocka_unit_test(reduced_motion_and_pausing_still_the_wind_but_not_the_hand),
        cmocka_unit_test(in_a_loop_the_wind_repeats_and_the_clouds_go_back_a_lap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
