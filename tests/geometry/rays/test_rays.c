#include "base/random.h"
#include "geometry/rays/winding_number.h"
#include "support/check.h"
#include "support/shapes.h"

static vec3s random_point(quarry_random *random, float reach) {
    vec3s point;
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] = quarry_random_between(random, -reach, reach);
    return point;
}

static quarry_rays *rays_of(const quarry_mesh *mesh, int threads) {
    quarry_job job = quarry_default_job();
    job.threads = threads;
    quarry_rays *rays = quarry_rays_create(mesh, &job);
    assert_ok(rays, &job);
    return rays;
}

static vec3s at_weights(const quarry_mesh *mesh, uint32_t triangle, float u, float v) {
    vec3s point = glms_vec3_scale(quarry_mesh_corner(mesh, triangle, 0), 1.0f - u - v);
    point = quarry_along(point, quarry_mesh_corner(mesh, triangle, 1), u);
    return quarry_along(point, quarry_mesh_corner(mesh, triangle, 2), v);
}

TEST(a_ray_meets_a_sphere_where_algebra_says_for_any_thread_count) {
    quarry_mesh mesh = shape_sphere(1.0f, 50);
    quarry_rays *rays = rays_of(&mesh, 1), *threaded = rays_of(&mesh, 3);
    quarry_random random = quarry_random_start(1, 0);
    for (int i = 0; i < 5000; i++) {
        vec3s origin = random_point(&random, 1.5f);
        vec3s way = glms_vec3_normalize(random_point(&random, 1.0f));
        float ahead = -glms_vec3_dot(origin, way), outside = glms_vec3_norm2(origin) - 1.0f;
        float chord = ahead * ahead - outside;
        if (fabsf(chord) < 0.02f || fabsf(outside) < 0.01f)
            continue;
        bool meets = chord > 0.0f && (outside < 0.0f || ahead > 0.0f);
        quarry_hit hit = quarry_rays_hit(rays, origin, way, INFINITY);
        assert_int_equal(hit.triangle != QUARRY_NO_INDEX, meets);
        assert_int_equal(quarry_rays_blocked(rays, origin, way, INFINITY), meets);
        assert_int_equal(quarry_rays_hit(threaded, origin, way, INFINITY).triangle, hit.triangle);
        if (!meets)
            continue;
        assert_near(hit.distance, ahead - copysignf(sqrtf(chord), outside), 0.005);
        assert_int_equal(hit.back, outside < 0.0f);
        vec3s point = at_weights(&mesh, hit.triangle, hit.u, hit.v);
        assert_near(glms_vec3_distance(point, quarry_along(origin, way, hit.distance)), 0.0, 1e-5);
        assert_false(quarry_rays_blocked(rays, origin, way, 0.99f * hit.distance));
    }
    quarry_rays_free(rays);
    quarry_rays_free(threaded);
    quarry_mesh_release(&mesh);
}

TEST(no_ray_slips_through_a_vertex_or_an_edge) {
    quarry_mesh meshes[] = {shape_sphere(1.0f, 20), shape_box(quarry_vec3(2.0f, 2.0f, 2.0f), 14)};
    quarry_random random = quarry_random_start(2, 0);
    for (quarry_mesh *mesh = meshes; mesh < meshes + 2; mesh++) {
        quarry_rays *rays = rays_of(mesh, 1);
        for (uint32_t i = 0; i < 8 * mesh->triangle_count; i++) {
            vec3s origin = random_point(&random, i & 1 ? 0.5f : 0.0f);
            vec3s way = glms_vec3_sub(at_weights(mesh, i / 8, (i & 6) / 8.0f, 0.0f), origin);
            assert_true(quarry_rays_blocked(rays, origin, way, INFINITY));
            assert_near(quarry_rays_hit(rays, origin, way, INFINITY).distance, 1.0, 1e-5);
        }
        quarry_rays_free(rays);
        quarry_mesh_release(mesh);
    }
}

TEST(nearest_points_and_winding_numbers_agree_with_a_box_at_any_scale) {
    for (int power = -20; power <= 20; power += 20) {
        float half = ldexpf(1.0f, power);
        quarry_mesh mesh = shape_box(glms_vec3_fill(2.0f * half), 9);
        quarry_job job = quarry_default_job();
        quarry_rays *rays = rays_of(&mesh, 1);
        quarry_winding *winding = quarry_winding_create(rays, &job);
        quarry_random random = quarry_random_start(3, 0);
        for (int i = 0; i < 2000; i++) {
            vec3s point = random_point(&random, 1.6f * half);
            vec3s beyond = glms_vec3_subs(glms_vec3_abs(point), half);
            bool inside = glms_vec3_max(beyond) < 0.0f;
            float distance = inside ? -glms_vec3_max(beyond)
                                    : glms_vec3_norm(glms_vec3_maxv(beyond, glms_vec3_zero()));
            quarry_nearest nearest = quarry_rays_nearest(rays, point, INFINITY);
            assert_near(nearest.distance, distance, 1e-5 * half);
            assert_near(glms_vec3_distance(nearest.point, point), distance, 1e-5 * half);
            vec3s weighted = at_weights(&mesh, nearest.triangle, nearest.u, nearest.v);
            assert_near(glms_vec3_distance(nearest.point, weighted), 0.0, 1e-5 * half);
            assert_true(isinf(quarry_rays_nearest(rays, point, 0.9f * distance).distance));
            assert_near(quarry_winding_number(winding, point), inside, 0.03);
        }
        quarry_winding_free(winding);
        quarry_rays_free(rays);
        quarry_mesh_release(&mesh);
    }
}

static bool count_triangle(void *user, uint32_t triangle, const vec3s corners[3]) {
    (void)triangle, (void)corners;
    ++*(size_t *)user;
    return true;
}

TEST(heaps_of_equal_triangles_and_bad_numbers_do_no_harm) {
    for (size_t count = 0; count < 30000; count = 30 * count + 1) {
        quarry_job job = quarry_default_job();
        quarry_mesh mesh;
        assert_ok(quarry_mesh_create(&mesh, 4, count + 1, &job), &job);
        mesh.positions[1].x = mesh.positions[2].y = 1.0f;
        mesh.positions[3].z = NAN;
        for (size_t i = 0; i < 3 * count + 3; i++)
            mesh.indices[i] = i % 3 + (i >= 3 * count);
        quarry_rays *rays = rays_of(&mesh, 2);
        vec3s above = {{0.2f, 0.2f, 1.0f}}, down = {{0.0f, 0.0f, -1.0f}}, bad = mesh.positions[3];
        assert_int_equal(quarry_rays_hit(rays, above, down, 2.0f).triangle,
                         count ? 0 : QUARRY_NO_INDEX);
        assert_false(quarry_rays_blocked(rays, bad, down, INFINITY));
        assert_false(quarry_rays_blocked(rays, above, glms_vec3_zero(), INFINITY));
        assert_int_equal(quarry_rays_nearest(rays, bad, INFINITY).triangle, QUARRY_NO_INDEX);
        size_t visits = 0;
        quarry_rays_in_box(rays, (quarry_box){down, above}, count_triangle, &visits);
        quarry_rays_in_box(rays, (quarry_box){above, above}, count_triangle, &visits);
        assert_int_equal(visits, count);
        quarry_rays_free(rays);
        quarry_mesh_release(&mesh);
    }
}

static bool build(void *mesh, quarry_job *job) {
    quarry_rays *rays = quarry_rays_create(mesh, job);
    quarry_winding *winding = rays ? quarry_winding_create(rays, job) : NULL;
    bool ok = winding;
    quarry_winding_free(winding);
    quarry_rays_free(rays);
    return ok;
}

TEST(building_survives_failed_allocations) {
    quarry_mesh mesh = shape_sphere(1.0f, 5);
    assert_survives_no_memory(build, &mesh);
    quarry_mesh_release(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_meets_a_sphere_where_algebra_says_for_any_thread_count),
        cmocka_unit_test(no_ray_slips_through_a_vertex_or_an_edge),
        cmocka_unit_test(nearest_points_and_winding_numbers_agree_with_a_box_at_any_scale),
        cmocka_unit_test(heaps_of_equal_triangles_and_bad_numbers_do_no_harm),
        cmocka_unit_test(building_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
