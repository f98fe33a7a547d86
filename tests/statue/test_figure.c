#include "geometry/clean/clean.h"
#include "geometry/mesh/edit.h"
#include "statue/bake/bake.h"
#include "statue/figure/figure.h"
#include "statue/figure/refine.h"
#include "statue/figure/trim.h"
#include "support/check.h"
#include "support/figures.h"
#include "support/shapes.h"

#include <string.h>

enum {
    BUDGET = 5000
};

/* Upright and sound already, which spares the steps that other tests cover. */
static quarry_statue_def quick_def(void) {
    quarry_statue_def def = {0};
    quarry_options_reset(quarry_pose_options, &def);
    quarry_options_reset(quarry_figure_options, &def);
    def.up = QUARRY_AXIS_Y;
    def.front = QUARRY_AXIS_Z;
    def.no_clean = true;
    def.triangles = BUDGET;
    return def;
}

/* Releases the mesh. */
static quarry_figure figure_of(quarry_mesh mesh, const quarry_statue_def *def) {
    quarry_job job = quarry_default_job();
    quarry_figure figure;
    assert_ok(quarry_figure_make(&figure, &mesh, def, &job), &job);
    quarry_mesh_release(&mesh);
    return figure;
}

static void assert_in_frame(const quarry_figure *figure) {
    quarry_box box = quarry_mesh_bounds(&figure->mesh);
    assert_true(box.min.y == 0.0f);
    assert_near(box.max.y, 1.0, 1e-6);
    assert_near(box.min.x + box.max.x, 0.0, 1e-6);
    assert_between(figure->mesh.triangle_count, 0.8 * BUDGET, BUDGET);
    assert_solid(&figure->mesh);
}

/* The share of a region's vertices whose head weight is from `low` to `high`. */
static double share_weighing(const quarry_figure *figure, quarry_box region, int low, int high) {
    double inside = 0.0, within = 0.0;
    for (size_t i = 0; i < figure->mesh.vertex_count; i++) {
        vec3s point = figure->mesh.positions[i];
        point.x = fabsf(point.x);
        if (!glm_aabb_point((vec3 *)&region, point.raw))
            continue;
        inside++;
        within += figure->shade[i].b >= low && figure->shade[i].b <= high;
    }
    assert_true(inside > 10.0);
    return within / inside;
}

TEST(the_head_and_beard_turn_rigidly_while_shoulders_and_raised_arms_stay) {
    quarry_statue_def def = quick_def();
    test_figure_def body = {.arm_lift = 145.0f, .beard = true};
    quarry_figure figure = figure_of(test_figure(body), &def);
    assert_true(figure.is_cut);
    assert_in_frame(&figure);

    quarry_landmarks marks = figure.landmarks;
    float radius = marks.neck_radius, chin = marks.chin.y;
    quarry_box skull = {{{0, chin + 1.7f * radius, -1}}, {{1.7f * radius, 1, 1}}};
    quarry_box beard = {{{0, chin, marks.chin.z - 0.5f * radius}}, {{radius, 1, 1}}};
    quarry_box arms = {{{2.4f * radius, 0, -1}}, {{9, 1, 1}}};
    quarry_box torso = {{{0, 0, -1}}, {{9, marks.collarbones.y - 0.6f * radius, 1}}};
    quarry_box neck = {{{0, marks.collarbones.y, -1}}, {{1.3f * radius, chin + radius, 0}}};
    assert_true(share_weighing(&figure, skull, 255, 255) == 1.0);
    assert_true(share_weighing(&figure, beard, 255, 255) == 1.0);
    assert_true(share_weighing(&figure, arms, 0, 0) == 1.0);
    assert_true(share_weighing(&figure, torso, 0, 0) == 1.0);
    assert_true(share_weighing(&figure, neck, 1, 254) > 0.5);
    quarry_figure_release(&figure);
}

/* The most that the head weight changes over one neck radius of surface. */
static float steepest_weight(const quarry_figure *figure) {
    float steepest = 0.0f;
    const uint32_t *indices = figure->mesh.indices;
    for (size_t corner = 0; corner < 3 * figure->mesh.triangle_count; corner += 3) {
        uint32_t a = indices[corner], b = indices[corner + 1];
        float length = glms_vec3_distance(figure->mesh.positions[a], figure->mesh.positions[b]);
        float change = fabsf((float)figure->shade[a].b - (float)figure->shade[b].b) - 1.0f;
        steepest = glm_max(steepest, change / 255.0f * figure->landmarks.neck_radius / length);
    }
    return steepest;
}

TEST(long_hair_bends_gently_and_a_bust_stays_whole) {
    quarry_statue_def def = quick_def();
    test_figure_def bust = {.kind = TEST_FIGURE_BUST_ON_SOCLE, .long_hair = true, .cell = 0.01f};
    quarry_figure figure = figure_of(test_figure(bust), &def);
    assert_false(figure.is_cut);
    assert_in_frame(&figure);
    assert_between(steepest_weight(&figure), 0.3, 2.5);
    quarry_figure_release(&figure);
}

TEST(threads_change_no_byte_and_units_no_landmark) {
    quarry_statue_def def = quick_def();
    quarry_mesh mesh = test_figure((test_figure_def){.kind = TEST_FIGURE_BUST});
    quarry_figure figures[3];
    for (int i = 0; i < 3; i++) {
        quarry_job job = quarry_default_job();
        job.threads = 1 + 2 * i;
        if (i == 2)
            quarry_mesh_transform(&mesh, glms_scale_make(glms_vec3_fill(1e-6f)));
        assert_ok(quarry_figure_make(&figures[i], &mesh, &def, &job), &job);
    }
    size_t count = figures[0].mesh.vertex_count;
    assert_int_equal(figures[1].mesh.vertex_count, count);
    assert_memory_equal(figures[0].mesh.positions, figures[1].mesh.positions,
                        count * sizeof(vec3s));
    assert_memory_equal(figures[0].shade, figures[1].shade, count * sizeof(quarry_rgba));
    assert_near(figures[2].landmarks.chin.y, figures[0].landmarks.chin.y, 0.004);
    assert_near(figures[2].landmarks.neck_radius, figures[0].landmarks.neck_radius, 0.004);
    for (int i = 0; i < 3; i++)
        quarry_figure_release(&figures[i]);
    quarry_mesh_release(&mesh);
}

TEST(a_given_chin_puts_a_head_on_any_shape) {
    quarry_statue_def def = quick_def();
    def.chin = (quarry_numbers){1, {0.7f}};
    def.chest = (quarry_numbers){3, {0.01f, 0.2f, 0.5f}};
    quarry_figure figure = figure_of(shape_box(quarry_vec3(0.4f, 2.0f, 0.3f), 2), &def);
    assert_near(figure.landmarks.chin.y, 0.7, 1e-6);
    assert_near(figure.landmarks.chin.z, 0.075, 1e-3);
    assert_near(figure.landmarks.chest.z, 0.5, 1e-6);
    assert_true(share_weighing(&figure, (quarry_box){{{0, 0.8f, -1}}, {{1, 1, 1}}}, 255, 255) == 1);
    assert_true(share_weighing(&figure, (quarry_box){{{0, 0, -1}}, {{1, 0.55f, 1}}}, 0, 0) == 1);
    quarry_figure_release(&figure);
}

TEST(a_cut_leaves_no_loose_hand_but_keeps_a_halo) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = shape_box(quarry_vec3(1.0f, 4.0f, 1.0f), 2);
    quarry_mesh hand = shape_sphere(0.4f, 4), halo = shape_torus(0.5f, 0.05f, 6);
    shape_move(&hand, quarry_vec3(1.2f, 0.0f, 0.0f));
    shape_move(&halo, quarry_vec3(0.0f, 2.5f, 0.0f));
    shape_add(&mesh, hand);
    shape_add(&mesh, halo);
    assert_ok(quarry_trim(&mesh, 0.1f, &job), &job);
    assert_solid(&mesh);
    assert_int_equal(shape_measures(&mesh).parts, 2);
    assert_true(quarry_mesh_bounds(&mesh).max.x < 0.6f);
    quarry_mesh_release(&mesh);
}

/* As a face rig is made: open at the neck, with the mouth's lining inside. */
TEST(a_head_that_shows_its_inside_from_below_is_filled) {
    quarry_job job = quarry_default_job();
    quarry_mesh head = shape_sphere(1.0f, 16), lining = shape_sphere(0.45f, 8);
    shape_puncture(&head, quarry_vec3(0.0f, -1.0f, 0.0f), 0.95f);
    shape_move(&lining, quarry_vec3(0.0f, -0.05f, 0.0f));
    shape_add(&head, lining);
    assert_ok(quarry_clean_figure(&head, &job), &job);
    assert_solid(&head);
    assert_between(quarry_mesh_volume(&head), 3.3, 4.2);
    quarry_mesh_release(&head);
}

TEST(the_budget_goes_to_the_top_and_front) {
    quarry_job job = quarry_default_job();
    quarry_mesh ball = shape_sphere(0.5f, 50);
    shape_move(&ball, quarry_vec3(0.0f, 0.5f, 0.0f));
    assert_ok(quarry_fit_budget(&ball, 3000, &job), &job);
    int face = 0, seat = 0;
    for (size_t i = 0; i < ball.vertex_count; i++) {
        vec3s outward = glms_vec3_sub(ball.positions[i], quarry_vec3(0.0f, 0.5f, 0.0f));
        face += outward.y > 0.0f && outward.z > 0.0f;
        seat += outward.y < 0.0f && outward.z < 0.0f;
        assert_near(glms_vec3_norm(outward), 0.5, 0.003);
        assert_true(outward.y < -0.49f || glms_vec3_dot(ball.normals[i], outward) > 0.495f);
    }
    assert_true(face > 1.25 * seat);
    quarry_mesh_release(&ball);
}

TEST(hollows_are_dark_and_thin_parts_thin) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = shape_sphere(0.2f, 10);
    size_t on_ball = mesh.vertex_count;
    quarry_mesh roof = shape_box(quarry_vec3(2.0f, 0.02f, 2.0f), 12);
    shape_move(&roof, quarry_vec3(0.0f, 0.25f, 0.0f));
    shape_add(&mesh, roof);
    quarry_rgba *shade = quarry_alloc(mesh.vertex_count, sizeof *shade, &job);
    assert_ok(quarry_fit_budget(&mesh, mesh.triangle_count, &job) &&
                  quarry_bake_light(shade, &mesh, (quarry_ray_counts){32, 6}, &job),
              &job);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        vec3s point = mesh.positions[i];
        if (i < on_ball && point.y > 0.18f)
            assert_between(shade[i].r, 0, 50);
        if (i < on_ball && point.y > 0.05f)
            assert_int_equal(shade[i].g, 255);
        if (point.y > 0.255f && glm_max(fabsf(point.x), fabsf(point.z)) < 0.5f) {
            assert_int_equal(shade[i].r, 255);
            assert_near(shade[i].g / 255.0 * QUARRY_THICKEST, 0.02, 0.004);
        }
    }
    quarry_free(shade);
    quarry_mesh_release(&mesh);
}

static bool trim_refine_and_rig(void *context, quarry_job *job) {
    static const quarry_anatomy anatomy = {
        .landmarks = {.collarbones = {{0, 0.5f, 0.1f}}, .chin = {{0, 0.7f, 0.1f}}},
        .span = 0.1f,
        .head = {{0, 0.7f, 0}},
        .facing = {{0, 0, 1}},
    };
    quarry_mesh mesh = {0};
    quarry_rgba shade[400];
    bool ok = quarry_mesh_copy(&mesh, context, job) && quarry_trim(&mesh, 0.0f, job) &&
              quarry_smooth_if_coarse(&mesh, 200, 1.0f, job) &&
              quarry_fit_budget(&mesh, 200, job) &&
              quarry_bake_head_weight(shade, &mesh, &anatomy, &(quarry_skin){0}, job) &&
              quarry_bake_light(shade, &mesh, (quarry_ray_counts){1, 1}, job);
    quarry_mesh_release(&mesh);
    return ok;
}

TEST(running_out_of_memory_leaks_nothing) {
    quarry_mesh posts = shape_box(quarry_vec3(0.02f, 1.9f, 0.02f), 2);
    shape_add(&posts, shape_sphere(0.005f, 2));
    assert_survives_no_memory(trim_refine_and_rig, &posts);
    quarry_mesh_release(&posts);
}

static bool stop_at(void *user, const char *stage, float done) {
    (void)done;
    return !stage || !strstr(stage, user);
}

TEST(cancelling_leaves_nothing_behind) {
    quarry_statue_def def = quick_def();
    quarry_mesh mesh = test_figure((test_figure_def){.kind = TEST_FIGURE_BUST});
    long before = quarry_live_allocations();
    quarry_job job = quarry_default_job();
    job.progress = stop_at;
    job.user = "Baking";
    quarry_figure figure;
    assert_false(quarry_figure_make(&figure, &mesh, &def, &job));
    assert_int_equal(job.status, QUARRY_CANCELLED);
    assert_int_equal(quarry_live_allocations(), before);
    quarry_mesh_release(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_head_and_beard_turn_rigidly_while_shoulders_and_raised_arms_stay),
        cmocka_unit_test(long_hair_bends_gently_and_a_bust_stays_whole),
        cmocka_unit_test(threads_change_no_byte_and_units_no_landmark),
        cmocka_unit_test(a_given_chin_puts_a_head_on_any_shape),
        cmocka_unit_test(a_cut_leaves_no_loose_hand_but_keeps_a_halo),
        cmocka_unit_test(a_head_that_shows_its_inside_from_below_is_filled),
        cmocka_unit_test(the_budget_goes_to_the_top_and_front),
        cmocka_unit_test(hollows_are_dark_and_thin_parts_thin),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(cancelling_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
