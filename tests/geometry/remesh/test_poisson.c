#include "base/random.h"
#include "geometry/mesh/edit.h"
#include "geometry/remesh/contour.h"
#include "geometry/remesh/poisson.h"
#include "support/check.h"
#include "support/shapes.h"

/* Releases the faces. */
static quarry_mesh reconstruct(quarry_mesh faces, int depth) {
    quarry_job job = quarry_default_job();
    quarry_mesh solid;
    assert_ok(quarry_poisson(&solid, &faces, depth, &job), &job);
    quarry_mesh_release(&faces);
    assert_solid(&solid);
    return solid;
}

/* Releases the solid. */
static void assert_shape(quarry_mesh solid, long genus, double volume, double slack) {
    quarry_measures measures = shape_measures(&solid);
    assert_int_equal(measures.parts, 1);
    assert_int_equal(quarry_genus(&measures), genus);
    assert_near(measures.volume / volume, 1.0, slack);
    quarry_mesh_release(&solid);
}

TEST(a_sphere_comes_back_round_to_a_tenth_of_a_cell) {
    quarry_mesh faces = shape_sphere(50.0f, 40);
    vec3s centre = quarry_vec3(300.0f, -20.0f, 7.0f);
    shape_move(&faces, centre);
    quarry_mesh solid = reconstruct(faces, 6);
    for (size_t vertex = 0; vertex < solid.vertex_count; vertex++) {
        vec3s offset = glms_vec3_sub(solid.positions[vertex], centre);
        assert_near(glms_vec3_norm(offset), 50.0, 0.1 * 100.0 / 64);
        assert_between(glms_vec3_dot(solid.normals[vertex], offset) / 50.0f, 0.98, 1.01);
    }
    assert_null(solid.colors);
    assert_shape(solid, 0, 4.0 / 3.0 * GLM_PI * pow(50.0, 3), 0.005);
}

TEST(a_torn_unwelded_torus_keeps_its_volume_and_genus) {
    quarry_mesh faces = shape_torus(1.0f, 0.35f, 40);
    for (int hole = 0; hole < 6; hole++)
        shape_puncture(&faces, quarry_vec3(cosf(hole), hole % 2 ? 0.35f : -0.35f, sinf(hole)),
                       0.2f);
    shape_unweld(&faces);
    assert_shape(reconstruct(faces, 6), 1, 2.0 * GLM_PI * GLM_PI * 0.35 * 0.35, 0.02);
}

TEST(a_wide_opening_is_capped) {
    quarry_mesh faces = shape_sphere(1.0f, 20);
    shape_puncture(&faces, quarry_vec3(0.0f, -1.0f, 0.0f), 0.9f);
    assert_shape(reconstruct(faces, 6), 0, 3.7, 0.08);
}

TEST(a_plate_thinner_than_a_cell_survives_at_any_angle) {
    for (int turn = 0; turn < 3; turn++) {
        quarry_mesh faces = shape_box(quarry_vec3(1.0f, 0.002f, 1.0f), 2);
        quarry_mesh_transform(&faces, glms_rotate_make(0.48f * turn, quarry_vec3(1, 0, 1)));
        double cell = glms_vec3_max(quarry_box_size(quarry_mesh_bounds(&faces))) / 64.0;
        assert_shape(reconstruct(faces, 6), 0, 1.5 * cell, 0.3);
    }
}

TEST(any_pattern_of_signs_gives_a_closed_manifold) {
    quarry_job job = quarry_default_job();
    quarry_sparse_grid grid;
    assert_ok(quarry_sparse_grid_create(&grid, NULL, 4 * QUARRY_BRICK_SIDE, &job), &job);
    for (int corner = 0; corner < 8; corner++) {
        quarry_node node = {{15 + corner % 2, 15 + corner / 2 % 2, 15 + corner / 4}};
        assert_ok(quarry_sparse_grid_cover(&grid, node, &job), &job);
    }
    quarry_random random = quarry_random_start(1, 0);
    for (size_t i = 0; i < grid.brick_count * QUARRY_BRICK_NODES; i++) {
        float *value = &grid.bricks[i / QUARRY_BRICK_NODES].values[i % QUARRY_BRICK_NODES];
        *value = 0.25f * quarry_random_below(&random, 4) - 0.25f; /* exact zeros too */
    }
    quarry_mesh mesh = {0};
    assert_ok(quarry_contour(&mesh, &grid, &job), &job);
    assert_solid(&mesh);
    assert_int_equal(shape_measures(&mesh).welded_vertices, mesh.vertex_count);
    quarry_mesh_release(&mesh);
    quarry_sparse_grid_release(&grid);
}

/* Its texture is red above the equator and blue below, and its vertices dim both by half. */
static quarry_mesh painted_sphere(int steps) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = shape_sphere(1.0f, steps);
    mesh.uvs = quarry_alloc(mesh.vertex_count, sizeof *mesh.uvs, &job);
    mesh.colors = quarry_alloc(mesh.vertex_count, sizeof *mesh.colors, &job);
    for (size_t vertex = 0; vertex < mesh.vertex_count; vertex++) {
        mesh.uvs[vertex] = quarry_vec2(0.5f, 0.5f - 0.25f * mesh.positions[vertex].y);
        mesh.colors[vertex] = (quarry_rgba){128, 128, 128, 255};
    }
    quarry_material material = quarry_default_material();
    material.maps[QUARRY_MAP_COLOR] = 0;
    mesh.materials = quarry_duplicate(&material, 1, sizeof material, &job);
    mesh.textures = quarry_alloc(1, sizeof *mesh.textures, &job);
    mesh.material_count = mesh.texture_count = 1;
    quarry_image *image = &mesh.textures[0].image;
    assert_ok(quarry_image_create(image, 1, 64, &job), &job);
    for (int row = 0; row < image->height; row++)
        image->pixels[row] =
            row < 32 ? (quarry_rgba){255, 0, 0, 255} : (quarry_rgba){0, 0, 255, 255};
    return mesh;
}

TEST(colour_carries_over_and_spreads_across_holes) {
    quarry_mesh faces = painted_sphere(16);
    shape_puncture(&faces, quarry_vec3(0.0f, 1.0f, 0.0f), 0.5f);
    quarry_mesh solid = reconstruct(faces, 5);
    for (size_t vertex = 0; vertex < solid.vertex_count; vertex++) {
        float height = solid.positions[vertex].y;
        if (fabsf(height) > 0.1f) {
            assert_near(solid.colors[vertex].r, height > 0.0f ? 128 : 0, 1);
            assert_near(solid.colors[vertex].b, height > 0.0f ? 0 : 128, 1);
        }
    }
    quarry_mesh_release(&solid);
}

TEST(nothing_to_enclose_and_a_wrong_depth_are_errors) {
    quarry_job job = quarry_default_job();
    quarry_mesh solid;
    quarry_mesh faces = shape_sphere(1.0f, 2);
    assert_fails(quarry_poisson(&solid, &faces, 11, &job), &job, QUARRY_BAD_OPTION, "4 to 10");
    for (size_t vertex = 0; vertex < faces.vertex_count; vertex++)
        faces.positions[vertex].y = faces.positions[vertex].z = 0.0f;
    assert_fails(quarry_poisson(&solid, &faces, 5, &job), &job, QUARRY_BAD_MESH, "enclose nothing");
    faces.triangle_count = 0;
    assert_fails(quarry_poisson(&solid, &faces, 5, &job), &job, QUARRY_BAD_MESH, "enclose nothing");
    quarry_mesh_release(&faces);
}

TEST(the_thread_count_changes_nothing) {
    quarry_mesh faces = painted_sphere(8);
    quarry_mesh solids[2];
    for (int i = 0; i < 2; i++) {
        quarry_job job = quarry_default_job();
        job.threads = 1 + 2 * i;
        assert_ok(quarry_poisson(&solids[i], &faces, 5, &job), &job);
    }
    size_t count = solids[0].vertex_count;
    assert_int_equal(solids[1].vertex_count, count);
    assert_memory_equal(solids[0].positions, solids[1].positions, count * sizeof(vec3s));
    assert_memory_equal(solids[0].colors, solids[1].colors, count * sizeof(quarry_rgba));
    quarry_mesh_release(&solids[0]);
    quarry_mesh_release(&solids[1]);
    quarry_mesh_release(&faces);
}

static bool reconstruct_coarsely(void *context, quarry_job *job) {
    quarry_mesh solid;
    job->threads = 1;
    bool ok = quarry_poisson(&solid, context, QUARRY_POISSON_MIN_DEPTH, job);
    quarry_mesh_release(&solid);
    return ok;
}

TEST(running_out_of_memory_leaks_nothing) {
    quarry_mesh faces = painted_sphere(2);
    assert_survives_no_memory(reconstruct_coarsely, &faces);
    quarry_mesh_release(&faces);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sphere_comes_back_round_to_a_tenth_of_a_cell),
        cmocka_unit_test(a_torn_unwelded_torus_keeps_its_volume_and_genus),
        cmocka_unit_test(a_wide_opening_is_capped),
        cmocka_unit_test(a_plate_thinner_than_a_cell_survives_at_any_angle),
        cmocka_unit_test(any_pattern_of_signs_gives_a_closed_manifold),
        cmocka_unit_test(colour_carries_over_and_spreads_across_holes),
        cmocka_unit_test(nothing_to_enclose_and_a_wrong_depth_are_errors),
        cmocka_unit_test(the_thread_count_changes_nothing),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
