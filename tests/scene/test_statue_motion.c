#include "scene/statue/motion.h"
#include "support/check.h"

static const quarry_input held_right = {
    .pointer_active = true, .pointer = {{1.0f, 0.0f}}, .gaze = {{1.0f, 0.0f}}};

/* Returns the farthest that the gaze went to the right. */
static float pass(quarry_statue_motion *motion, quarry_input input, double seconds) {
    float farthest = -INFINITY;
    for (long step = lround(seconds / QUARRY_STEP); step > 0; step--) {
        quarry_statue_step(motion, &input, false);
        farthest = glm_max(farthest, motion->gaze.x);
    }
    return farthest;
}

TEST(the_gaze_overshoots_a_little_and_settles) {
    quarry_statue_motion motion = {0};
    assert_between(pass(&motion, held_right, 6.0), 1.002, 1.1);
    assert_near(motion.gaze.x, 1.0, 1e-3);
    assert_near(motion.gaze_speed.x, 0.0, 1e-3);
}

TEST(the_torso_lags_behind_the_head) {
    quarry_statue_motion motion = {0};
    pass(&motion, held_right, 1.0);
    assert_between(motion.torso.x, 0.1, 0.6 * motion.gaze.x);
}

TEST(the_gaze_wanders_only_after_a_silence) {
    quarry_statue_motion motion = {0};
    pass(&motion, held_right, 6.0);
    quarry_input silent = held_right;
    silent.pointer_active = false;
    pass(&motion, silent, 3.4);
    assert_near(motion.gaze.x, 1.0, 1e-3);

    float least = INFINITY;
    for (int second = 0; second < 120; second++) {
        assert_between(pass(&motion, silent, 1.0), -1.2, 1.2);
        least = glm_min(least, motion.gaze.x);
    }
    assert_true(least < -0.6f);
}

TEST(an_idle_head_keeps_its_wound_in_view_and_still_follows_the_pointer) {
    quarry_statue_motion motion = {.wounded_side = 1.0f};
    assert_between(pass(&motion, (quarry_input){0}, 120.0), 0.1, 0.3);
    assert_between(pass(&motion, held_right, 6.0), 1.0, 1.1);
    motion = (quarry_statue_motion){.wounded_side = -1.0f};
    assert_between(pass(&motion, (quarry_input){0}, 120.0), 0.5, 0.8);
}

TEST(breathing_in_is_shorter_than_breathing_out) {
    assert_near(quarry_statue_breath(&(quarry_statue_motion){.seconds = 2.6}), 1.0, 1e-4);
    assert_near(quarry_statue_breath(&(quarry_statue_motion){.seconds = 4.05}), 0.5, 1e-4);
    assert_near(quarry_statue_breath(&(quarry_statue_motion){.seconds = 5.5}), 0.0, 1e-4);
}

TEST(stirring_lags_and_takes_two_seconds) {
    quarry_statue_motion motion = {0};
    pass(&motion, (quarry_input){.pointer_active = true}, 1.0);
    assert_near(motion.stir_strength, 0.5, 0.01);
    pass(&motion, held_right, 0.3);
    assert_between(motion.stir_centre.x, 0.1, 0.5);
    pass(&motion, held_right, 1.0);
    pass(&motion, (quarry_input){0}, 3.5 + 1.0);
    assert_near(motion.stir_strength, 0.5, 0.01);
}

TEST(a_theme_switch_eases_even_while_paused) {
    quarry_statue_motion motion = {0};
    quarry_input input = {.light_theme = true, .paused = true};
    pass(&motion, input, 0.3);
    assert_between(motion.lightness, 0.2, 0.8);
    pass(&motion, input, 1.0);
    assert_true(motion.lightness == 1.0f && motion.seconds == 0.0);
    assert_false(quarry_statue_step(&motion, &input, false));
}

TEST(the_first_frame_has_its_theme_at_once) {
    quarry_statue_motion motion = {0};
    quarry_statue_step(&motion, &(quarry_input){.light_theme = true}, true);
    assert_true(motion.lightness == 1.0f);
}

TEST(reduced_motion_asks_for_one_frame_and_no_more) {
    quarry_statue_motion motion = {0};
    pass(&motion, held_right, 1.0);
    quarry_input input = held_right;
    input.reduced_motion = true;
    assert_true(quarry_statue_step(&motion, &input, false));
    assert_false(quarry_statue_step(&motion, &input, false));
    assert_true(motion.gaze.x == 0.0f && quarry_statue_breath(&motion) == 0.0f);
}

TEST(the_clock_ticks_as_finely_after_a_month) {
    quarry_statue_motion motion = {.seconds = 30 * 86400.0 + 100.0};
    for (int step = 0; step < 100; step++) {
        float before = quarry_statue_clock(&motion);
        pass(&motion, held_right, QUARRY_STEP);
        assert_near(quarry_statue_clock(&motion) - before, QUARRY_STEP, 0.03 * QUARRY_STEP);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gaze_overshoots_a_little_and_settles),
        cmocka_unit_test(the_torso_lags_behind_the_head),
        cmocka_unit_test(the_gaze_wanders_only_after_a_silence),
        cmocka_unit_test(an_idle_head_keeps_its_wound_in_view_and_still_follows_the_pointer),
        cmocka_unit_test(breathing_in_is_shorter_than_breathing_out),
        cmocka_unit_test(stirring_lags_and_takes_two_seconds),
        cmocka_unit_test(a_theme_switch_eases_even_while_paused),
        cmocka_unit_test(the_first_frame_has_its_theme_at_once),
        cmocka_unit_test(reduced_motion_asks_for_one_frame_and_no_more),
        cmocka_unit_test(the_clock_ticks_as_finely_after_a_month),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
