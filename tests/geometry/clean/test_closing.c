/* How cleaning closes what is left, and what it hands on. */
#include "base/random.h"
#include "geometry/mesh/edit.h"
#include "geometry/rays/rays.h"
#include "support/check.h"
#include "support/shells.h"

/* The west half of a ball reads the texture's left quarter and is red; the east half reads its
 * right quarter and is blue. Every corner has its own vertex. */
static void paint_halves(quarry_mesh *mesh) {
    shape_unweld(mesh);
    mesh->uvs = quarry_alloc(mesh->vertex_count, sizeof *mesh->uvs, NULL);
    mesh->colors = quarry_alloc(mesh->vertex_count, sizeof *mesh->colors, NULL);
    mesh->triangle_materials = quarry_alloc(mesh->triangle_count, sizeof(uint32_t), NULL);
    for (size_t c = 0; c < 3 * mesh->triangle_count; c++) {
        bool east = quarry_mesh_centroid(mesh, c / 3).x > 0.0f;
        vec3s place = mesh->positions[mesh->indices[c]];
        mesh->uvs[mesh->indices[c]] =
            quarry_vec2((east ? 0.875f : 0.125f) + place.y / 8.0f, place.z);
        mesh->colors[mesh->indices[c]] = (quarry_rgba){east ? 0 : 255, 0, east ? 255 : 0, 255};
        mesh->triangle_materials[c / 3] = east;
    }
}

/* Returns how many triangles still have the UVs that they were painted with. */
static size_t check_halves(const quarry_mesh *mesh) {
    size_t unchanged = 0;
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        bool east = mesh->triangle_materials[t];
        bool same = true;
        for (int c = 0; c < 3; c++) {
            uint32_t vertex = mesh->indices[3 * t + c];
            vec3s place = mesh->positions[vertex];
            assert_near(mesh->uvs[vertex].x, east ? 0.875 : 0.125, 0.126);
            if (fabsf(place.x) > 0.4f)
                assert_int_equal(mesh->colors[vertex].b, place.x > 0.0f ? 255 : 0);
            same &= mesh->uvs[vertex].y == place.z;
        }
        unchanged += same;
    }
    return unchanged;
}

TEST(split_vertices_are_not_holes) {
    quarry_mesh mesh = shape_sphere(1.0f, 4);
    paint_halves(&mesh);
    quarry_clean_report report = clean_solid(&mesh, NULL);
    assert_int_equal(report.holes + report.stitched_edges + report.patch_triangles, 0);
    assert_int_equal(check_halves(&mesh), mesh.triangle_count);
    quarry_mesh_release(&mesh);
}

TEST(solids_that_share_an_edge_or_a_face_stay_manifold_when_welded) {
    for (int rise = 0; rise <= 1; rise++) {
        quarry_mesh mesh = shape_box(glms_vec3_one(), 1);
        quarry_mesh other = shape_box(glms_vec3_one(), 1);
        shape_move(&other, quarry_vec3(1.0f, (float)rise, 0.0f));
        shape_add(&mesh, other);
        assert_true(shape_measures(&mesh).nonmanifold_edges > 0);
        clean_solid(&mesh, NULL);
        assert_near(quarry_mesh_volume(&mesh), 2.0, 1e-3);
        assert_int_equal(shape_measures(&mesh).parts, 1);
        quarry_mesh_release(&mesh);
    }
}

TEST(patches_take_their_neighbours_colour_and_never_span_two_charts) {
    quarry_mesh mesh = shape_sphere(1.0f, 16);
    shape_puncture(&mesh, quarry_vec3(0.0f, 0.0f, 1.0f), 0.35f);
    shape_puncture(&mesh, quarry_vec3(1.0f, 0.0f, 0.0f), 0.35f);
    paint_halves(&mesh);
    size_t before = mesh.triangle_count;
    quarry_clean_report report = clean_solid(&mesh, NULL);
    assert_int_equal(report.holes, 2);
    assert_int_equal(check_halves(&mesh), before);
    /* A flat patch would lie 0.06 inside the ball. */
    for (size_t v = 0; v < mesh.vertex_count; v++)
        assert_near(glms_vec3_norm(mesh.positions[v]), 1.0, 0.015);
    quarry_mesh_release(&mesh);
}

TEST(a_long_concave_rim_gets_a_flat_cap) {
    const vec2s profile[] = {{{1, 0}}, {{1, 2}}, {{0, 2}}};
    quarry_mesh mesh = shape_lathe(profile, QUARRY_COUNT(profile), 400);
    for (vec3s *point = mesh.positions; point < mesh.positions + mesh.vertex_count; point++) {
        float lobe = 1.0f + 0.4f * cosf(3.0f * atan2f(point->x, point->z));
        *point = glms_vec3_mul(*point, quarry_vec3(lobe, 1.0f, lobe));
    }
    quarry_clean_report report = clean_solid(&mesh, NULL);
    double base_area = M_PI * (1.0 + 0.4 * 0.4 / 2.0);
    assert_near(report.patch_area / base_area, 1.0, 0.005);
    assert_near(report.volume_after / base_area, 2.0, 0.005);
    quarry_mesh_release(&mesh);
}

static quarry_mesh ball_with_bits(void) {
    const vec3s places[] = {{{1.0f, 0.0f, 0.0f}}, {{0.0f, 1.6f, 0.0f}}, {{-900.0f, 0.0f, 0.0f}}};
    quarry_mesh mesh = shape_leaky_ball(8, 0, 0.0f);
    for (size_t i = 0; i < QUARRY_COUNT(places); i++) {
        quarry_mesh bit = shape_sphere(0.06f, 2);
        shape_move(&bit, places[i]);
        shape_add(&mesh, bit);
    }
    return mesh;
}

TEST(floaters_are_dropped_unless_kept_and_a_button_stays) {
    quarry_mesh mesh = ball_with_bits();
    quarry_clean_report report = clean_solid(&mesh, NULL);
    assert_int_equal(report.floaters, 2);
    assert_int_equal(report.floater_triangles, 64);
    assert_int_equal(report.parts, 1);
    assert_near(quarry_mesh_bounds(&mesh).max.x, 1.06, 1e-6);
    assert_near(quarry_mesh_bounds(&mesh).max.y, 1.0, 1e-6);
    quarry_mesh_release(&mesh);

    quarry_clean_def def = clean_defaults();
    def.keep_floaters = true;
    mesh = ball_with_bits();
    assert_int_equal(clean_solid(&mesh, &def).parts, 3);
    quarry_mesh_release(&mesh);
}

TEST(dropping_a_floater_leaves_the_uvs_in_order) {
    quarry_mesh mesh = shape_sphere(0.05f, 2);
    shape_move(&mesh, quarry_vec3(2.0f, 0.0f, 0.0f));
    shape_add(&mesh, shape_sphere(1.0f, 4));
    paint_halves(&mesh);
    assert_int_equal(clean_solid(&mesh, NULL).floaters, 1);
    assert_int_equal(check_halves(&mesh), 128);
    quarry_mesh_release(&mesh);
}

TEST(a_tear_all_round_is_stitched) {
    const float gaps[] = {1e-5f, 0.02f};
    for (size_t i = 0; i < QUARRY_COUNT(gaps); i++) {
        quarry_mesh mesh = shape_sphere(1.0f, 10);
        quarry_mesh lid = shape_sphere(1.0f, 10);
        shape_trim(&mesh, -1.0f, 0.0f);
        shape_trim(&lid, 0.0f, 1.0f);
        shape_move(&lid, quarry_vec3(0.0f, gaps[i], 0.0f));
        shape_add(&mesh, lid);
        quarry_clean_report report = clean_solid(&mesh, NULL);
        assert_int_equal(report.stitched_edges, 80);
        assert_int_equal(report.parts, 1);
        assert_true(report.patch_area < 2.0 * M_PI * gaps[i] * 1.01);
        quarry_mesh_release(&mesh);
    }
}

TEST(a_bowl_of_one_wall_gets_a_thickness) {
    quarry_mesh mesh = shape_sphere(1.0f, 8);
    shape_trim(&mesh, -1.0f, 0.3f);
    quarry_clean_report report = clean_solid(&mesh, NULL);
    assert_int_equal(report.thickened_sheets, 1);
    assert_near(report.volume_after / report.area_before, 0.004, 0.0002);
    quarry_mesh_release(&mesh);
}

TEST(a_missing_face_is_put_back_whichever_way_it_looks) {
    const vec2s profile[] = {{{1, 0}}, {{0, 0.5f}}};
    for (int sides = 3; sides <= 4; sides++) {
        for (int quarter = 0; quarter < 3; quarter++) {
            quarry_mesh mesh = shape_lathe(profile, QUARRY_COUNT(profile), sides);
            quarry_mesh_transform(
                &mesh, glms_rotate_make((float)quarter * GLM_PI_2f, quarry_vec3(1, 0, 0)));
            double base = sides * sin(2.0 * M_PI / sides) / 2.0;
            assert_near(clean_solid(&mesh, NULL).volume_after, base * 0.5 / 3.0, 1e-5);
            quarry_mesh_release(&mesh);
        }
    }
}

TEST(a_bent_sheet_is_thickened_however_few_its_triangles) {
    const vec2s profile[] = {{{1, 0}}, {{0, 0.5f}}};
    quarry_mesh mesh = shape_lathe(profile, QUARRY_COUNT(profile), 6);
    assert_int_equal(clean_solid(&mesh, NULL).thickened_sheets, 1);
    quarry_mesh_release(&mesh);
    mesh = shape_sheet(1.0f, 1);
    mesh.positions[0].y = 0.4f;
    assert_int_equal(clean_solid(&mesh, NULL).thickened_sheets, 1);
    quarry_mesh_release(&mesh);
}

/* Cleans the profile turned round Y. A ray towards the axis must then meet the front of a face. */
static void assert_faces_ray(const vec2s *profile, int count, vec3s from, vec3s direction,
                             float distance) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = shape_lathe(profile, count, 16);
    clean_solid(&mesh, NULL);
    quarry_rays *rays = quarry_rays_create(&mesh, &job);
    assert_ok(rays != NULL, &job);
    quarry_hit hit = quarry_rays_hit(rays, from, direction, INFINITY);
    assert_near(hit.distance, distance, 0.03);
    assert_false(hit.back);
    quarry_rays_free(rays);
    quarry_mesh_release(&mesh);
}

TEST(a_cuff_that_folds_back_faces_outward) {
    const vec2s profile[] = {{{0, 0}}, {{0.5f, 0}}, {{0.5f, 3}}, {{0.6f, 3}}, {{0.7f, 2}}};
    assert_faces_ray(profile, QUARRY_COUNT(profile), quarry_vec3(2.0f, 2.5f, 0.01f),
                     quarry_vec3(-1.0f, 0.0f, 0.0f), 1.35f);
}

TEST(a_surface_that_dips_through_its_cap_is_not_left_inside_out) {
    const vec2s profile[] = {{{3, 0}}, {{3, 1}}, {{2.8f, 1}}, {{0, -0.15f}}};
    assert_faces_ray(profile, QUARRY_COUNT(profile), quarry_vec3(0.02f, -1.0f, 0.01f),
                     quarry_vec3(0.0f, 1.0f, 0.0f), 0.85f);
}

TEST(a_mesh_too_torn_to_patch_is_rebuilt) {
    quarry_mesh mesh = shape_sphere(1.0f, 8);
    shape_unweld(&mesh);
    /* Overlapping scales, no two of which meet. */
    for (uint32_t t = 0; t < mesh.triangle_count; t++) {
        vec3s centre = quarry_mesh_centroid(&mesh, t);
        float height = 0.99f + 0.02f * quarry_hash_unit(quarry_hash(t));
        for (size_t v = 3 * t; v < 3 * t + 3; v++)
            mesh.positions[v] = glms_vec3_scale(
                quarry_along(centre, glms_vec3_sub(mesh.positions[v], centre), 1.3f), height);
    }
    quarry_clean_def def = clean_defaults();
    def.depth = 5;
    quarry_clean_report report = clean_solid(&mesh, &def);
    assert_true(report.remeshed);
    assert_near(report.volume_after, 4.1, 0.2);
    quarry_mesh_release(&mesh);
}

TEST(simplifying_keeps_the_closure_and_the_charts) {
    quarry_clean_def def = clean_defaults();
    def.triangles = 300;
    quarry_mesh mesh = shape_leaky_ball(12, 3, 0.12f);
    paint_halves(&mesh);
    clean_solid(&mesh, &def);
    assert_between(mesh.triangle_count, 280, 300);
    check_halves(&mesh);
    quarry_mesh_release(&mesh);
}

TEST(a_print_stands_on_the_plate_and_thin_walls_are_found) {
    quarry_clean_def def = clean_defaults();
    def.print = 100.0f;
    for (def.up = 0; def.up <= QUARRY_AXIS_MINUS_Z; def.up++) {
        quarry_mesh mesh = shape_box(quarry_vec3(2.0f, 4.0f, 0.02f), 1);
        shape_move(&mesh, quarry_vec3(5.0f, 6.0f, 7.0f));
        quarry_clean_report report = clean_solid(&mesh, &def);
        quarry_box box = quarry_mesh_bounds(&mesh);
        assert_near(box.min.z, 0.0, 1e-4);
        assert_near(box.max.z, 100.0, 1e-2);
        assert_near(box.min.x + box.max.x, 0.0, 1e-2);
        /* The board is 0.5 mm thick when its longest side is up, and 1 mm or more otherwise. */
        assert_near(report.thin_share, def.up % 3 == 1 ? 1.0 : 0.0, 0.02);
        quarry_mesh_release(&mesh);
    }
}

static void assert_refused(quarry_mesh mesh) {
    quarry_job job = quarry_default_job();
    quarry_clean_def def = clean_defaults();
    assert_fails(quarry_clean_mesh(&mesh, &def, NULL, &job), &job, QUARRY_BAD_MESH,
                 "nothing solid");
    quarry_mesh_release(&mesh);
}

TEST(a_mesh_with_nothing_solid_in_it_is_refused) {
    for (size_t triangle_count = 0; triangle_count <= 2; triangle_count++) {
        quarry_mesh flat = shape_sheet(1.0f, 1);
        flat.triangle_count = triangle_count;
        assert_refused(flat);
    }
    assert_refused(shape_sheet(1.0f, 6));
    assert_refused(shape_box(quarry_vec3(1.0f, 0.0f, 1.0f), 2));

    quarry_mesh broken = shape_sphere(1.0f, 2);
    for (size_t v = 0; v < broken.vertex_count; v++)
        broken.positions[v].y = NAN;
    assert_refused(broken);
    quarry_mesh line = shape_sphere(1.0f, 3);
    for (size_t v = 0; v < line.vertex_count; v++)
        line.positions[v] = quarry_vec3((float)v, 0.0f, 0.0f);
    assert_refused(line);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(split_vertices_are_not_holes),
        cmocka_unit_test(solids_that_share_an_edge_or_a_face_stay_manifold_when_welded),
        cmocka_unit_test(patches_take_their_neighbours_colour_and_never_span_two_charts),
        cmocka_unit_test(a_long_concave_rim_gets_a_flat_cap),
        cmocka_unit_test(floaters_are_dropped_unless_kept_and_a_button_stays),
        cmocka_unit_test(dropping_a_floater_leaves_the_uvs_in_order),
        cmocka_unit_test(a_tear_all_round_is_stitched),
        cmocka_unit_test(a_bowl_of_one_wall_gets_a_thickness),
        cmocka_unit_test(a_missing_face_is_put_back_whichever_way_it_looks),
        cmocka_unit_test(a_bent_sheet_is_thickened_however_few_its_triangles),
        cmocka_unit_test(a_cuff_that_folds_back_faces_outward),
        cmocka_unit_test(a_surface_that_dips_through_its_cap_is_not_left_inside_out),
        cmocka_unit_test(a_mesh_too_torn_to_patch_is_rebuilt),
        cmocka_unit_test(simplifying_keeps_the_closure_and_the_charts),
        cmocka_unit_test(a_print_stands_on_the_plate_and_thin_walls_are_found),
        cmocka_unit_test(a_mesh_with_nothing_solid_in_it_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
