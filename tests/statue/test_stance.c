#include "geometry/mesh/edit.h"
#include "render/statue/uniforms.h"
#include "statue/figure/figure.h"
#include "statue/figure/gaze.h"
#include "support/check.h"
#include "support/figures.h"
#include "support/shapes.h"

static quarry_statue_def quick_def(void) {
    quarry_statue_def def = quarry_default_statue_def();
    def.no_clean = true;
    def.triangles = 5000;
    return def;
}

/* Releases the mesh. */
static quarry_figure figure_of(quarry_mesh mesh, const quarry_figure_hints *hints,
                               quarry_statue_def def) {
    quarry_job job = quarry_default_job();
    quarry_figure figure;
    assert_ok(quarry_figure_make_as(&figure, QUARRY_FIGURE_FINAL, &mesh, hints, &def, &job), &job);
    quarry_mesh_release(&mesh);
    return figure;
}

/* The box, in clip space, of the vertices whose head weight is at least `least`. */
static quarry_box seen_box(const quarry_figure *figure, int least, vec2s gaze, int width,
                           int height) {
    quarry_statue_data statue = {.landmarks = figure->landmarks,
                                 .stance = figure->stance,
                                 .framing = {.zoom = 1.0f, .aspect = figure->aspect}};
    quarry_statue_uniforms frame;
    quarry_statue_frame(&frame, &statue, &(quarry_statue_motion){.gaze = gaze}, 0.0f, width,
                        height);
    quarry_box box = quarry_empty_box();
    for (size_t i = 0; i < figure->mesh.vertex_count; i++) {
        vec3s point =
            quarry_turn_with_head(figure->mesh.positions[i], figure->shade[i].b, frame.neck_pivot,
                                  frame.face_angle, glms_vec2(frame.head_turn));
        vec4s clip = glms_mat4_mulv(frame.to_clip,
                                    glms_vec4(quarry_turned_about_y(point, frame.rest_turn), 1.0f));
        if (figure->shade[i].b >= least)
            box = quarry_box_with(box, glms_vec3_divs(glms_vec3(clip), clip.w));
    }
    return box;
}

TEST(a_turned_head_looks_out_at_rest_and_its_chest_still_reads) {
    test_figure_def bust = {.kind = TEST_FIGURE_BUST, .head_turn = 60.0f, .cell = 0.008f};
    quarry_statue_def def = quick_def();
    quarry_figure figure = figure_of(test_figure(bust), NULL, def);
    const quarry_stance *stance = &figure.stance;
    float ahead = quarry_stance_head_turn(stance, glms_vec2_zero()).x;
    assert_near(60.0 + glm_deg(stance->turn + ahead), 0.0, 6.0);
    assert_between(glm_deg(stance->turn), -50.0, -25.0);
    assert_between(glm_deg(stance->yaw.x - ahead), -25.0, -8.0);
    assert_between(glm_deg(stance->yaw.z - ahead), 8.0, 25.0);
    quarry_figure_release(&figure);

    def.turn = -10.0f;
    figure = figure_of(test_figure(bust), NULL, def);
    assert_near(glm_deg(figure.stance.turn), -10.0, 1e-4);
    quarry_figure_release(&figure);
}

TEST(hands_on_the_cheeks_narrow_the_gaze) {
    test_figure_def bust = {.kind = TEST_FIGURE_BUST, .cell = 0.008f};
    quarry_figure untied = figure_of(test_figure(bust), NULL, quick_def());
    bust.hand_on_cheek = true;
    quarry_figure tied = figure_of(test_figure(bust), NULL, quick_def());
    assert_near(untied.stance.yaw.z, QUARRY_GAZE_YAW, 1e-6);
    assert_true(tied.landmarks.neck_radius > 0.0f);
    assert_between(tied.stance.yaw.z, 0.0, 0.7 * QUARRY_GAZE_YAW);
    quarry_figure_release(&tied);
    quarry_figure_release(&untied);
}

TEST(the_head_is_large_and_never_cropped_whatever_the_arms_do) {
    static const test_figure_def defs[] = {
        {.arm_lift = 65.0f},
        {.arm_lift = 145.0f},
        {.kind = TEST_FIGURE_BUST_ON_SOCLE, .crown = true, .cell = 0.008f},
    };
    static const int sizes[][2] = {{100, 100}, {40, 100}, {300, 100}};
    for (size_t i = 0; i < QUARRY_COUNT(defs); i++) {
        quarry_figure figure = figure_of(test_figure(defs[i]), NULL, quick_def());
        for (int view = 0; view < 12; view++) {
            vec2s gaze = quarry_vec2(view % 2 ? 1.0f : -1.0f, view / 2 % 2 ? 1.0f : -1.0f);
            quarry_box head =
                seen_box(&figure, UINT8_MAX, gaze, sizes[view / 4][0], sizes[view / 4][1]);
            assert_between(glm_max(head.max.y, glm_max(head.max.x, -head.min.x)), 0.0, 0.88);
        }
        quarry_box head = seen_box(&figure, UINT8_MAX, glms_vec2_zero(), 100, 100);
        quarry_box all = seen_box(&figure, 0, glms_vec2_zero(), 100, 100);
        assert_between(head.max.y - head.min.y, 0.45, 1.3);
        bool is_on_socle = defs[i].kind == TEST_FIGURE_BUST_ON_SOCLE;
        assert_int_equal(figure.stance.fades_edges > 0.0f, !is_on_socle);
        assert_int_equal(figure.fade_height > 0.0f, !is_on_socle);
        assert_int_equal(all.min.y > -1.0f, is_on_socle);
        quarry_figure_release(&figure);
    }
}

TEST(a_hand_that_is_held_up_beside_the_head_is_in_the_picture) {
    quarry_mesh mesh = test_figure((test_figure_def){.arm_lift = 92.0f});
    shape_puncture(&mesh, quarry_vec3(-0.8f, 1.6f, 0.0f), 0.6f);
    shape_puncture(&mesh, quarry_vec3(0.9f, 1.75f, 0.0f), 0.33f);
    quarry_figure figure = figure_of(mesh, NULL, quick_def());
    quarry_box all = seen_box(&figure, 0, glms_vec2_zero(), 100, 100);
    assert_between(glm_max(all.max.x, -all.min.x), 0.6, 1.0);
    quarry_figure_release(&figure);
}

TEST(a_skeleton_gives_the_axes_and_the_head_of_a_shape_that_shows_neither) {
    /* A post along -X, whose left is -Y: it faces -Z. Its head is the last quarter. */
    quarry_mesh post = shape_box(quarry_vec3(2.0f, 0.4f, 0.4f), 16);
    quarry_figure_hints hints = {.is_y_up = true};
    quarry_skeleton *skeleton = &hints.skeleton;
    static const vec3s joints[] = {
        {{0.2f, 0, 0}}, {{-0.45f, 0, 0}}, {{-0.6f, 0, 0}}, {{-0.3f, -0.2f, 0}}, {{-0.3f, 0.2f, 0}}};
    for (size_t i = 0; i < QUARRY_COUNT(joints); i++) {
        skeleton->has[i] = true;
        skeleton->joints[i] = joints[i];
    }
    quarry_job job = quarry_default_job();
    skeleton->head_weights = quarry_alloc(post.vertex_count, sizeof(float), &job);
    assert_ok(skeleton->head_weights && quarry_mesh_copy(&skeleton->skin, &post, &job), &job);
    for (size_t i = 0; i < post.vertex_count; i++)
        skeleton->head_weights[i] = glm_smoothstep(0.3f, 0.55f, -post.positions[i].x);

    quarry_statue_def def = quick_def();
    def.cut = "none";
    quarry_figure figure = figure_of(post, &hints, def);
    assert_int_equal(figure.up, QUARRY_AXIS_MINUS_X);
    assert_int_equal(figure.front, QUARRY_AXIS_MINUS_Z);
    for (size_t i = 0; i < figure.mesh.vertex_count; i++) {
        float height = figure.mesh.positions[i].y;
        if (height > 0.79f || height < 0.63f)
            assert_int_equal(figure.shade[i].b, height > 0.7f ? UINT8_MAX : 0);
    }
    quarry_figure_release(&figure);
    quarry_skeleton_release(skeleton);
}

TEST(a_lifted_face_is_brought_level_and_a_level_one_is_left) {
    test_figure_def bust = {.kind = TEST_FIGURE_BUST, .cell = 0.008f};
    quarry_figure level = figure_of(test_figure(bust), NULL, quick_def());
    bust.head_lift = 25.0f;
    quarry_figure lifted = figure_of(test_figure(bust), NULL, quick_def());
    assert_near(glm_deg(level.stance.nod), 0.0, 3.0);
    assert_between(glm_deg(quarry_stance_head_turn(&lifted.stance, glms_vec2_zero()).y), -25.0,
                   -8.0);
    quarry_figure_release(&lifted);
    quarry_figure_release(&level);
}

TEST(an_animal_shows_its_side_and_turns_only_its_head) {
    quarry_figure_hints hints = {.is_y_up = true};
    quarry_figure figure =
        figure_of(test_figure((test_figure_def){.kind = TEST_FIGURE_ANIMAL}), &hints, quick_def());
    assert_int_equal(figure.up, QUARRY_AXIS_Y);
    assert_between(fabsf(glm_deg(figure.stance.turn + figure.chest_angle)), 30.0, 55.0);
    quarry_box box = quarry_mesh_bounds(&figure.mesh);
    for (size_t i = 0; i < figure.mesh.vertex_count; i++) {
        vec3s point = figure.mesh.positions[i];
        if (point.z > box.max.z - 0.15f || point.y < 0.5f || point.z < 0.0f)
            assert_int_equal(figure.shade[i].b, point.y > 0.7f && point.z > 0.0f ? UINT8_MAX : 0);
    }
    quarry_figure_release(&figure);
}

TEST(a_deep_figure_with_no_head_is_turned_to_look_wider_and_a_flat_one_is_not) {
    for (int deep = 0; deep < 2; deep++) {
        quarry_mesh mesh = shape_sphere(1.0f, 10);
        for (size_t i = 0; i < mesh.vertex_count; i++) {
            mesh.positions[i].z *= deep ? 2.0f : 0.6f;
            mesh.positions[i].x -= 0.1f * mesh.positions[i].z;
        }
        assert_between(quarry_three_quarter_turn(&mesh), deep ? -0.8 : 0.0, deep ? -0.4 : 0.0);
        quarry_mesh_release(&mesh);
    }
}

/* In degrees above level. */
static float gaze_of_camera(quarry_mesh mesh) {
    quarry_figure figure = figure_of(mesh, NULL, quick_def());
    vec3s way = glms_vec3_normalize(glms_vec3_sub(figure.stance.face, figure.stance.eye));
    quarry_box all = seen_box(&figure, 0, glms_vec2_zero(), 300, 100);
    assert_between(all.max.y, 0.5, 1.0);
    quarry_figure_release(&figure);
    return glm_deg(asinf(way.y));
}

TEST(the_camera_looks_up_at_a_figure_and_level_at_a_head) {
    assert_between(gaze_of_camera(test_figure((test_figure_def){0})), 9.0, 15.0);
    test_figure_def head = {.kind = TEST_FIGURE_HEAD, .cell = 0.008f};
    assert_between(gaze_of_camera(test_figure(head)), 0.0, 6.0);
}

TEST(the_camera_looks_down_on_a_squat_thing_and_up_at_a_slender_one) {
    for (int squat = 0; squat < 2; squat++) {
        quarry_mesh mesh = shape_sphere(1.0f, 10);
        for (size_t i = 0; i < mesh.vertex_count; i++)
            mesh.positions[i].y *= squat ? 0.6f : 2.5f;
        assert_between(gaze_of_camera(mesh), squat ? -25.0 : 5.0, squat ? -15.0 : 15.0);
    }
}

static bool allow_some(void *allowed, const char *stage, float done) {
    (void)stage;
    (void)done;
    return (*(int *)allowed)-- > 0;
}

TEST(cancelling_stops_at_once_and_leaks_nothing) {
    quarry_statue_def def = quick_def();
    def.up = QUARRY_AXIS_Y;
    quarry_mesh bust = test_figure((test_figure_def){.kind = TEST_FIGURE_BUST, .cell = 0.02f});
    long before = quarry_live_allocations();
    bool ok = false;
    for (int polls = 0; !ok; polls += 13) {
        int allowed = polls;
        quarry_job job = quarry_default_job();
        job.progress = allow_some;
        job.user = &allowed;
        quarry_figure figure;
        ok = quarry_figure_make(&figure, &bust, &def, &job);
        assert_int_equal(job.status, ok ? QUARRY_OK : QUARRY_CANCELLED);
        assert_true(ok ? polls > 0 : allowed == -1);
        quarry_figure_release(&figure);
        assert_int_equal(quarry_live_allocations(), before);
    }
    quarry_mesh_release(&bust);
}

TEST(contradictory_landmarks_are_refused) {
    quarry_job job = quarry_default_job();
    quarry_statue_def def = quick_def();
    def.chin = (quarry_numbers){1, {0.3f}};
    quarry_mesh bust = test_figure((test_figure_def){.kind = TEST_FIGURE_BUST});
    quarry_figure figure;
    assert_fails(quarry_figure_make(&figure, &bust, &def, &job), &job, QUARRY_BAD_OPTION,
                 "give --collarbones too");
    def.collarbones = (quarry_numbers){3, {0.0f, 0.5f, 0.1f}};
    assert_fails(quarry_figure_check(&def, &job), &job, QUARRY_BAD_OPTION,
                 "--chin must be above --collarbones");
    quarry_mesh_release(&bust);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turned_head_looks_out_at_rest_and_its_chest_still_reads),
        cmocka_unit_test(hands_on_the_cheeks_narrow_the_gaze),
        cmocka_unit_test(the_head_is_large_and_never_cropped_whatever_the_arms_do),
        cmocka_unit_test(a_hand_that_is_held_up_beside_the_head_is_in_the_picture),
        cmocka_unit_test(a_skeleton_gives_the_axes_and_the_head_of_a_shape_that_shows_neither),
        cmocka_unit_test(a_lifted_face_is_brought_level_and_a_level_one_is_left),
        cmocka_unit_test(an_animal_shows_its_side_and_turns_only_its_head),
        cmocka_unit_test(a_deep_figure_with_no_head_is_turned_to_look_wider_and_a_flat_one_is_not),
        cmocka_unit_test(cancelling_stops_at_once_and_leaks_nothing),
        cmocka_unit_test(contradictory_landmarks_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
