#include "geometry/cut/cut.h"
#include "geometry/cut/subdivide.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/polygon.h"
#include "support/check.h"
#include "support/shapes.h"

static void cut_and_cap(quarry_mesh *mesh, float height) {
    quarry_job job = quarry_default_job();
    assert_ok(quarry_mesh_cut(mesh, height, &job) && quarry_mesh_cap(mesh, height, &job), &job);
    assert_solid(mesh);
    assert_true(quarry_mesh_bounds(mesh).min.y == height);
    /* Overlapping triangles in a cap would show as some that face up. */
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        vec3s sum = glms_vec3_add(quarry_mesh_corner(mesh, i, 0), quarry_mesh_corner(mesh, i, 1));
        if (sum.y == 2.0f * height && quarry_mesh_corner(mesh, i, 2).y == height)
            assert_true(quarry_mesh_area_normal(mesh, i).y <= 1e-7f);
    }
}

TEST(a_cut_through_vertices_leaves_a_closed_half) {
    quarry_mesh ball = shape_sphere(1.0f, 12);
    double volume = quarry_mesh_volume(&ball);
    cut_and_cap(&ball, 0.0f);
    assert_near(quarry_mesh_volume(&ball), 0.5 * volume, 0.005 * volume);
    quarry_mesh_release(&ball);
}

TEST(a_cap_keeps_the_holes_in_its_section) {
    quarry_mesh rings = shape_torus(2.0f, 0.3f, 12);
    shape_add(&rings, shape_torus(1.0f, 0.3f, 10));
    shape_add(&rings, shape_sphere(0.4f, 5));
    double volume = quarry_mesh_volume(&rings);
    cut_and_cap(&rings, 1e-3f);
    quarry_measures measures = shape_measures(&rings);
    assert_int_equal(measures.parts, 3);
    assert_int_equal(quarry_genus(&measures), 2);
    assert_near(measures.volume, 0.5 * volume, 0.01 * volume);
    quarry_mesh_release(&rings);
}

TEST(a_cap_leaves_other_holes_open) {
    quarry_job job = quarry_default_job();
    quarry_mesh ball = shape_sphere(1.0f, 8);
    shape_puncture(&ball, quarry_vec3(0.0f, 1.0f, 0.0f), 0.3f);
    size_t open_edges = shape_measures(&ball).open_edges;
    assert_ok(quarry_mesh_cut(&ball, -0.3f, &job) && quarry_mesh_cap(&ball, -0.3f, &job), &job);
    assert_int_equal(shape_measures(&ball).open_edges, open_edges);
    quarry_mesh_release(&ball);
}

TEST(triangles_cover_a_concave_polygon_once_whichever_way_it_runs) {
    vec2s comb[] = {{{0, 0}}, {{2, 0}}, {{5, 0}}, {{5, 4}}, {{4, 4}}, {{4, 1}}, {{3, 1}},
                    {{3, 4}}, {{2, 4}}, {{2, 1}}, {{1, 1}}, {{1, 4}}, {{0, 4}}};
    enum {
        COUNT = QUARRY_COUNT(comb)
    };
    quarry_job job = quarry_default_job();
    for (int sense = 1; sense >= -1; sense -= 2) {
        uint32_t corners[3 * (COUNT - 2)];
        assert_ok(quarry_triangulate(corners, comb, COUNT, &job), &job);
        double area = 0.0;
        for (size_t i = 0; i < QUARRY_COUNT(corners); i += 3) {
            double turn = quarry_turn(comb[corners[i]], comb[corners[i + 1]], comb[corners[i + 2]]);
            assert_true(sense * turn > 0.0);
            area += 0.5 * fabs(turn);
        }
        assert_near(area, 14.0, 1e-9);
        for (int i = 0; i < COUNT; i++)
            comb[i].x = -comb[i].x;
    }
}

TEST(subdividing_rounds_a_coarse_ball_without_shrinking_it) {
    quarry_job job = quarry_default_job();
    quarry_mesh ball = shape_sphere(1.0f, 4);
    size_t count = ball.triangle_count;
    assert_ok(quarry_mesh_subdivide(&ball, 3, glm_rad(60.0f), &job), &job);
    assert_int_equal(ball.triangle_count, 64 * count);
    assert_solid(&ball);
    for (size_t i = 0; i < ball.vertex_count; i++)
        assert_between(glms_vec3_norm(ball.positions[i]), 0.95, 1.01);
    for (size_t i = 0; i < ball.triangle_count; i++) {
        vec3s normal = glms_vec3_normalize(quarry_mesh_area_normal(&ball, i));
        vec3s outward = glms_vec3_normalize(quarry_mesh_corner(&ball, i, 0));
        assert_true(glms_vec3_dot(normal, outward) > cosf(glm_rad(8.0f)));
    }
    quarry_mesh_release(&ball);
}

TEST(subdividing_keeps_creases_and_borders) {
    quarry_job job = quarry_default_job();
    quarry_mesh box = shape_box(quarry_vec3(1.0f, 2.0f, 3.0f), 2), sheet = shape_sheet(2.0f, 2);
    assert_ok(quarry_mesh_subdivide(&box, 2, glm_rad(60.0f), &job), &job);
    assert_ok(quarry_mesh_subdivide(&sheet, 2, glm_rad(60.0f), &job), &job);
    assert_near(quarry_mesh_volume(&box), 6.0, 1e-4);
    assert_near(quarry_mesh_area(&sheet), 4.0, 1e-4);
    quarry_mesh_release(&sheet);
    quarry_mesh_release(&box);
}

static bool subdivide_and_cut(void *context, quarry_job *job) {
    quarry_mesh mesh = {0};
    bool ok = quarry_mesh_copy(&mesh, context, job) && quarry_mesh_subdivide(&mesh, 1, 2.0f, job) &&
              quarry_mesh_cut(&mesh, 0.01f, job) && quarry_mesh_cap(&mesh, 0.01f, job);
    quarry_mesh_release(&mesh);
    return ok;
}

TEST(running_out_of_memory_leaks_nothing) {
    quarry_mesh ring = shape_torus(1.0f, 0.3f, 5);
    assert_survives_no_memory(subdivide_and_cut, &ring);
    quarry_mesh_release(&ring);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_through_vertices_leaves_a_closed_half),
        cmocka_unit_test(a_cap_keeps_the_holes_in_its_section),
        cmocka_unit_test(a_cap_leaves_other_holes_open),
        cmocka_unit_test(triangles_cover_a_concave_polygon_once_whichever_way_it_runs),
        cmocka_unit_test(subdividing_rounds_a_coarse_ball_without_shrinking_it),
        cmocka_unit_test(subdividing_keeps_creases_and_borders),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
