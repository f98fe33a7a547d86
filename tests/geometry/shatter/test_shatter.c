#include "geometry/shatter/shatter.h"

#include "geometry/rays/crossings.h"
#include "geometry/rays/predicates.h"
#include "geometry/shatter/inner_hull.h"
#include "support/check.h"
#include "support/shapes.h"

#include <stdlib.h>

static quarry_pieces shattered(const quarry_mesh *solid, int count, uint32_t seed,
                               float roughness) {
    quarry_job job = quarry_default_job();
    quarry_shatter_def def = {count, seed, .roughness = roughness};
    quarry_pieces pieces;
    assert_ok(quarry_shatter_solid(&pieces, solid, &def, &job), &job);
    return pieces;
}

static void assert_convex(const quarry_mesh *hull) {
    assert_solid(hull);
    for (size_t t = 0; t < hull->triangle_count; t++)
        for (size_t i = 0; i < hull->vertex_count; i++)
            assert_true(
                quarry_side_of_plane(quarry_mesh_corner(hull, t, 0), quarry_mesh_corner(hull, t, 1),
                                     quarry_mesh_corner(hull, t, 2), hull->positions[i]) <= 0);
}

static void assert_sound(const quarry_pieces *pieces, const quarry_mesh *solid) {
    const quarry_fracture *fracture = &pieces->fracture;
    vec3s *places = quarry_alloc(fracture->point_count, sizeof *places, NULL);
    double volume = 0.0;
    for (size_t number = 0; number < fracture->piece_count; number++) {
        const quarry_piece *piece = &fracture->pieces[number];
        const quarry_mesh *mesh = &pieces->meshes[number];
        assert_solid(mesh);
        assert_convex(&pieces->colliders[number]);
        assert_between(pieces->colliders[number].vertex_count, 4, 32);
        assert_true(quarry_mesh_volume(&pieces->colliders[number]) > 0.8 * piece->volume);
        volume += quarry_mesh_volume(mesh);
        /* Moved back, every copy of a point is in one place, to the bit. */
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            vec3s place = glms_vec3_add(mesh->positions[i], piece->centre);
            vec3s *known = &places[fracture->points[piece->first_vertex + i]];
            assert_true(quarry_same_point(*known, place) || quarry_same_point(*known, (vec3s){0}));
            *known = place;
        }
    }
    assert_near(volume / quarry_mesh_volume(solid), 1.0, 1e-4);
    quarry_free(places);
}

static quarry_mesh shape_number(uint32_t number) {
    const vec2s vase[] = {{{0, 0}},     {{1, 0}},     {{1.3f, 1}},      {{0.5f, 3}},
                          {{0.45f, 3}}, {{1.25f, 1}}, {{0.95f, 0.05f}}, {{0, 0.05f}}};
    const vec2s rod[] = {{{0, 0}}, {{1, 0}}, {{1, 40}}, {{0, 40}}};
    quarry_mesh mesh = number == 0   ? shape_box(quarry_vec3(2, 1, 1), 1)
                       : number == 1 ? shape_torus(1.0f, 0.3f, 10)
                       : number == 2 ? shape_box(quarry_vec3(300, 2, 200), 1)
                       : number == 3 ? shape_lathe(vase, QUARRY_COUNT(vase), 20)
                       : number == 4 ? shape_lathe(rod, QUARRY_COUNT(rod), 40)
                                     : shape_sphere(1e-3f, 8);
    if (number == 0)
        shape_move(&mesh, quarry_vec3(100, -50, 7));
    return mesh;
}

/* QUARRY_SEEDS asks for a longer run. */
TEST(any_shape_gives_as_many_closed_pieces_as_were_asked_for) {
    const char *asked = getenv("QUARRY_SEEDS");
    for (uint32_t seed = 0; seed < (asked ? strtoul(asked, NULL, 10) : 18); seed++) {
        quarry_mesh solid = shape_number(seed % 6);
        int count = 2 + (int)(seed * 7 % 41), roughness = (int)(seed / 6 % 3);
        quarry_pieces pieces = shattered(&solid, count, seed, 0.5f * roughness);
        assert_int_equal(pieces.fracture.piece_count, count);
        assert_sound(&pieces, &solid);
        quarry_pieces_release(&pieces);
        quarry_mesh_release(&solid);
    }
}

TEST(long_thin_triangles_cost_no_more_than_their_length) {
    quarry_mesh rod = shape_number(4);
    quarry_pieces pieces = shattered(&rod, 20, 1, 0.5f);
    assert_between(pieces.fracture.mesh.triangle_count, 1000, 40000);
    quarry_pieces_release(&pieces);
    quarry_mesh_release(&rod);
}

TEST(rough_walls_stay_within_a_flat_skin) {
    quarry_mesh box = shape_box(quarry_vec3(2, 1, 1), 1);
    quarry_pieces pieces = shattered(&box, 20, 1, 0.5f);
    for (size_t i = 0; i < 20; i++) {
        quarry_job job = quarry_default_job();
        quarry_crossings crossings;
        assert_ok(quarry_mesh_crossings(&crossings, &pieces.meshes[i], 0, &job), &job);
        assert_false(crossings.too_many);
    }
    quarry_pieces_release(&pieces);
    quarry_mesh_release(&box);
}

TEST(loose_parts_are_pieces_and_leave_some_for_the_body) {
    quarry_mesh solid = shape_box(quarry_vec3(4, 4, 4), 1);
    for (int i = 0; i < 12; i++) {
        quarry_mesh crumb = shape_box(glms_vec3_fill(0.1f), 1);
        shape_move(&crumb, quarry_vec3(0.3f * i, 3, 0));
        shape_add(&solid, crumb);
    }
    for (int count = 10; count <= 40; count += 30) {
        quarry_pieces pieces = shattered(&solid, count, 1, 0.0f);
        assert_int_equal(pieces.fracture.piece_count, quarry_max(count, 12 + 4));
        assert_sound(&pieces, &solid);
        quarry_pieces_release(&pieces);
    }
    quarry_mesh_release(&solid);
}

TEST(more_pieces_than_floats_can_hold_are_refused) {
    quarry_job job = quarry_default_job();
    quarry_mesh speck = shape_box(glms_vec3_one(), 1);
    shape_move(&speck, quarry_vec3(2000, 0, 0));
    quarry_pieces pieces;
    assert_fails(quarry_shatter_solid(&pieces, &speck, &(quarry_shatter_def){.pieces = 100}, &job),
                 &job, QUARRY_BAD_MESH, "lower --pieces");
    quarry_pieces_release(&pieces);
    quarry_mesh_release(&speck);
}

TEST(a_hull_takes_the_corners_first) {
    quarry_mesh box = shape_box(quarry_vec3(1, 2, 3), 6), ball = shape_sphere(1.0f, 12), hull;
    assert_true(quarry_inner_hull(&hull, box.positions, box.vertex_count, 32));
    assert_near(quarry_mesh_volume(&hull), 6.0, 1e-5);
    quarry_mesh_release(&hull);
    assert_true(quarry_inner_hull(&hull, ball.positions, ball.vertex_count, 32));
    assert_convex(&hull);
    assert_int_equal(hull.vertex_count, 32);
    assert_between(quarry_mesh_volume(&hull) / quarry_mesh_volume(&ball), 0.78, 1.0);
    quarry_mesh_release(&hull);
    quarry_mesh_release(&ball);
    quarry_mesh_release(&box);
}

static bool shatter_in_three(void *solid, quarry_job *job) {
    quarry_pieces pieces;
    bool ok = quarry_shatter_solid(&pieces, solid, &(quarry_shatter_def){.pieces = 3}, job);
    quarry_pieces_release(&pieces);
    return ok;
}

TEST(shattering_survives_failed_allocations) {
    quarry_mesh box = shape_box(glms_vec3_one(), 1);
    assert_survives_no_memory(shatter_in_three, &box);
    quarry_mesh_release(&box);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_shape_gives_as_many_closed_pieces_as_were_asked_for),
        cmocka_unit_test(long_thin_triangles_cost_no_more_than_their_length),
        cmocka_unit_test(rough_walls_stay_within_a_flat_skin),
        cmocka_unit_test(loose_parts_are_pieces_and_leave_some_for_the_body),
        cmocka_unit_test(more_pieces_than_floats_can_hold_are_refused),
        cmocka_unit_test(a_hull_takes_the_corners_first),
        cmocka_unit_test(shattering_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
