#include "geometry/mesh/edit.h"
#include "geometry/mesh/topology.h"
#include "geometry/mesh/weld.h"
#include "support/check.h"
#include "support/shapes.h"

TEST(closed_shapes_have_their_volume_and_genus) {
    quarry_mesh shapes[] = {shape_sphere(2.0f, 24), shape_torus(2.0f, 0.5f, 48),
                            shape_box(quarry_vec3(1.0f, 2.0f, 3.0f), 3)};
    const double volumes[] = {32.0 / 3.0 * M_PI, M_PI * M_PI, 6.0};
    const long genera[] = {0, 1, 0};
    for (size_t i = 0; i < QUARRY_COUNT(shapes); i++) {
        quarry_measures measures = shape_measures(&shapes[i]);
        assert_solid(&shapes[i]);
        assert_int_equal(measures.parts, 1);
        assert_int_equal(quarry_genus(&measures), genera[i]);
        assert_near(measures.volume / volumes[i], 1.0, 0.01);
        quarry_mesh_release(&shapes[i]);
    }
}

TEST(split_vertices_do_not_read_as_holes) {
    quarry_mesh box = shape_box(glms_vec3_one(), 1);
    shape_unweld(&box);
    quarry_measures measures = shape_measures(&box);
    assert_int_equal(measures.vertices, 36);
    assert_int_equal(measures.welded_vertices, 8);
    assert_solid(&box);
    quarry_mesh_release(&box);
}

TEST(zeros_of_either_sign_weld_and_nan_never_does) {
    quarry_job job = quarry_default_job();
    vec3s positions[] = {{{0.0f, 1, 2}}, {{NAN, 1, 2}}, {{-0.0f, 1, 2}}, {{NAN, 1, 2}}};
    uint32_t first[4];
    assert_ok(quarry_weld_map(first, positions, 4, &job), &job);
    assert_memory_equal(first, ((uint32_t[]){0, 1, 0, 3}), sizeof first);
}

TEST(faults_are_counted) {
    quarry_mesh mesh = shape_box(glms_vec3_one(), 1);
    quarry_mesh touching = shape_box(glms_vec3_one(), 1);
    shape_move(&touching, quarry_vec3(1.0f, 1.0f, 0.0f));
    shape_add(&mesh, touching);
    quarry_mesh sheet = shape_sheet(1.0f, 1);
    shape_move(&sheet, quarry_vec3(0.0f, 5.0f, 0.0f));
    quarry_flip_triangle(sheet.indices, 0);
    shape_add(&mesh, sheet);

    quarry_measures measures = shape_measures(&mesh);
    assert_int_equal(measures.parts, 2);
    assert_int_equal(measures.nonmanifold_edges, 1);
    assert_int_equal(measures.open_edges, 4);
    assert_int_equal(measures.flipped_edges, 1);
    quarry_mesh_release(&mesh);
}

TEST(volume_holds_far_from_the_origin) {
    quarry_mesh box = shape_box(glms_vec3_fill(2.0f), 2);
    shape_move(&box, glms_vec3_fill(1.0e6f));
    assert_near(quarry_mesh_volume(&box), 8.0, 1e-9);
    quarry_mesh_release(&box);
}

TEST(neighbours_are_listed_once_and_in_order) {
    quarry_job job = quarry_default_job();
    const vec2s profile[] = {{{0, -1}}, {{1, 0}}, {{0, 1}}};
    quarry_mesh spindle = shape_lathe(profile, 3, 40);
    quarry_lists neighbours;
    assert_ok(quarry_vertex_neighbours(&neighbours, quarry_mesh_triangles(&spindle), &job), &job);
    for (size_t v = 0; v < spindle.vertex_count; v++) {
        bool pole = spindle.positions[v].y != 0.0f;
        assert_int_equal(neighbours.starts[v + 1] - neighbours.starts[v], pole ? 40 : 4);
        for (uint32_t i = neighbours.starts[v] + 1; i < neighbours.starts[v + 1]; i++)
            assert_true(neighbours.items[i - 1] < neighbours.items[i]);
    }
    quarry_lists_release(&neighbours);
    quarry_mesh_release(&spindle);
}

TEST(rims_that_touch_are_parted) {
    quarry_job job = quarry_default_job();
    quarry_mesh sheet = shape_sheet(4.0f, 4);
    shape_puncture(&sheet, quarry_vec3(-0.5f, 0.0f, -0.5f), 0.4f);
    shape_puncture(&sheet, quarry_vec3(0.5f, 0.0f, 0.5f), 0.4f);
    quarry_triangles triangles = quarry_mesh_triangles(&sheet);
    uint32_t *rings = quarry_edge_rings(triangles, &job);
    quarry_lists loops;
    assert_ok(rings && quarry_boundary_loops(&loops, triangles, rings, &job), &job);

    assert_int_equal(loops.count, 3);
    assert_int_equal(loops.starts[3], 16 + 4 + 4);
    for (size_t i = 0; i < loops.count; i++) {
        const uint32_t *loop = loops.items + loops.starts[i];
        uint32_t length = loops.starts[i + 1] - loops.starts[i];
        assert_true(length == 4 || length == 16);
        for (uint32_t k = 0; k < length; k++)
            assert_int_equal(sheet.indices[quarry_next_corner(loop[k])],
                             sheet.indices[loop[(k + 1) % length]]);
    }
    quarry_lists_release(&loops);
    quarry_free(rings);
    quarry_mesh_release(&sheet);
}

static bool survey(void *mesh, quarry_job *job) {
    quarry_triangles triangles = quarry_mesh_triangles(mesh);
    quarry_measures measures;
    quarry_lists lists[3] = {0};
    uint32_t *rings = quarry_edge_rings(triangles, job);
    bool ok = rings && quarry_mesh_measure(&measures, mesh, job) &&
              quarry_vertex_corners(&lists[0], triangles, job) &&
              quarry_vertex_neighbours(&lists[1], triangles, job) &&
              quarry_boundary_loops(&lists[2], triangles, rings, job);
    for (size_t i = 0; i < QUARRY_COUNT(lists); i++)
        quarry_lists_release(&lists[i]);
    quarry_free(rings);
    return ok;
}

TEST(running_out_of_memory_leaks_nothing) {
    quarry_mesh sheet = shape_sheet(1.0f, 2);
    assert_survives_no_memory(survey, &sheet);
    quarry_mesh_release(&sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(closed_shapes_have_their_volume_and_genus),
        cmocka_unit_test(split_vertices_do_not_read_as_holes),
        cmocka_unit_test(zeros_of_either_sign_weld_and_nan_never_does),
        cmocka_unit_test(faults_are_counted),
        cmocka_unit_test(volume_holds_far_from_the_origin),
        cmocka_unit_test(neighbours_are_listed_once_and_in_order),
        cmocka_unit_test(rims_that_touch_are_parted),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
