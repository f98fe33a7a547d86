#include "geometry/fair/fair.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/normals.h"
#include "support/check.h"
#include "support/shapes.h"

#include <string.h>

static const quarry_fair_region TOP = {{{0.0f, 1.0f, 0.0f}}, 0.35f};

static quarry_mesh dented_sphere(int steps) {
    quarry_mesh mesh = shape_sphere(1.0f, steps);
    for (size_t vertex = 0; vertex < mesh.vertex_count; vertex++) {
        float distance = glms_vec3_distance(mesh.positions[vertex], TOP.centre);
        mesh.positions[vertex].y -= 0.5f * fmaxf(0.25f - distance, 0.0f);
    }
    return mesh;
}

/* NaN if any position is. */
static double distance_from_sphere(const quarry_mesh *mesh) {
    double worst = 0.0;
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        double distance = fabsf(glms_vec3_norm(mesh->positions[vertex]) - 1.0f);
        worst = distance > worst || isnan(distance) ? distance : worst;
    }
    return worst;
}

static void keep_warning(void *user, bool warning, const char *sentence) {
    if (warning)
        strncpy(user, sentence, 255);
}

static quarry_fair_report fair(quarry_mesh *mesh, quarry_fair_region region, char warning[256]) {
    quarry_job job = quarry_default_job();
    job.user = warning;
    job.note = warning ? keep_warning : NULL;
    quarry_fair_report report;
    assert_ok(quarry_fair(mesh, &region, 1, &report, &job), &job);
    return report;
}

TEST(a_dent_vanishes_without_a_crease_and_pinned_vertices_stay) {
    quarry_job job = quarry_default_job();
    quarry_mesh before = dented_sphere(40);
    quarry_mesh mesh = dented_sphere(40);
    assert_ok(quarry_mesh_smooth_normals(&mesh, &job), &job);
    quarry_fair_report report = fair(&mesh, TOP, NULL);

    assert_between(distance_from_sphere(&mesh), 0.0, 0.004);
    assert_near(report.farthest_move, 0.125, 0.01);
    size_t inside = 0;
    for (size_t vertex = 0; vertex < mesh.vertex_count; vertex++) {
        if (glms_vec3_distance(before.positions[vertex], TOP.centre) <= TOP.radius)
            inside++;
        else
            assert_memory_equal(&mesh.positions[vertex], &before.positions[vertex], sizeof(vec3s));
        assert_between(glms_vec3_distance(mesh.normals[vertex], mesh.positions[vertex]), 0.0, 0.04);
    }
    assert_int_equal(report.moved_vertices, inside);
    quarry_mesh_release(&mesh);
    quarry_mesh_release(&before);
}

TEST(seams_stay_shut) {
    quarry_mesh mesh = dented_sphere(20);
    shape_unweld(&mesh);
    fair(&mesh, TOP, NULL);
    assert_solid(&mesh);
    assert_between(distance_from_sphere(&mesh), 0.0, 0.006);
    quarry_mesh_release(&mesh);
}

TEST(slivers_and_coincident_vertices_give_no_nan) {
    quarry_mesh mesh = dented_sphere(30);
    for (size_t triangle = 0; triangle < mesh.triangle_count; triangle += 23) {
        const uint32_t *corners = mesh.indices + 3 * triangle;
        vec3s *moved = &mesh.positions[corners[0]];
        vec3s next = mesh.positions[corners[1]];
        if (glms_vec3_distance(*moved, TOP.centre) > 0.27f)
            continue;
        const vec3s ruins[] = {next, glms_vec3_lerp(next, *moved, 1e-5f),
                               glms_vec3_center(next, mesh.positions[corners[2]])};
        *moved = ruins[triangle % QUARRY_COUNT(ruins)];
    }
    fair(&mesh, TOP, NULL);
    assert_between(distance_from_sphere(&mesh), 0.0, 0.01);
    quarry_mesh_release(&mesh);
}

TEST(a_loose_piece_is_left_alone_with_a_warning) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = dented_sphere(20);
    size_t sphere_vertices = mesh.vertex_count;
    quarry_mesh island = shape_sphere(0.05f, 3);
    shape_move(&island, quarry_vec3(0.0f, 1.2f, 0.0f));
    assert_ok(quarry_mesh_append(&mesh, &island, &job) && quarry_mesh_grow(&mesh, 1, 0, &job),
              &job);
    mesh.positions[mesh.vertex_count - 1] = TOP.centre; /* which no triangle uses */

    char warning[256] = "";
    assert_int_equal(fair(&mesh, TOP, warning).loose_pieces, 1);
    assert_non_null(strstr(warning, "1 piece that"));
    assert_memory_equal(mesh.positions + sphere_vertices, island.positions,
                        island.vertex_count * sizeof(vec3s));
    mesh.vertex_count = sphere_vertices;
    assert_between(distance_from_sphere(&mesh), 0.0, 0.006);
    quarry_mesh_release(&mesh);
    quarry_mesh_release(&island);
}

TEST(an_open_border_stays_and_a_missed_region_warns) {
    quarry_mesh mesh = shape_sheet(2.0f, 10);
    mesh.positions[mesh.vertex_count / 2].y = 0.3f;
    fair(&mesh, (quarry_fair_region){{{0.0f, 0.0f, 0.0f}}, 5.0f}, NULL);
    assert_near(shape_measures(&mesh).area, 4.0, 1e-4);

    char warning[256] = "";
    assert_int_equal(fair(&mesh, TOP, warning).moved_vertices, 0);
    assert_non_null(strstr(warning, "nearest vertex is 1"));
    quarry_mesh_release(&mesh);
}

TEST(a_region_is_four_numbers) {
    quarry_job job = quarry_default_job();
    quarry_fair_region region;
    assert_ok(quarry_fair_region_parse(&region, "1,-2,3e1,0.5", &job), &job);
    assert_true(region.centre.y == -2.0f && region.centre.z == 30.0f && region.radius == 0.5f);
    const char *wrong[] = {"", "1,2,3", "1,2,3,0", "1,2,3,4,5", "1,2,nan,4", "neck,1"};
    for (size_t i = 0; i < QUARRY_COUNT(wrong); i++)
        assert_fails(quarry_fair_region_parse(&region, wrong[i], &job), &job, QUARRY_BAD_OPTION,
                     "X,Y,Z,RADIUS");
}

TEST(the_thread_count_changes_nothing) {
    quarry_mesh meshes[2];
    quarry_fair_region half = {TOP.centre, 1.4f};
    for (int i = 0; i < 2; i++) {
        quarry_job job = quarry_default_job();
        job.threads = 1 + 2 * i;
        meshes[i] = dented_sphere(30);
        assert_ok(quarry_fair(&meshes[i], &half, 1, NULL, &job), &job);
    }
    assert_memory_equal(meshes[0].positions, meshes[1].positions,
                        meshes[0].vertex_count * sizeof(vec3s));
    quarry_mesh_release(&meshes[0]);
    quarry_mesh_release(&meshes[1]);
}

static bool fair_top(void *context, quarry_job *job) {
    bool ok = quarry_fair(context, &TOP, 1, NULL, job);
    assert_int_equal(distance_from_sphere(context) < 0.05, ok);
    return ok;
}

TEST(running_out_of_memory_leaves_the_mesh_as_it_was) {
    quarry_mesh mesh = dented_sphere(10);
    assert_survives_no_memory(fair_top, &mesh);
    quarry_mesh_release(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dent_vanishes_without_a_crease_and_pinned_vertices_stay),
        cmocka_unit_test(seams_stay_shut),
        cmocka_unit_test(slivers_and_coincident_vertices_give_no_nan),
        cmocka_unit_test(a_loose_piece_is_left_alone_with_a_warning),
        cmocka_unit_test(an_open_border_stays_and_a_missed_region_warns),
        cmocka_unit_test(a_region_is_four_numbers),
        cmocka_unit_test(the_thread_count_changes_nothing),
        cmocka_unit_test(running_out_of_memory_leaves_the_mesh_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
