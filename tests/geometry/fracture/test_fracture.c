#include "geometry/fracture/fracture.h"

#include "base/random.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/normals.h"
#include "support/check.h"
#include "support/shapes.h"

enum {
    MOST_SITES = 80
};

static quarry_fracture broken(const quarry_mesh *solid, quarry_fracture_def def,
                              const vec3s *impact) {
    quarry_job job = quarry_default_job();
    vec3s sites[MOST_SITES];
    if (!def.sites) {
        assert_ok(quarry_fracture_sites(sites, def.site_count, solid, impact, def.seed, &job),
                  &job);
        def.sites = sites;
    }
    quarry_fracture fracture;
    assert_ok(quarry_fracture_make(&fracture, solid, &def, &job), &job);
    return fracture;
}

static quarry_mesh piece_mesh(const quarry_fracture *fracture, size_t number) {
    const quarry_piece *piece = &fracture->pieces[number];
    quarry_job job = quarry_default_job();
    quarry_mesh mesh;
    assert_ok(quarry_mesh_create(&mesh, piece->vertex_count, piece->triangle_count, &job), &job);
    memcpy(mesh.positions, fracture->mesh.positions + piece->first_vertex,
           piece->vertex_count * sizeof(vec3s));
    for (size_t i = 0; i < 3 * mesh.triangle_count; i++)
        mesh.indices[i] =
            fracture->mesh.indices[3 * piece->first_triangle + i] - piece->first_vertex;
    return mesh;
}

/* By the crossings of a ray along +Z. */
static int winding_at(const quarry_mesh *mesh, size_t first, size_t count, vec3s point) {
    int winding = 0;
    for (size_t t = first; t < first + count; t++) {
        vec3s corners[3];
        double turns[3], height = 0.0;
        for (int k = 0; k < 3; k++)
            corners[k] = glms_vec3_sub(quarry_mesh_corner(mesh, t, k), point);
        for (int k = 0; k < 3; k++) {
            vec3s a = corners[(k + 1) % 3], b = corners[(k + 2) % 3];
            turns[k] = (double)a.x * b.y - (double)a.y * b.x;
            height += turns[k] * corners[k].z;
        }
        winding += turns[0] > 0 && turns[1] > 0 && turns[2] > 0 && height > 0;
        winding -= turns[0] < 0 && turns[1] < 0 && turns[2] < 0 && height < 0;
    }
    return winding;
}

static void assert_partition(const quarry_fracture *fracture, const quarry_mesh *solid) {
    double volume = 0.0, whole = quarry_mesh_volume(solid);
    for (size_t i = 0; i < fracture->piece_count; i++) {
        quarry_mesh mesh = piece_mesh(fracture, i);
        assert_solid(&mesh);
        assert_near(quarry_mesh_volume(&mesh), fracture->pieces[i].volume, 1e-6 * whole);
        volume += fracture->pieces[i].volume;
        quarry_mesh_release(&mesh);
    }
    assert_near(volume / whole, 1.0, 1e-5);

    quarry_box bounds = quarry_mesh_bounds(solid);
    quarry_random random = quarry_random_start(1, 1);
    for (int trial = 0; trial < 24; trial++) {
        vec3s point;
        for (int k = 0; k < 3; k++)
            point.raw[k] = quarry_random_between(&random, bounds.min.raw[k], bounds.max.raw[k]);
        int holders = 0;
        for (size_t i = 0; i < fracture->piece_count; i++)
            holders += 0 != winding_at(&fracture->mesh, fracture->pieces[i].first_triangle,
                                       fracture->pieces[i].triangle_count, point);
        assert_int_equal(holders, winding_at(solid, 0, solid->triangle_count, point));
    }
}

static quarry_mesh shape_number(uint32_t number) {
    if (number == 0)
        return shape_box(quarry_vec3(2, 1, 1), 1);
    if (number == 1)
        return shape_torus(1.0f, 0.3f, 12);
    if (number == 2)
        return shape_box(quarry_vec3(300, 4, 200), 2);
    quarry_mesh mesh = shape_sphere(1.0f, 10);
    if (number > 3) {
        quarry_mesh hollow = shape_sphere(number == 4 ? 0.8f : 0.05f, 6);
        shape_invert(&hollow);
        shape_add(&mesh, hollow);
    }
    return mesh;
}

TEST(pieces_are_closed_and_fill_the_solid_once) {
    for (uint32_t seed = 0; seed < 48; seed++) {
        quarry_mesh solid = shape_number(seed % 6);
        quarry_fracture_def def = {.site_count = 2 + seed * 13 % 50,
                                   .seed = seed,
                                   .roughness = seed / 6 % 2 ? 0.6f : 0.0f};
        quarry_fracture fracture = broken(&solid, def, seed % 5 ? NULL : solid.positions);
        assert_between(fracture.piece_count, 0.6 * def.site_count, 2.0 * def.site_count);
        assert_partition(&fracture, &solid);
        quarry_fracture_release(&fracture);
        quarry_mesh_release(&solid);
    }
}

TEST(a_grid_of_sites_whose_walls_meet_the_vertices_cuts_cubes) {
    quarry_mesh solid = shape_box(quarry_vec3(3, 3, 3), 3);
    vec3s sites[27];
    for (int i = 0; i < 27; i++) {
        int x = i % 3, y = i / 3 % 3, z = i / 9;
        sites[i] = quarry_vec3(x - 1, y - 1, z - 1);
    }
    quarry_fracture fracture =
        broken(&solid, (quarry_fracture_def){.sites = sites, .site_count = 27}, NULL);
    assert_int_equal(fracture.piece_count, 27);
    for (size_t i = 0; i < 27; i++) {
        assert_near(fracture.pieces[i].volume, 1.0, 1e-3);
        assert_near(glms_vec3_distance(fracture.pieces[i].centre, sites[fracture.pieces[i].site]),
                    0.0, 1e-3);
    }
    quarry_fracture_release(&fracture);
    quarry_mesh_release(&solid);
}

TEST(islands_part_and_groups_join) {
    quarry_mesh solid = shape_torus(1.0f, 0.2f, 12);
    const vec3s sites[] = {{{-1, 0, 0}}, {{0, 0, 0.01f}}, {{1, 0, 0}}};
    quarry_fracture_def def = {.sites = sites, .site_count = 3};
    const uint32_t groups[] = {7, 7, 2};
    for (int grouped = 0; grouped < 2; grouped++) {
        def.groups = grouped ? groups : NULL;
        quarry_fracture fracture = broken(&solid, def, NULL);
        assert_int_equal(fracture.piece_count, grouped ? 2 : 4);
        assert_int_equal(fracture.neighbours.starts[fracture.piece_count], grouped ? 2 : 8);
        assert_partition(&fracture, &solid);
        quarry_fracture_release(&fracture);
    }
    quarry_mesh_release(&solid);
}

TEST(a_grain_makes_pieces_longer_along_it) {
    quarry_mesh solid = shape_sphere(1.0f, 10);
    quarry_fracture_def def = {.site_count = 60, .roughness = 0.3f, .grain = {{0, 0.75f, 0}}};
    quarry_fracture fracture = broken(&solid, def, NULL);
    assert_partition(&fracture, &solid);
    vec3s spread = GLMS_VEC3_ZERO;
    for (const quarry_piece *piece = fracture.pieces;
         piece < fracture.pieces + fracture.piece_count; piece++)
        for (uint32_t i = 0; i < piece->vertex_count; i++) {
            vec3s arm =
                glms_vec3_sub(fracture.mesh.positions[piece->first_vertex + i], piece->centre);
            spread = glms_vec3_add(spread, glms_vec3_abs(arm));
        }
    assert_true(spread.y > 1.3f * glm_max(spread.x, spread.z));
    quarry_fracture_release(&fracture);
    quarry_mesh_release(&solid);
}

TEST(small_pieces_join_their_neighbours) {
    quarry_mesh solid = shape_sphere(1.0f, 10);
    quarry_fracture_def def = {
        .site_count = 80, .roughness = 0.5f, .least_volume = 0.01f, .most_pieces = 30};
    quarry_fracture fracture = broken(&solid, def, solid.positions);
    assert_int_equal(fracture.piece_count, 30);
    for (size_t i = 0; i < fracture.piece_count; i++)
        assert_between(fracture.pieces[i].volume, 0.009, 2.0);
    assert_partition(&fracture, &solid);
    quarry_fracture_release(&fracture);
    quarry_mesh_release(&solid);
}

TEST(the_skin_keeps_its_attributes_across_seams) {
    quarry_job job = quarry_default_job();
    quarry_mesh solid = shape_box(quarry_vec3(1, 1, 1), 2);
    shape_unweld(&solid);
    solid.normals = quarry_alloc(solid.vertex_count, sizeof(vec3s), &job);
    solid.uvs = quarry_alloc(solid.vertex_count, sizeof(vec2s), &job);
    quarry_vertex_normals(solid.normals, solid.positions, quarry_mesh_triangles(&solid));
    for (size_t i = 0; i < solid.vertex_count; i++)
        solid.uvs[i] = quarry_vec2(solid.positions[i].x + solid.normals[i].y, solid.positions[i].z);
    quarry_fracture fracture =
        broken(&solid, (quarry_fracture_def){.site_count = 20, .roughness = 0.5f}, NULL);
    const quarry_mesh *mesh = &fracture.mesh;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        if (fracture.across[i] == QUARRY_NO_INDEX) {
            assert_near(glms_vec3_dot(mesh->positions[i], mesh->normals[i]), 0.5, 1e-5);
            assert_near(mesh->uvs[i].x, mesh->positions[i].x + mesh->normals[i].y, 1e-5);
        }
    assert_partition(&fracture, &solid);
    quarry_fracture_release(&fracture);
    quarry_mesh_release(&solid);
}

TEST(overlapping_parts_keep_their_volume) {
    quarry_mesh solid = shape_sphere(1.0f, 8);
    shape_add(&solid, shape_box(quarry_vec3(3, 0.8f, 0.8f), 3));
    quarry_fracture fracture =
        broken(&solid, (quarry_fracture_def){.site_count = 60, .roughness = 0.5f}, NULL);
    assert_near(quarry_mesh_volume(&fracture.mesh) / quarry_mesh_volume(&solid), 1.0, 1e-5);
    quarry_fracture_release(&fracture);
    quarry_mesh_release(&solid);
}

TEST(any_thread_count_gives_the_same_bytes) {
    quarry_mesh solid = shape_torus(1.0f, 0.4f, 50);
    vec3s sites[40];
    quarry_fracture results[2];
    for (int i = 0; i < 2; i++) {
        quarry_job job = quarry_default_job();
        job.threads = 1 + 4 * i;
        quarry_fracture_def def = {.sites = sites, .site_count = 40, .roughness = 0.5f};
        assert_ok(quarry_fracture_sites(sites, 40, &solid, NULL, 3, &job) &&
                      quarry_fracture_make(&results[i], &solid, &def, &job),
                  &job);
    }
    const quarry_mesh *a = &results[0].mesh, *b = &results[1].mesh;
    assert_int_equal(a->triangle_count, b->triangle_count);
    assert_memory_equal(a->positions, b->positions, a->vertex_count * sizeof(vec3s));
    assert_memory_equal(a->indices, b->indices, 3 * a->triangle_count * sizeof(uint32_t));
    quarry_fracture_release(&results[0]);
    quarry_fracture_release(&results[1]);
    quarry_mesh_release(&solid);
}

static bool break_box(void *solid, quarry_job *job) {
    vec3s sites[4];
    quarry_fracture fracture = {0};
    quarry_fracture_def def = {.sites = sites, .site_count = 4, .roughness = 0.5f, .detail = 0.3f};
    bool ok = quarry_fracture_sites(sites, 4, solid, NULL, 1, job) &&
              quarry_fracture_make(&fracture, solid, &def, job);
    quarry_fracture_release(&fracture);
    return ok;
}

TEST(failures_are_clean) {
    quarry_job job = quarry_default_job();
    quarry_mesh solid = shape_box(quarry_vec3(1, 1, 1), 1);
    assert_survives_no_memory(break_box, &solid);
    shape_invert(&solid);
    assert_fails(break_box(&solid, &job), &job, QUARRY_BAD_MESH, "no volume");
    shape_invert(&solid);
    solid.triangle_count--;
    quarry_fracture fracture;
    quarry_fracture_def def = {.sites = solid.positions, .site_count = 2};
    assert_fails(quarry_fracture_make(&fracture, &solid, &def, &job), &job, QUARRY_BAD_MESH,
                 "not closed");
    quarry_mesh_release(&solid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_are_closed_and_fill_the_solid_once),
        cmocka_unit_test(a_grid_of_sites_whose_walls_meet_the_vertices_cuts_cubes),
        cmocka_unit_test(islands_part_and_groups_join),
        cmocka_unit_test(a_grain_makes_pieces_longer_along_it),
        cmocka_unit_test(small_pieces_join_their_neighbours),
        cmocka_unit_test(the_skin_keeps_its_attributes_across_seams),
        cmocka_unit_test(overlapping_parts_keep_their_volume),
        cmocka_unit_test(any_thread_count_gives_the_same_bytes),
        cmocka_unit_test(failures_are_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
