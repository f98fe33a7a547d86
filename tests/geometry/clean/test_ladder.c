/* Each kind of mesh gets the gentlest method that passes the check. */
#include "base/random.h"
#include "geometry/cut/split.h"
#include "geometry/mesh/edit.h"
#include "geometry/rays/crossings.h"
#include "geometry/transfer/material_sample.h"
#include "image/sample.h"
#include "support/check.h"
#include "support/shells.h"

#include <string.h>

static quarry_mesh moved(quarry_mesh mesh, float x, float y, float z) {
    shape_move(&mesh, quarry_vec3(x, y, z));
    return mesh;
}

static quarry_mesh on_lattice(quarry_mesh mesh, int index, int side) {
    int row = index / side, layer = row / side;
    return moved(mesh, index % side, row % side, layer);
}

static quarry_mesh cube(float side) {
    return shape_box(glms_vec3_fill(side), 1);
}

static quarry_mesh inverted(quarry_mesh mesh) {
    shape_invert(&mesh);
    return mesh;
}

static quarry_mesh both(quarry_mesh first, quarry_mesh second) {
    shape_add(&first, second);
    return first;
}

static size_t crossings_of(const quarry_mesh *mesh) {
    quarry_job job = quarry_default_job();
    quarry_crossings crossings = {0};
    assert_ok(quarry_mesh_crossings(&crossings, mesh, 100000, &job), &job);
    quarry_free(crossings.pairs);
    return crossings.count;
}

static quarry_hit hit_of(const quarry_mesh *mesh, vec3s origin, vec3s direction) {
    quarry_job job = quarry_default_job();
    quarry_rays *rays = quarry_rays_create(mesh, &job);
    assert_non_null(rays);
    quarry_hit hit = quarry_rays_hit(rays, origin, direction, INFINITY);
    quarry_rays_free(rays);
    return hit;
}

static quarry_mesh thin_bottle(void) {
    const vec2s profile[] = {{{0, 0}},         {{1, 0}},     {{1, 3}},         {{0.1f, 4}},
                             {{0.1f, 5}},      {{0.06f, 5}}, {{0.06f, 3.98f}}, {{0.96f, 2.98f}},
                             {{0.96f, 0.04f}}, {{0, 0.04f}}};
    return shape_lathe(profile, QUARRY_COUNT(profile), 24);
}

TEST(modelled_vessels_stay_hollow_however_thin_and_whichever_way_up) {
    const vec2s bell[] = {{{0, 1.98f}}, {{0.48f, 1.98f}}, {{0.78f, 0}},
                          {{0.8f, 0}},  {{0.5f, 2}},      {{0, 2}}};
    const vec2s pipe[] = {{{0.08f, 0}}, {{0.1f, 0}}, {{0.1f, 4}}, {{0.08f, 4}}, {{0.08f, 0}}};
    assert_comes_back(thin_bottle(), NULL);
    assert_comes_back(shape_lathe(bell, QUARRY_COUNT(bell), 24), NULL);
    assert_comes_back(shape_lathe(pipe, QUARRY_COUNT(pipe), 16), NULL);
}

/* A dome with a flared lip, whose faces are neither flat nor regular, as a scan's are not. */
TEST(a_thin_bell_stays_open_however_irregular_its_faces) {
    quarry_mesh bell = shape_sphere(1.0f, 14);
    shape_trim(&bell, 0.0f, 1.0f);
    for (uint32_t v = 0; v < bell.vertex_count; v++) {
        vec3s *point = &bell.positions[v];
        float flare = 0.7f + 0.3f * powf(1.0f - point->y, 3.0f);
        *point = quarry_vec3(flare * point->x, 1.8f * point->y, flare * point->z);
        point->x += 0.004f * quarry_hash_unit(quarry_hash(v));
    }
    shape_double_wall(&bell, 0.015f);
    assert_comes_back(bell, NULL);
}

static bool at_the_middle(void *context, const quarry_mesh *mesh, uint32_t edge, vec3s *point) {
    (void)context;
    *point = glms_vec3_center(quarry_edge_start(mesh, edge), quarry_edge_end(mesh, edge));
    return true;
}

TEST(a_twin_wall_goes_although_subdividing_has_made_it_flat_and_regular) {
    quarry_job job = quarry_default_job();
    quarry_mesh ball = shape_sphere(1.0f, 34);
    shape_puncture(&ball, quarry_vec3(1.0f, 0.0f, 0.0f), 0.04f);
    shape_puncture(&ball, quarry_vec3(0.0f, 0.0f, 1.0f), 0.04f);
    shape_double_wall(&ball, 0.045f);
    for (int level = 0; level < 2; level++) {
        uint32_t *rings = quarry_edge_rings(quarry_mesh_triangles(&ball), &job);
        assert_ok(rings && quarry_mesh_split_edges(&ball, rings, at_the_middle, NULL, &job), &job);
        quarry_free(rings);
    }
    assert_true(clean_solid(&ball, NULL).volume_after > 4.0);
    quarry_mesh_release(&ball);
}

TEST(a_vessel_with_a_hole_is_patched_and_not_filled_unless_that_is_asked) {
    quarry_mesh bottle = thin_bottle();
    double volume = quarry_mesh_volume(&bottle);
    shape_puncture(&bottle, quarry_mesh_centroid(&bottle, 0), 0.001f);
    assert_near(clean_solid(&bottle, NULL).volume_after, volume, 0.01);

    quarry_clean_def def = clean_defaults();
    def.solid = true;
    assert_true(clean_solid(&bottle, &def).volume_after > 10.0);
    quarry_mesh_release(&bottle);
}

TEST(pockets_and_captive_parts_stay_and_a_bubble_goes) {
    assert_comes_back(both(cube(2.0f), inverted(cube(0.2f))), NULL);
    assert_comes_back(both(both(cube(2.0f), inverted(cube(1.8f))), shape_sphere(0.5f, 4)), NULL);
    assert_comes_back(both(shape_torus(0.5f, 0.2f, 12), shape_box(quarry_vec3(0.4f, 2, 0.4f), 1)),
                      NULL);

    quarry_mesh mesh = both(cube(2.0f), inverted(shape_sphere(0.03f, 3)));
    assert_int_equal(clean_solid(&mesh, NULL).voids, 1);
    assert_int_equal(mesh.triangle_count, 12);
    quarry_mesh_release(&mesh);
}

TEST(separate_parts_stay_though_they_hide_each_other) {
    quarry_mesh cubes = cube(0.8f);
    for (int i = 1; i < 125; i++)
        shape_add(&cubes, on_lattice(cube(0.8f), i, 5));
    assert_comes_back(cubes, NULL);

    vec3s plate = quarry_vec3(1.0f, 0.01f, 1.0f);
    quarry_mesh stack = shape_box(plate, 1);
    for (int i = 1; i < 12; i++)
        shape_add(&stack, moved(shape_box(plate, 1), 0.0f, 0.016f * i, 0.0f));
    assert_comes_back(stack, NULL);
}

TEST(a_small_part_that_hangs_by_smaller_ones_is_no_floater) {
    quarry_mesh scales = both(shape_sphere(1.0f, 8), moved(shape_sphere(0.07f, 3), 1.44f, 0, 0));
    for (int link = 0; link < 6; link++)
        shape_add(&scales, moved(shape_sphere(0.02f, 2), 1.04f + 0.06f * link, 0.0f, 0.0f));
    assert_comes_back(scales, NULL);
}

TEST(overlapping_parts_become_one_whatever_their_winding) {
    for (int turned = 0; turned < 2; turned++) {
        quarry_mesh other = moved(cube(2.0f), 1.0f, 1.0f, 1.0f);
        quarry_mesh mesh = both(cube(2.0f), turned ? inverted(other) : other);
        quarry_clean_report report = clean_solid(&mesh, NULL);
        assert_near(report.volume_after, 15.0, 1e-5);
        assert_int_equal(report.parts, 1);
        assert_false(report.remeshed);
        assert_int_equal(crossings_of(&mesh), 0);
        quarry_mesh_release(&mesh);
    }
}

TEST(remeshing_leaves_no_void_where_parts_overlapped) {
    quarry_mesh mesh = both(shape_sphere(1.0f, 8), moved(shape_sphere(1.0f, 8), 1.0f, 0.0f, 0.0f));
    quarry_clean_def def = clean_defaults();
    def.remesh = true;
    def.depth = 5;
    assert_near(clean_solid(&mesh, &def).volume_after, 7.0, 0.2);
    assert_int_equal(shape_measures(&mesh).parts, 1);
    assert_int_equal(crossings_of(&mesh), 0);
    quarry_mesh_release(&mesh);
}

TEST(a_crossing_from_rounding_stays_except_in_a_print) {
    /* A dimple whose tip pokes through the floor by a step of a float. */
    const vec2s profile[] = {{{0, 1}}, {{1, 1}}, {{1, 2}}, {{0.5f, 2}}, {{0, 0.9999999f}}};
    quarry_mesh mesh = shape_lathe(profile, QUARRY_COUNT(profile), 3);
    for (size_t v = 0; v < mesh.vertex_count; v++)
        mesh.positions[v].x += mesh.positions[v].y < 1.0f ? 0.1f : 0.0f;
    shape_add(&mesh, moved(shape_sphere(1.0f, 10), 3.0f, 0.0f, 0.0f));
    assert_true(crossings_of(&mesh) > 0);
    size_t count = mesh.triangle_count;
    assert_int_equal(clean_solid(&mesh, NULL).crossings, crossings_of(&mesh));
    assert_int_equal(mesh.triangle_count, count);

    quarry_clean_def def = clean_defaults();
    def.print = 50.0f;
    clean_solid(&mesh, &def);
    assert_int_equal(crossings_of(&mesh), 0);
    quarry_mesh_release(&mesh);
}

/* Removes that share of the triangles whose centres lie beyond `radius` from the Y axis. */
static void fray(quarry_mesh *mesh, float radius, float share) {
    quarry_job job = quarry_default_job();
    bool *keep = quarry_alloc(mesh->triangle_count, sizeof *keep, &job);
    assert_non_null(keep);
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        vec3s centre = quarry_mesh_centroid(mesh, t);
        keep[t] = hypotf(centre.x, centre.z) < radius || quarry_hash_unit(quarry_hash(t)) > share;
    }
    assert_ok(quarry_mesh_keep_triangles(mesh, keep, &job), &job);
    quarry_free(keep);
}

static quarry_mesh table_scan(void) {
    quarry_mesh scan = shape_sheet(2.0f, 30);
    for (vec3s *point = scan.positions; point < scan.positions + scan.vertex_count; point++)
        point->y = 0.6f * expf(-8.0f * glms_vec3_norm2(*point)) + 0.01f * sinf(9.0f * point->x);
    fray(&scan, 0.95f, 0.2f);
    return scan;
}

TEST(a_scan_on_a_table_is_filled_down_to_a_flat_base) {
    quarry_mesh scan = table_scan();
    assert_true(clean_solid(&scan, NULL).capped);
    for (int i = 0; i < 4; i++) {
        vec3s below = quarry_vec3(0.2f * i, -1.0f, 0.01f);
        assert_near(hit_of(&scan, below, quarry_vec3(0, 1, 0)).distance, 0.98, 0.002);
    }
    quarry_mesh_release(&scan);
}

TEST(a_wide_patch_gets_texels_of_its_own_in_the_colour_round_it) {
    const quarry_rgba rust = {200, 90, 30, 255};
    quarry_mesh scan = table_scan();
    shape_paint(&scan, rust);
    clean_solid(&scan, NULL);
    uint32_t base = hit_of(&scan, quarry_vec3(0.1f, -1, 0.01f), quarry_vec3(0, 1, 0)).triangle;
    quarry_material material = quarry_material_of(&scan, base);
    assert_string_equal(material.name, "patches");
    quarry_texel middle = {.triangle = base, .weights = glms_vec3_fill(1.0f / 3.0f)};
    quarry_rgba seen =
        quarry_to_rgba(quarry_sample_map(&scan, &material, &middle, QUARRY_MAP_COLOR));
    assert_memory_equal(&seen, &rust, sizeof rust);
    quarry_mesh_release(&scan);
}

TEST(a_surface_that_has_lost_two_fifths_is_still_a_solid) {
    quarry_mesh ball = shape_sphere(1.0f, 16);
    fray(&ball, 0.0f, 0.42f);
    quarry_clean_def def = clean_defaults();
    def.depth = 6;
    quarry_clean_report report = clean_solid(&ball, &def);
    assert_true(report.remeshed);
    assert_near(report.volume_after, 4.15, 0.15);
    quarry_mesh_release(&ball);
}

/* Removes the triangles whose centres lie within half of `width` of that place along the axis. */
static quarry_mesh torn(quarry_mesh mesh, int axis, float place, float width) {
    quarry_job job = quarry_default_job();
    bool *keep = quarry_alloc(mesh.triangle_count, sizeof *keep, &job);
    assert_non_null(keep);
    for (uint32_t t = 0; t < mesh.triangle_count; t++)
        keep[t] = fabsf(quarry_mesh_centroid(&mesh, t).raw[axis] - place) > width / 2.0f;
    assert_ok(quarry_mesh_keep_triangles(&mesh, keep, &job), &job);
    quarry_free(keep);
    return mesh;
}

static quarry_clean_report clean_coarsely(quarry_mesh mesh) {
    quarry_clean_def def = clean_defaults();
    def.depth = 5;
    quarry_clean_report report = clean_solid(&mesh, &def);
    quarry_mesh_release(&mesh);
    return report;
}

static void assert_made_whole(quarry_mesh mesh, double volume) {
    quarry_clean_report report = clean_coarsely(mesh);
    assert_int_equal(report.parts, 1);
    assert_near(report.volume_after / volume, 1.0, 0.06);
}

TEST(pieces_that_together_enclose_a_volume_become_one_solid_across_wide_tears) {
    const double ball = 4.0 / 3.0 * M_PI;
    assert_made_whole(torn(shape_sphere(1.0f, 16), 1, 0.0f, 0.35f), ball);
    assert_made_whole(torn(torn(shape_sphere(1.0f, 16), 0, -0.4f, 0.25f), 0, 0.4f, 0.25f), ball);
    assert_made_whole(torn(shape_sphere(1.0f, 16), 2, 0.5f, 0.25f), ball);
    assert_made_whole(torn(shape_torus(1.0f, 0.5f, 24), 1, 0.0f, 0.25f), M_PI * M_PI / 2.0);

    const vec2s bust[] = {{{0.8f, 0}},    {{0.9f, 0.8f}}, {{0.9f, 1}}, {{0.9f, 1.6f}},
                          {{0.9f, 1.8f}}, {{0.6f, 2.3f}}, {{0, 2.4f}}};
    quarry_mesh open_below = shape_lathe(bust, QUARRY_COUNT(bust), 24);
    assert_made_whole(torn(torn(open_below, 1, 0.9f, 0.2f), 1, 1.7f, 0.2f), 5.31);
}

static void assert_thickened(quarry_mesh mesh, int sheets) {
    quarry_clean_report report = clean_coarsely(mesh);
    assert_false(report.remeshed);
    assert_int_equal(report.thickened_sheets, sheets);
}

TEST(a_torn_cup_a_ring_and_clothes_on_a_body_are_still_sheets) {
    const vec2s cup[] = {{{0, 0}}, {{0.9f, 0}}, {{1, 1}}, {{1, 1.3f}}, {{1, 2.4f}}};
    assert_thickened(torn(shape_lathe(cup, QUARRY_COUNT(cup), 24), 1, 1.15f, 0.3f), 2);
    const vec2s ring[] = {{{1, 0}}, {{1, 0.4f}}};
    assert_thickened(shape_lathe(ring, QUARRY_COUNT(ring), 24), 1);
    assert_thickened(both(torn(shape_sphere(1.0f, 16), 0, 0.0f, 0.5f), shape_sphere(0.9f, 8)), 2);
}

TEST(a_rebuild_keeps_small_parts_however_far_apart_they_stand) {
    const vec3s places[] = {{{0, 1.1f, 0}}, {{0, 3, 0}}, {{20, -20, 20}}, {{-700, 5, 0}}};
    const vec3s sides = quarry_vec3(0.012f, 0.2f, 0.012f);
    quarry_mesh figure = shape_sphere(1.0f, 16);
    fray(&figure, 0.0f, 0.42f);
    quarry_mesh_transform(&figure, glms_scale_make(quarry_vec3(0.5f, 1.0f, 0.5f)));
    for (size_t i = 0; i < QUARRY_COUNT(places); i++)
        shape_add(&figure, moved(shape_box(sides, 1), places[i].x, places[i].y, places[i].z));
    quarry_clean_def def = clean_defaults();
    def.depth = 7;
    assert_true(clean_solid(&figure, &def).remeshed);
    for (size_t i = 0; i < QUARRY_COUNT(places); i++) {
        vec3s beside = glms_vec3_add(places[i], quarry_vec3(0.0f, 0.0f, 1.0f));
        assert_near(hit_of(&figure, beside, quarry_vec3(0, 0, -1)).distance, 0.994, 0.01);
    }
    quarry_mesh_release(&figure);
}

static quarry_mesh one_walled_bottle(void) {
    const vec2s profile[] = {{{0, 0}}, {{1, 0}}, {{1, 3}}, {{0.25f, 4}}, {{0.25f, 5}}};
    return shape_lathe(profile, QUARRY_COUNT(profile), 24);
}

/* Open below and at the neck, and in front if it is `slit`. */
static quarry_mesh cloak(bool slit) {
    const vec2s profile[] = {{{1, 0}}, {{0.8f, 1.5f}}, {{0.7f, 2.7f}}, {{0.25f, 3}}};
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = shape_lathe(profile, QUARRY_COUNT(profile), 24);
    bool keep[2 * 3 * 24];
    for (size_t t = 0; t < mesh.triangle_count; t++) {
        vec3s centre = quarry_mesh_centroid(&mesh, t);
        keep[t] = !slit || fabsf(atan2f(centre.x, centre.z)) > GLM_PIf / 6.0f;
    }
    assert_ok(quarry_mesh_keep_triangles(&mesh, keep, &job), &job);
    return mesh;
}

TEST(a_narrow_vase_and_an_empty_cloak_of_one_wall_are_thickened_for_good) {
    quarry_mesh hollows[] = {one_walled_bottle(), one_walled_bottle(), cloak(true)};
    for (uint32_t v = 0; v < hollows[1].vertex_count; v++)
        hollows[1].positions[v].x += 0.01f * quarry_hash_unit(quarry_hash(v));
    for (size_t i = 0; i < QUARRY_COUNT(hollows); i++) {
        quarry_clean_report report = clean_solid(&hollows[i], NULL);
        assert_false(report.remeshed);
        assert_between(report.volume_after / report.area_before, 0.005, 0.011);
        assert_comes_back(hollows[i], NULL);
    }
}

TEST(a_headless_bust_a_flat_body_and_a_covered_bottle_are_filled) {
    assert_true(clean_coarsely(cloak(false)).volume_after > 5.0);
    quarry_mesh body = one_walled_bottle();
    quarry_mesh_transform(&body, glms_scale_make(quarry_vec3(2.0f, 1.0f, 1.0f)));
    assert_true(clean_coarsely(body).volume_after > 21.0);
    assert_true(
        clean_coarsely(both(one_walled_bottle(), moved(cube(1.0f), 0, 5.4f, 0))).volume_after >
        11.5);
}

TEST(a_skirt_is_lined_so_that_the_leg_still_shows_and_the_body_is_solid) {
    const vec2s dress[] = {{{0.8f, 1}},     {{0.65f, 1.3f}}, {{0.5f, 1.6f}},
                           {{0.35f, 1.9f}}, {{0.2f, 2.2f}},  {{0.5f, 2.5f}},
                           {{0.6f, 3}},     {{0.5f, 3.5f}},  {{0, 3.7f}}};
    quarry_mesh figure = both(shape_lathe(dress, QUARRY_COUNT(dress), 16),
                              moved(shape_box(quarry_vec3(0.25f, 2.4f, 0.25f), 4), 0, 1.2f, 0));
    quarry_clean_report report = clean_solid(&figure, NULL);
    assert_false(report.remeshed);
    assert_int_equal(report.parts, 1);
    assert_true(hit_of(&figure, quarry_vec3(0.3f, 0, 0.01f), quarry_vec3(0, 1, 0)).distance > 1.8f);
    assert_true(report.volume_after > 1.0);
    quarry_mesh_release(&figure);
}

TEST(leaves_are_thickened_one_by_one_and_only_once) {
    quarry_random random = quarry_random_start(5, 0);
    quarry_mesh leaves = shape_sheet(0.9f, 1);
    for (int i = 1; i < 216; i++) {
        quarry_mesh leaf = shape_sheet(0.6f, 1);
        vec3s axis = quarry_vec3(1.0f, 0.0f, quarry_random_between(&random, -2.0f, 2.0f));
        quarry_mesh_transform(&leaf, glms_rotate_make(quarry_random_between(&random, 0, 3), axis));
        shape_add(&leaves, on_lattice(leaf, i, 6));
    }
    quarry_clean_report report = clean_solid(&leaves, NULL);
    assert_int_equal(report.parts, 216);
    assert_int_equal(report.triangles_after, 6 * report.triangles_before);
    assert_comes_back(leaves, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(modelled_vessels_stay_hollow_however_thin_and_whichever_way_up),
        cmocka_unit_test(a_thin_bell_stays_open_however_irregular_its_faces),
        cmocka_unit_test(a_twin_wall_goes_although_subdividing_has_made_it_flat_and_regular),
        cmocka_unit_test(a_vessel_with_a_hole_is_patched_and_not_filled_unless_that_is_asked),
        cmocka_unit_test(pockets_and_captive_parts_stay_and_a_bubble_goes),
        cmocka_unit_test(separate_parts_stay_though_they_hide_each_other),
        cmocka_unit_test(a_small_part_that_hangs_by_smaller_ones_is_no_floater),
        cmocka_unit_test(overlapping_parts_become_one_whatever_their_winding),
        cmocka_unit_test(remeshing_leaves_no_void_where_parts_overlapped),
        cmocka_unit_test(a_crossing_from_rounding_stays_except_in_a_print),
        cmocka_unit_test(a_scan_on_a_table_is_filled_down_to_a_flat_base),
        cmocka_unit_test(a_wide_patch_gets_texels_of_its_own_in_the_colour_round_it),
        cmocka_unit_test(a_surface_that_has_lost_two_fifths_is_still_a_solid),
        cmocka_unit_test(pieces_that_together_enclose_a_volume_become_one_solid_across_wide_tears),
        cmocka_unit_test(a_torn_cup_a_ring_and_clothes_on_a_body_are_still_sheets),
        cmocka_unit_test(a_rebuild_keeps_small_parts_however_far_apart_they_stand),
        cmocka_unit_test(a_narrow_vase_and_an_empty_cloak_of_one_wall_are_thickened_for_good),
        cmocka_unit_test(a_headless_bust_a_flat_body_and_a_covered_bottle_are_filled),
        cmocka_unit_test(a_skirt_is_lined_so_that_the_leg_still_shows_and_the_body_is_solid),
        cmocka_unit_test(leaves_are_thickened_one_by_one_and_only_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
