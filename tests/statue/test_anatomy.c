#include "geometry/cut/cut.h"
#include "geometry/mesh/edit.h"
#include "geometry/raster/raster.h"
#include "statue/anatomy/anatomy.h"
#include "statue/anatomy/orient.h"
#include "statue/figure/eyes.h"
#include "support/check.h"
#include "support/figures.h"
#include "support/shapes.h"

static const quarry_orientation UNKNOWN = {.up = QUARRY_AXIS_AUTO, .front = QUARRY_AXIS_AUTO};
static const quarry_figure_hints NO_HINTS = {0};

static quarry_anatomy anatomy_of(const quarry_mesh *mesh) {
    quarry_job job = quarry_default_job();
    quarry_anatomy anatomy;
    assert_ok(quarry_find_anatomy(&anatomy, mesh, &NO_HINTS.skeleton, &job), &job);
    return anatomy;
}

TEST(up_and_front_are_found_however_the_file_lies) {
    static const struct {
        test_figure_def def;
        quarry_orientation way;
    } cases[] = {
        {{.arm_lift = 65.0f}, {.up = QUARRY_AXIS_X, .front = QUARRY_AXIS_MINUS_Y}},
        {{.arm_lift = 135.0f}, {.up = QUARRY_AXIS_MINUS_Y, .front = QUARRY_AXIS_Z}},
        {{.faceless = true}, {.up = QUARRY_AXIS_MINUS_Z, .front = QUARRY_AXIS_MINUS_X}},
        {{.kind = TEST_FIGURE_BUST_ON_SOCLE}, {.up = QUARRY_AXIS_MINUS_X, .front = QUARRY_AXIS_Y}},
        {{.kind = TEST_FIGURE_HEAD, .cell = 0.007f}, {.up = QUARRY_AXIS_Z, .front = QUARRY_AXIS_X}},
    };
    quarry_job job = quarry_default_job();
    for (size_t i = 0; i < QUARRY_COUNT(cases); i++) {
        quarry_mesh mesh = test_figure(cases[i].def);
        quarry_mesh_transform(&mesh, glms_mat4_transpose(quarry_orientation_matrix(&cases[i].way)));
        if (i % 2)
            shape_invert(&mesh);
        quarry_orientation found = UNKNOWN;
        assert_ok(quarry_orient(&found, &mesh, &NO_HINTS, &job), &job);
        assert_non_null(found.evidence);
        assert_int_equal(found.up, cases[i].way.up);
        assert_int_equal(found.front, cases[i].way.front);
        quarry_mesh_release(&mesh);
    }
}

TEST(nothing_that_a_figure_wears_or_does_moves_its_landmarks) {
    static const test_figure_def defs[] = {
        {.arm_lift = 65.0f, .long_hair = true},
        {.arm_lift = 135.0f},
        {.robe = true, .faceless = true},
        {.kind = TEST_FIGURE_BUST, .beard = true, .cell = 0.008f},
        {.kind = TEST_FIGURE_BUST_ON_SOCLE, .crown = true, .cell = 0.008f},
    };
    for (size_t i = 0; i < QUARRY_COUNT(defs); i++) {
        quarry_mesh mesh = test_figure(defs[i]);
        quarry_anatomy anatomy = anatomy_of(&mesh);
        quarry_landmarks marks = anatomy.landmarks;
        assert_true(anatomy.has_head);
        assert_near(marks.chin.y, defs[i].beard ? TEST_FIGURE_BEARD_TIP : TEST_FIGURE_CHIN, 0.02);
        assert_near(marks.collarbones.y, TEST_FIGURE_COLLARBONES, 0.03);
        assert_near(marks.chest.y, TEST_FIGURE_CHEST, 0.04);
        assert_between(marks.neck_pivot.y, marks.collarbones.y, marks.chin.y);
        assert_near(marks.neck_pivot.x, 0.0, 0.006);
        assert_near(marks.neck_pivot.z, -0.02, 0.025);
        assert_near(marks.neck_radius, TEST_FIGURE_NECK_RADIUS, 0.012);
        assert_int_equal(anatomy.body == QUARRY_BODY_STANDING, defs[i].kind == TEST_FIGURE_WHOLE);
        if (anatomy.body == QUARRY_BODY_STANDING)
            assert_between(anatomy.hips / TEST_FIGURE_TOP, 0.53, 0.6);
        quarry_mesh_release(&mesh);
    }
}

TEST(a_turned_head_is_found_with_its_direction) {
    quarry_mesh mesh = test_figure((test_figure_def){.kind = TEST_FIGURE_HEAD, .cell = 0.006f});
    quarry_mesh_transform(&mesh, glms_rotate_make(glm_rad(55.0f), quarry_vec3(0.0f, 1.0f, 0.0f)));
    quarry_anatomy anatomy = anatomy_of(&mesh);
    assert_true(anatomy.has_face);
    assert_near(glm_deg(asinf(anatomy.facing.x)), 55.0, 6.0);
    assert_near(anatomy.eyes.y, TEST_FIGURE_EYES, 0.012);
    quarry_mesh_release(&mesh);
}

TEST(the_chest_gives_the_front_and_the_face_is_found_apart_from_it) {
    static const float chests[] = {0.0f, -25.0f, 30.0f}, turns[] = {70.0f, 48.0f, -20.0f};
    quarry_job job = quarry_default_job();
    for (size_t i = 0; i < QUARRY_COUNT(turns); i++) {
        quarry_mesh mesh = test_figure(
            (test_figure_def){.kind = TEST_FIGURE_BUST, .head_turn = turns[i], .cell = 0.008f});
        quarry_mesh_transform(&mesh, glms_rotate_make(glm_rad(chests[i]), GLMS_YUP));
        quarry_orientation found = UNKNOWN;
        assert_ok(quarry_orient(&found, &mesh, &NO_HINTS, &job), &job);
        assert_int_equal(found.front, QUARRY_AXIS_Z);
        quarry_anatomy anatomy = anatomy_of(&mesh);
        assert_near(glm_deg(quarry_heading(anatomy.chest_facing)), chests[i], 6.0);
        assert_near(glm_deg(quarry_heading(anatomy.facing)), chests[i] + turns[i], 6.0);
        quarry_mesh_release(&mesh);
    }
}

TEST(each_kind_of_body_is_told_apart) {
    static const struct {
        test_figure_def def;
        bool has_head;
        quarry_body body;
    } cases[] = {
        {{.seated = true}, true, QUARRY_BODY_SEATED},
        {{.head_growth = 1.0f, .faceless = true}, true, QUARRY_BODY_STANDING},
        {{.kind = TEST_FIGURE_HEAD, .cell = 0.007f}, true, QUARRY_BODY_NONE},
        {{.kind = TEST_FIGURE_ANIMAL}, true, QUARRY_BODY_ANIMAL},
        {{.headless = true}, false, QUARRY_BODY_BUST},
    };
    for (size_t i = 0; i < QUARRY_COUNT(cases); i++) {
        quarry_mesh mesh = test_figure(cases[i].def);
        quarry_anatomy anatomy = anatomy_of(&mesh);
        assert_int_equal(anatomy.has_head, cases[i].has_head);
        assert_int_equal(anatomy.body, cases[i].body);
        quarry_mesh_release(&mesh);
    }
}

TEST(a_waist_between_two_arms_is_no_socle) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = test_figure((test_figure_def){0});
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        vec3s *point = &mesh.positions[i];
        if (fabsf(point->x) < 0.17f)
            point->x *= glm_clamp(0.6f + 2.0f * (point->y - 1.1f), 0.6f, 1.0f);
    }
    assert_ok(quarry_mesh_cut(&mesh, 0.95f, &job), &job);
    assert_int_equal(anatomy_of(&mesh).body, QUARRY_BODY_HALF);
    quarry_mesh_release(&mesh);
}

static quarry_orientation orientation_of(quarry_mesh mesh, quarry_figure_hints hints) {
    quarry_job job = quarry_default_job();
    quarry_orientation found = UNKNOWN;
    assert_ok(quarry_orient(&found, &mesh, &hints, &job), &job);
    quarry_mesh_release(&mesh);
    return found;
}

static quarry_mesh lying(quarry_mesh mesh) {
    quarry_mesh_transform(&mesh, glms_rotate_make(-GLM_PI_2f, GLMS_ZUP));
    return mesh;
}

TEST(a_file_is_believed_unless_a_face_or_a_base_says_otherwise) {
    static const vec2s egg[] = {
        {{0, 0}}, {{0.2f, 0.15f}}, {{0.3f, 0.5f}}, {{0.15f, 0.85f}}, {{0, 1}}};
    static const vec2s cone[] = {{{0, 0}}, {{0.25f, 0}}, {{0, 1}}};
    const quarry_figure_hints y_up = {.is_y_up = true};
    quarry_orientation found = orientation_of(lying(shape_lathe(egg, QUARRY_COUNT(egg), 24)), y_up);
    assert_int_equal(found.up, QUARRY_AXIS_Y);
    assert_int_equal(found.front, QUARRY_AXIS_Z);
    assert_false(found.is_close);
    assert_int_equal(orientation_of(lying(shape_lathe(cone, 3, 24)), y_up).up, QUARRY_AXIS_X);
    assert_int_equal(orientation_of(lying(test_figure((test_figure_def){0})), y_up).up,
                     QUARRY_AXIS_X);

    found = orientation_of(lying(shape_lathe(egg, QUARRY_COUNT(egg), 24)), NO_HINTS);
    assert_true(found.is_close);
    assert_true(found.other_up != found.up || found.other_front != found.front);
}

TEST(a_gltf_pot_is_not_turned_over_for_its_rim) {
    static const vec2s pot[] = {{{0, 0}},     {{0.2f, 0.12f}}, {{0.4f, 0.5f}}, {{0.45f, 1}},
                                {{0.38f, 1}}, {{0.33f, 0.5f}}, {{0, 0.2f}}};
    quarry_mesh mesh = shape_lathe(pot, QUARRY_COUNT(pot), 24);
    assert_int_equal(orientation_of(mesh, (quarry_figure_hints){.is_y_up = true}).up,
                     QUARRY_AXIS_Y);
}

TEST(an_animal_is_stood_on_its_legs) {
    quarry_mesh mesh = lying(test_figure((test_figure_def){.kind = TEST_FIGURE_ANIMAL}));
    quarry_orientation found = orientation_of(mesh, NO_HINTS);
    assert_int_equal(found.up, QUARRY_AXIS_X);
    assert_false(found.is_close && found.other_up != found.up);
}

static bool has_head_on_hull(float place) {
    quarry_mesh mesh = test_figure((test_figure_def){.kind = TEST_FIGURE_BUST, .faceless = true});
    quarry_mesh hull = shape_box(quarry_vec3(2.0f, 0.3f, 0.3f), 4);
    shape_move(&hull, quarry_vec3(place, quarry_mesh_bounds(&mesh).min.y - 0.14f, 0));
    shape_add(&mesh, hull);
    bool has_head = anatomy_of(&mesh).has_head;
    quarry_mesh_release(&mesh);
    return has_head;
}

TEST(a_heads_outline_far_beside_the_weight_is_a_funnel) {
    assert_true(has_head_on_hull(0.0f));
    assert_false(has_head_on_hull(0.48f));
}

static bool find_head_of(void *mesh, quarry_job *job) {
    quarry_anatomy anatomy;
    return quarry_find_anatomy(&anatomy, mesh, &NO_HINTS.skeleton, job);
}

TEST(running_out_of_memory_leaks_nothing) {
    quarry_mesh post = shape_box(quarry_vec3(0.1f, 1.0f, 0.1f), 2);
    assert_survives_no_memory(find_head_of, &post);
    quarry_mesh_release(&post);
}

TEST(a_bottle_has_no_neck_to_turn) {
    static const vec2s profile[] = {{{0, 0}},        {{0.3f, 0}},      {{0.3f, 0.55f}},
                                    {{0.07f, 0.7f}}, {{0.07f, 0.76f}}, {{0.12f, 0.85f}},
                                    {{0.1f, 0.97f}}, {{0, 1}}};
    quarry_mesh bottle = shape_lathe(profile, QUARRY_COUNT(profile), 24);
    assert_false(anatomy_of(&bottle).has_head);
    quarry_mesh_release(&bottle);
}

/* The depth of the surface in the middle of an eye. */
static float eye_depth(const quarry_mesh *mesh) {
    quarry_job job = quarry_default_job();
    vec3s pupil = quarry_vec3(0.033f, TEST_FIGURE_EYES, 0.0f);
    quarry_view view = quarry_view_of((quarry_box){pupil, pupil}, 0.0f, 0.0f, 1, 1);
    quarry_raster raster;
    assert_ok(quarry_rasterize(&raster, mesh, &view, &job), &job);
    float depth = raster.samples[0].depth;
    quarry_raster_release(&raster);
    return depth;
}

TEST(empty_sockets_get_eyes_and_other_faces_stay_as_they_are) {
    quarry_job job = quarry_default_job();
    test_figure_def def = {.kind = TEST_FIGURE_HEAD, .cell = 0.003f};
    quarry_mesh whole = test_figure(def);
    def.empty_sockets = true;
    quarry_mesh hollow = test_figure(def);
    assert_true(eye_depth(&hollow) < eye_depth(&whole) - 0.015f);

    quarry_anatomy anatomy = anatomy_of(&hollow);
    size_t triangles = whole.triangle_count;
    assert_ok(quarry_fill_eye_sockets(&whole, &anatomy, &job), &job);
    assert_int_equal(whole.triangle_count, triangles);

    assert_ok(quarry_fill_eye_sockets(&hollow, &anatomy, &job), &job);
    assert_near(eye_depth(&hollow), eye_depth(&whole), 0.004);
    assert_solid(&hollow);
    assert_int_equal(shape_measures(&hollow).parts, 1);
    quarry_mesh_release(&hollow);
    quarry_mesh_release(&whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(up_and_front_are_found_however_the_file_lies),
        cmocka_unit_test(nothing_that_a_figure_wears_or_does_moves_its_landmarks),
        cmocka_unit_test(a_turned_head_is_found_with_its_direction),
        cmocka_unit_test(the_chest_gives_the_front_and_the_face_is_found_apart_from_it),
        cmocka_unit_test(each_kind_of_body_is_told_apart),
        cmocka_unit_test(a_file_is_believed_unless_a_face_or_a_base_says_otherwise),
        cmocka_unit_test(a_gltf_pot_is_not_turned_over_for_its_rim),
        cmocka_unit_test(a_waist_between_two_arms_is_no_socle),
        cmocka_unit_test(an_animal_is_stood_on_its_legs),
        cmocka_unit_test(a_heads_outline_far_beside_the_weight_is_a_funnel),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(a_bottle_has_no_neck_to_turn),
        cmocka_unit_test(empty_sockets_get_eyes_and_other_faces_stay_as_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
