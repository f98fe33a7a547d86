#include "base/random.h"
#include "geometry/rays/crossings.h"
#include "geometry/rays/partition.h"
#include "geometry/rays/predicates.h"
#include "support/check.h"
#include "support/shapes.h"

TEST(each_way_of_meeting_is_told_from_a_near_miss) {
    const vec3s base[] = {{{0, 0, 0}}, {{4, 0, 0}}, {{0, 4, 0}}};
    const struct {
        vec3s corners[3];
        bool crosses;
    } cases[] = {
        {{{{1, 1, -1}}, {{1, 1, 1}}, {{9, 9, 1}}}, true},      /* pierces */
        {{{{1, 1, 0}}, {{1, 1, 1}}, {{9, 9, 1}}}, true},       /* stands on it */
        {{{{1, 1, 1e-30f}}, {{1, 1, 1}}, {{9, 9, 1}}}, false}, /* hovers */
        {{{{1, 1, 0}}, {{2, 1, 0}}, {{1, 2, 0}}}, true},       /* lies in it */
        {{{{0, 0, 0}}, {{4, 0, 0}}, {{1, 1, 0}}}, true},       /* folds back over an edge */
        {{{{0, 0, 0}}, {{4, 0, 0}}, {{1, -1, 0}}}, false},     /* continues it */
        {{{{0, 0, 0}}, {{2, 0, 0}}, {{1, -1, 0}}}, true},      /* makes a T-junction */
        {{{{0, 0, 0}}, {{1, 1, 1}}, {{1, 1, -1}}}, true},      /* cuts from a corner */
        {{{{0, 0, 0}}, {{-1, 1, 1}}, {{-1, 1, -1}}}, false},   /* only shares the corner */
        {{{{0, 4, 0}}, {{4, 0, 0}}, {{0, 0, 0}}}, true},       /* is its twin */
        {{{{1, 1, -1}}, {{1, 1, 1}}, {{1, 1, 3}}}, false},     /* has no area */
    };
    for (size_t i = 0; i < QUARRY_COUNT(cases); i++) {
        assert_int_equal(quarry_triangles_cross(base, cases[i].corners), cases[i].crosses);
        assert_int_equal(quarry_triangles_cross(cases[i].corners, base), cases[i].crosses);
    }
}

TEST(signs_are_exact_where_doubles_are_not) {
    vec3s a = {{3e7f, -3e7f, 0}}, b = {{0, 7e6f, -7e6f}}, c = {{-11111111, 0, 11111111}};
    for (int sign = -1; sign <= 1; sign++)
        assert_int_equal(quarry_side_of_plane(a, b, c, quarry_vec3(1e-20f * sign, 0, 0)), sign);
}

static bool count_pair(void *count, uint32_t first, uint32_t second) {
    *(size_t *)count += first != second;
    return true;
}

/* On a small lattice, most triangles are in some special position to another. */
TEST(the_search_finds_the_pairs_that_trying_all_does) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh;
    assert_ok(quarry_mesh_create(&mesh, 1500, 500, &job), &job);
    quarry_random random = quarry_random_start(1, 0);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        mesh.indices[i] = i;
        for (int axis = 0; axis < 3; axis++)
            mesh.positions[i].raw[axis] = 0.1f * quarry_random_below(&random, 4);
    }
    quarry_crossings found;
    assert_ok(quarry_mesh_crossings(&found, &mesh, SIZE_MAX, &job), &job);
    size_t count = 0;
    for (uint32_t a = 0; a < mesh.triangle_count; a++) {
        for (uint32_t b = a + 1; b < mesh.triangle_count; b++) {
            if (!quarry_triangles_cross(mesh.positions + 3 * a, mesh.positions + 3 * b))
                continue;
            assert_true(count < found.count);
            assert_true(found.pairs[count][0] == a && found.pairs[count][1] == b);
            count++;
        }
    }
    assert_int_equal(found.count, count);
    quarry_free(found.pairs);
    size_t by_planes = 0;
    quarry_rays *rays = quarry_rays_create(&mesh, &job);
    assert_ok(rays && quarry_partition_crossings(rays, count_pair, &by_planes, &job), &job);
    assert_int_equal(by_planes, count);
    quarry_rays_free(rays);
    assert_ok(quarry_mesh_crossings(&found, &mesh, count - 1, &job), &job);
    assert_true(found.too_many);
    quarry_mesh_release(&mesh);
}

TEST(a_sound_mesh_has_none_even_unwelded) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = shape_torus(3.0f, 0.5f, 40);
    shape_add(&mesh, shape_box(glms_vec3_one(), 8));
    shape_unweld(&mesh);
    quarry_crossings found;
    assert_ok(quarry_mesh_crossings(&found, &mesh, 0, &job), &job);
    assert_false(found.too_many);
    quarry_mesh_release(&mesh);
}

/* The boxes of a fan's triangles all meet at its hub. */
TEST(among_slivers_only_the_pierced_ones_are_found_and_once) {
    enum {
        SLIVERS = 8000
    };
    quarry_job job = quarry_default_job();
    const vec2s profile[] = {{{0, 0}}, {{1, 0}}, {{0, 1}}};
    quarry_mesh mesh = shape_lathe(profile, QUARRY_COUNT(profile), SLIVERS);
    uint32_t cone = (uint32_t)mesh.triangle_count;
    quarry_mesh box = shape_box(glms_vec3_fill(0.3f), 1);
    shape_move(&box, quarry_vec3(0.8f, 0.0f, 0.1f));
    shape_add(&mesh, box);
    shape_unweld(&mesh);
    quarry_crossings found;
    assert_ok(quarry_mesh_crossings(&found, &mesh, SIZE_MAX, &job), &job);
    size_t count = 0;
    for (uint32_t a = 0; a < cone; a++)
        for (uint32_t b = cone; b < mesh.triangle_count; b++)
            count += quarry_triangles_cross(mesh.positions + 3 * a, mesh.positions + 3 * b);
    assert_true(count > SLIVERS / 20);
    assert_int_equal(found.count, count);
    quarry_free(found.pairs);
    quarry_mesh_release(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_of_meeting_is_told_from_a_near_miss),
        cmocka_unit_test(signs_are_exact_where_doubles_are_not),
        cmocka_unit_test(the_search_finds_the_pairs_that_trying_all_does),
        cmocka_unit_test(a_sound_mesh_has_none_even_unwelded),
        cmocka_unit_test(among_slivers_only_the_pierced_ones_are_found_and_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
