#include "geometry/mesh/edit.h"
#include "geometry/mesh/weld.h"
#include "geometry/simplify/simplify.h"
#include "support/check.h"
#include "support/shapes.h"

#include <string.h>

enum {
    CHARTS_ACROSS = 6
};

static float simplify(quarry_mesh *mesh, size_t triangle_count) {
    quarry_job job = quarry_default_job();
    float error = -1.0f;
    assert_ok(quarry_simplify(mesh, triangle_count, &error, &job), &job);
    return error;
}

static vec3s centre_of(const quarry_mesh *mesh, size_t triangle) {
    vec3s sum =
        glms_vec3_add(quarry_mesh_corner(mesh, triangle, 0), quarry_mesh_corner(mesh, triangle, 1));
    return glms_vec3_divs(glms_vec3_add(sum, quarry_mesh_corner(mesh, triangle, 2)), 3.0f);
}

/* A unit sphere cut into some 150 charts. u is the chart's number plus a fraction, and v is y. */
static quarry_mesh charted_sphere(int steps) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = shape_sphere(1.0f, steps);
    shape_unweld(&mesh);
    mesh.uvs = quarry_alloc(mesh.vertex_count, sizeof *mesh.uvs, &job);
    for (size_t corner = 0; corner < 3 * mesh.triangle_count; corner++) {
        vec3s centre = centre_of(&mesh, corner / 3);
        int chart = 0;
        for (int axis = 0; axis < 3; axis++)
            chart = chart * CHARTS_ACROSS + (int)((centre.raw[axis] + 1.0f) * 0.5f * CHARTS_ACROSS);
        vec3s position = mesh.positions[mesh.indices[corner]];
        mesh.uvs[mesh.indices[corner]] = quarry_vec2(chart + 0.5f + 0.25f * position.x, position.y);
    }
    assert_ok(quarry_mesh_merge_equal_vertices(&mesh, &job), &job);
    return mesh;
}

TEST(a_sphere_keeps_its_volume_and_the_error_is_honest) {
    quarry_mesh mesh = shape_sphere(1.0f, 40);
    double volume = shape_measures(&mesh).volume;
    float error = simplify(&mesh, 500);
    assert_int_equal(mesh.triangle_count, 500);
    assert_int_equal(mesh.vertex_count, 252);
    assert_solid(&mesh);
    assert_near(shape_measures(&mesh).volume / volume, 1.0, 0.015);

    float worst = 0.0f;
    for (size_t triangle = 0; triangle < mesh.triangle_count; triangle++)
        worst = fmaxf(worst, fabsf(glms_vec3_norm(centre_of(&mesh, triangle)) - 1.0f));
    assert_between(error, worst / 3, worst * 3);
    quarry_mesh_release(&mesh);
}

TEST(a_box_comes_down_to_its_corners_at_any_size) {
    const float sides[] = {1e-6f, 1.0f, 3e7f};
    for (size_t i = 0; i < QUARRY_COUNT(sides); i++) {
        quarry_mesh mesh = shape_box(glms_vec3_fill(sides[i]), 9);
        float error = simplify(&mesh, 12);
        assert_int_equal(mesh.triangle_count, 12);
        assert_near(shape_measures(&mesh).volume / pow(sides[i], 3), 1.0, 1e-4);
        assert_between(error / sides[i], 0.0, 1e-3);
        quarry_mesh_release(&mesh);
    }
}

TEST(topology_outranks_the_count) {
    quarry_mesh mesh = shape_torus(1.0f, 0.3f, 16);
    shape_add(&mesh, shape_sphere(0.1f, 4));
    simplify(&mesh, 1);
    assert_solid(&mesh);
    quarry_measures measures = shape_measures(&mesh);
    assert_int_equal(measures.parts, 2);
    assert_int_equal(quarry_genus(&measures), 1);
    assert_between(mesh.triangle_count, 18, 40);
    quarry_mesh_release(&mesh);
}

TEST(split_charts_stay_closed_and_keep_their_own_uvs) {
    const size_t targets[] = {2000, 100};
    const float slides[] = {0.05f, 0.8f};
    for (size_t i = 0; i < QUARRY_COUNT(targets); i++) {
        quarry_mesh mesh = charted_sphere(40);
        simplify(&mesh, targets[i]);
        assert_int_equal(mesh.triangle_count, targets[i]);
        assert_solid(&mesh);
        for (size_t corner = 0; corner < 3 * mesh.triangle_count; corner++) {
            vec2s uv = mesh.uvs[mesh.indices[corner]];
            assert_int_equal((int)uv.x, (int)mesh.uvs[mesh.indices[corner - corner % 3]].x);
            assert_near(uv.y, mesh.positions[mesh.indices[corner]].y, slides[i]);
        }
        quarry_mesh_release(&mesh);
    }
}

TEST(borders_materials_and_colours_keep_their_lines) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = shape_sheet(2.0f, 32);
    mesh.colors = quarry_alloc(mesh.vertex_count, sizeof *mesh.colors, &job);
    for (size_t vertex = 0; vertex < mesh.vertex_count; vertex++)
        mesh.colors[vertex].r = mesh.positions[vertex].z > 0.0f ? 255 : 0;
    mesh.triangle_materials = quarry_alloc(mesh.triangle_count, sizeof(uint32_t), &job);
    for (size_t triangle = 0; triangle < mesh.triangle_count; triangle++)
        mesh.triangle_materials[triangle] = centre_of(&mesh, triangle).x > 0.0f;

    simplify(&mesh, 200);
    assert_between(mesh.triangle_count, 199, 200);
    assert_near(shape_measures(&mesh).area, 4.0, 1e-4);
    for (size_t corner = 0; corner < 3 * mesh.triangle_count; corner++) {
        uint32_t vertex = mesh.indices[corner];
        vec3s position = mesh.positions[vertex];
        assert_true(position.x * (mesh.triangle_materials[corner / 3] ? 1 : -1) > -1e-3f);
        if (fabsf(position.z) > 0.15f)
            assert_near(mesh.colors[vertex].r, position.z > 0.0f ? 255 : 0, 1);
    }
    quarry_mesh_release(&mesh);
}

TEST(torn_flipped_and_unwelded_triangles_do_not_stall_it) {
    quarry_mesh mesh = shape_sphere(1.0f, 20);
    shape_puncture(&mesh, quarry_vec3(0, 1, 0), 0.3f);
    for (size_t triangle = 0; triangle < mesh.triangle_count; triangle += 5)
        quarry_flip_triangle(mesh.indices, triangle);
    mesh.indices[301] = mesh.indices[300];
    shape_unweld(&mesh);
    simplify(&mesh, 300);
    assert_between(mesh.triangle_count, 299, 300);
    assert_int_equal(shape_measures(&mesh).nonmanifold_edges, 0);
    assert_between(shape_measures(&mesh).area, 11.5, 12.6);
    quarry_mesh_release(&mesh);
}

TEST(no_triangle_comes_to_straddle_a_mirror_line) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = shape_sphere(1.0f, 24);
    mesh.uvs = quarry_alloc(mesh.vertex_count, sizeof *mesh.uvs, &job);
    for (size_t i = 0; i < mesh.vertex_count; i++)
        mesh.uvs[i] = quarry_vec2(fabsf(mesh.positions[i].x), mesh.positions[i].y);
    simplify(&mesh, 300);
    assert_solid(&mesh);
    assert_between(mesh.triangle_count, 290, 300);
    for (size_t triangle = 0; triangle < mesh.triangle_count; triangle++) {
        const uint32_t *corners = mesh.indices + 3 * triangle;
        float u = (mesh.uvs[corners[0]].x + mesh.uvs[corners[1]].x + mesh.uvs[corners[2]].x) / 3.0f;
        assert_near(u, fabsf(centre_of(&mesh, triangle).x), 0.025);
    }
    quarry_mesh_release(&mesh);
}

TEST(the_thread_count_changes_nothing) {
    quarry_mesh meshes[2];
    for (int i = 0; i < 2; i++) {
        quarry_job job = quarry_default_job();
        job.threads = 1 + 2 * i;
        meshes[i] = charted_sphere(16);
        assert_ok(quarry_simplify(&meshes[i], 400, NULL, &job), &job);
    }
    assert_int_equal(meshes[0].vertex_count, meshes[1].vertex_count);
    assert_memory_equal(meshes[0].positions, meshes[1].positions,
                        meshes[0].vertex_count * sizeof(vec3s));
    quarry_mesh_release(&meshes[0]);
    quarry_mesh_release(&meshes[1]);
}

static bool simplify_a_copy(void *context, quarry_job *job) {
    const quarry_mesh *original = context;
    quarry_mesh mesh = {0};
    if (!quarry_mesh_copy(&mesh, original, job))
        return false;
    bool ok = quarry_simplify(&mesh, 60, NULL, job);
    if (!ok)
        assert_memory_equal(mesh.uvs, original->uvs, original->vertex_count * sizeof(vec2s));
    quarry_mesh_release(&mesh);
    return ok;
}

TEST(running_out_of_memory_leaves_the_mesh_as_it_was) {
    quarry_mesh mesh = charted_sphere(4);
    assert_survives_no_memory(simplify_a_copy, &mesh);
    quarry_mesh_release(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sphere_keeps_its_volume_and_the_error_is_honest),
        cmocka_unit_test(a_box_comes_down_to_its_corners_at_any_size),
        cmocka_unit_test(topology_outranks_the_count),
        cmocka_unit_test(split_charts_stay_closed_and_keep_their_own_uvs),
        cmocka_unit_test(borders_materials_and_colours_keep_their_lines),
        cmocka_unit_test(torn_flipped_and_unwelded_triangles_do_not_stall_it),
        cmocka_unit_test(no_triangle_comes_to_straddle_a_mirror_line),
        cmocka_unit_test(the_thread_count_changes_nothing),
        cmocka_unit_test(running_out_of_memory_leaves_the_mesh_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
