/* What cleaning takes for the inside, and what it leaves as real. */
#include "base/random.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/normals.h"
#include "support/check.h"
#include "support/shells.h"

static const double BALL_VOLUME = 4.0 / 3.0 * M_PI;

static void assert_ball(const quarry_mesh *mesh) {
    quarry_measures measures = shape_measures(mesh);
    assert_int_equal(measures.parts, 1);
    assert_int_equal(quarry_genus(&measures), 0);
    assert_near(measures.volume / BALL_VOLUME, 1.0, 0.025);
}

TEST(an_inner_wall_welded_to_the_outer_one_is_removed_without_dimples) {
    quarry_mesh mesh = shape_leaky_ball(24, 12, 0.11f);
    assert_int_equal(shape_measures(&mesh).parts, 1);
    quarry_clean_report report = clean_solid(&mesh, NULL);
    assert_ball(&mesh);
    assert_int_equal(report.holes, 12);
    assert_int_equal(report.floaters, 0);
    assert_false(report.remeshed);
    for (size_t v = 0; v < mesh.vertex_count; v++)
        assert_near(glms_vec3_norm(mesh.positions[v]), 1.0, 0.006);
    quarry_mesh_release(&mesh);
}

TEST(a_duplicate_shell_goes_and_the_outer_one_does_not_move) {
    const quarry_clean_method methods[] = {QUARRY_CLEAN_CUT, QUARRY_CLEAN_RAYS};
    quarry_mesh outer = shape_sphere(1.0f, 8);
    for (size_t i = 0; i < QUARRY_COUNT(methods); i++) {
        quarry_clean_def def = clean_defaults();
        def.method = methods[i];
        quarry_mesh mesh = shape_leaky_ball(8, 0, 0.0f);
        quarry_clean_report report = clean_solid(&mesh, &def);
        assert_same_mesh(&mesh, &outer);
        assert_int_equal(report.inner_triangles, outer.triangle_count);
        assert_near(report.inner_area / report.area_before, 0.49, 0.005);
        quarry_mesh_release(&mesh);
    }
    quarry_mesh_release(&outer);
}

TEST(inner_faces_that_show_through_forty_holes_go_too) {
    quarry_mesh mesh = shape_leaky_ball(20, 40, 0.1f);
    shape_add(&mesh, shape_box(glms_vec3_fill(0.8f), 3));
    clean_solid(&mesh, NULL);
    assert_ball(&mesh);
    quarry_mesh_release(&mesh);
}

TEST(layers_go_at_any_depth_of_nesting) {
    quarry_mesh mesh = shape_leaky_ball(12, 3, 0.12f);
    for (int layer = 1; layer <= 4; layer++) {
        quarry_mesh body = shape_sphere(1.0f - 0.15f * (float)layer, 6);
        shape_move(&body, quarry_vec3(layer % 2 ? 0.1f : -0.1f, 0.0f, 0.0f));
        shape_double_wall(&body, 0.02f);
        shape_add(&mesh, body);
    }
    clean_solid(&mesh, NULL);
    assert_ball(&mesh);
    quarry_mesh_release(&mesh);
}

TEST(a_body_that_pokes_through_its_clothes_becomes_one_solid_with_them) {
    quarry_mesh mesh = shape_sphere(1.0f, 20);
    quarry_mesh body = shape_sphere(0.8f, 16);
    shape_move(&body, quarry_vec3(0.0f, 0.35f, 0.0f));
    shape_add(&mesh, body);
    clean_solid(&mesh, NULL);
    quarry_measures measures = shape_measures(&mesh);
    assert_int_equal(measures.parts, 1);
    assert_near(measures.volume / BALL_VOLUME, 1.03, 0.015);
    assert_near(measures.bounds.max.y, 1.15, 1e-6);
    quarry_mesh_release(&mesh);
}

TEST(the_winding_of_the_input_does_not_matter) {
    for (uint32_t flipped_sixths = 1; flipped_sixths <= 6; flipped_sixths += 5) {
        quarry_job job = quarry_default_job();
        quarry_mesh mesh = shape_leaky_ball(12, 4, 0.12f);
        for (uint32_t t = 0; t < mesh.triangle_count; t++)
            if (quarry_hash(t) % 6 < flipped_sixths)
                quarry_flip_triangle(mesh.indices, t);
        assert_ok(quarry_mesh_smooth_normals(&mesh, &job), &job);
        quarry_clean_report report = clean_solid(&mesh, NULL);
        assert_ball(&mesh);
        assert_near((double)report.flipped_triangles / mesh.triangle_count, flipped_sixths / 6.0,
                    0.05);
        for (size_t v = 0; v < mesh.vertex_count; v++)
            assert_true(glms_vec3_dot(mesh.normals[v], mesh.positions[v]) > 0.4f);
        quarry_mesh_release(&mesh);
    }
}

TEST(sound_meshes_come_back_as_they_were) {
    const vec2s bottle[] = {{{0, 0}},        {{1, 0}},     {{1, 2}},        {{0.4f, 2.4f}},
                            {{0.4f, 3}},     {{0.15f, 3}}, {{0.15f, 2.2f}}, {{0.6f, 1.7f}},
                            {{0.75f, 0.5f}}, {{0, 0.5f}}};
    assert_comes_back(shape_torus(1.0f, 0.3f, 12), NULL);
    assert_comes_back(shape_box(quarry_vec3(1.0f, 2.0f, 3.0f), 1), NULL);
    assert_comes_back(shape_lathe(bottle, QUARRY_COUNT(bottle), 24), NULL);
}

TEST(a_thin_sheet_and_a_shallow_tray_survive) {
    quarry_mesh sheet = shape_sheet(1.0f, 12);
    for (size_t v = 0; v < sheet.vertex_count; v++)
        sheet.positions[v].y = 0.1f * sinf(8.0f * sheet.positions[v].x);
    shape_double_wall(&sheet, 0.004f);
    assert_comes_back(sheet, NULL);

    const vec2s profile[] = {{{1, 0}}, {{1, 0.08f}}, {{0.5f, 0.08f}}, {{0, 0.08f}}};
    quarry_mesh tray = shape_lathe(profile, QUARRY_COUNT(profile), 32);
    shape_double_wall(&tray, 0.004f);
    assert_comes_back(tray, NULL);
}

/* Open at the top, or for a negative `side` at the bottom. */
static quarry_mesh thin_pot(float side) {
    quarry_mesh pot = shape_sphere(1.0f, 12);
    shape_trim(&pot, side > 0.0f ? -1.0f : -0.85f, side > 0.0f ? 0.85f : 1.0f);
    shape_double_wall(&pot, 0.02f);
    return pot;
}

TEST(a_pot_stays_a_pot) {
    assert_comes_back(thin_pot(1.0f), NULL);
}

TEST(a_shell_open_underneath_is_capped_unless_it_is_to_stay_hollow) {
    quarry_mesh bust = thin_pot(-1.0f);
    assert_true(clean_solid(&bust, NULL).capped);
    assert_ball(&bust);
    assert_between(quarry_mesh_bounds(&bust).min.y, -0.92, -0.8);
    quarry_mesh_release(&bust);

    quarry_clean_def def = clean_defaults();
    def.hollow = true;
    assert_comes_back(thin_pot(-1.0f), &def);
    def = clean_defaults();
    def.up = QUARRY_AXIS_MINUS_Y;
    assert_comes_back(thin_pot(-1.0f), &def);
}

TEST(a_flared_base_is_capped_at_its_foot) {
    const vec2s profile[] = {{{1, 0}},        {{0.8f, 0.07f}}, {{0.6f, 0.14f}},
                             {{0.4f, 0.21f}}, {{0.4f, 0.6f}},  {{0.8f, 1}},
                             {{0.8f, 2.5f}},  {{0.4f, 3}},     {{0, 3}}};
    quarry_mesh solid = shape_lathe(profile, QUARRY_COUNT(profile), 32);
    quarry_mesh mesh = shape_lathe(profile, QUARRY_COUNT(profile), 32);
    shape_double_wall(&mesh, 0.01f);
    assert_true(clean_solid(&solid, NULL).capped);
    quarry_clean_def def = clean_defaults();
    def.solid = true;
    assert_true(clean_solid(&mesh, &def).capped);
    assert_near(quarry_mesh_volume(&mesh) / quarry_mesh_volume(&solid), 1.0, 0.01);
    quarry_mesh_release(&mesh);
    quarry_mesh_release(&solid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_inner_wall_welded_to_the_outer_one_is_removed_without_dimples),
        cmocka_unit_test(a_duplicate_shell_goes_and_the_outer_one_does_not_move),
        cmocka_unit_test(inner_faces_that_show_through_forty_holes_go_too),
        cmocka_unit_test(layers_go_at_any_depth_of_nesting),
        cmocka_unit_test(a_body_that_pokes_through_its_clothes_becomes_one_solid_with_them),
        cmocka_unit_test(the_winding_of_the_input_does_not_matter),
        cmocka_unit_test(sound_meshes_come_back_as_they_were),
        cmocka_unit_test(a_thin_sheet_and_a_shallow_tray_survive),
        cmocka_unit_test(a_pot_stays_a_pot),
        cmocka_unit_test(a_shell_open_underneath_is_capped_unless_it_is_to_stay_hollow),
        cmocka_unit_test(a_flared_base_is_capped_at_its_foot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
