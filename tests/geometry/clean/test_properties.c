/* What holds for any input, tried on seeded ones. */
#include "base/random.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/normals.h"
#include "geometry/outside/min_cut.h"
#include "support/check.h"
#include "support/shells.h"

/* A lumpy, leaky shell that has lost some triangles, with a floater beside it. */
static quarry_mesh damaged_shell(uint32_t seed, int steps) {
    quarry_random random = quarry_random_start(seed, 0);
    quarry_mesh mesh = shape_leaky_ball(steps, 2 + (int)quarry_random_below(&random, 5), 0.13f);
    for (int tear = 0; tear < 6; tear++) {
        size_t triangle = quarry_random_below(&random, (uint32_t)mesh.triangle_count);
        shape_puncture(&mesh, quarry_mesh_centroid(&mesh, triangle), 0.001f);
    }
    float wave = quarry_random_between(&random, 2.0f, 5.0f);
    for (vec3s *point = mesh.positions; point < mesh.positions + mesh.vertex_count; point++)
        *point = glms_vec3_scale(*point, 1.0f + 0.15f * sinf(wave * point->x + point->y));
    quarry_mesh floater = shape_sphere(0.05f, 1);
    shape_move(&floater, quarry_vec3(1.0f, 1.0f, 1.0f));
    shape_add(&mesh, floater);
    return mesh;
}

TEST(cleaning_twice_changes_nothing_more) {
    for (uint32_t seed = 0; seed < 4; seed++) {
        quarry_job job = quarry_default_job();
        quarry_mesh once = damaged_shell(seed, 10);
        quarry_mesh twice;
        clean_solid(&once, NULL);
        assert_ok(quarry_mesh_copy(&twice, &once, &job), &job);
        clean_solid(&twice, NULL);
        assert_same_mesh(&twice, &once);
        quarry_mesh_release(&once);
        quarry_mesh_release(&twice);
    }
}

TEST(moving_or_scaling_the_input_only_moves_or_scales_the_result) {
    const float scales[] = {1e-12f, 0.001f, 37.0f, 1e15f};
    quarry_mesh plain = damaged_shell(7, 10);
    clean_solid(&plain, NULL);
    for (size_t i = 0; i < QUARRY_COUNT(scales); i++) {
        vec3s offset = glms_vec3_scale(quarry_vec3(30.0f, -7.0f, 0.3f), scales[i]);
        quarry_mesh moved = damaged_shell(7, 10);
        quarry_mesh_transform(&moved, glms_scale_uni(glms_translate_make(offset), scales[i]));
        clean_solid(&moved, NULL);
        assert_int_equal(moved.triangle_count, plain.triangle_count);
        assert_int_equal(moved.vertex_count, plain.vertex_count);
        for (size_t v = 0; v < plain.vertex_count; v++) {
            vec3s back = glms_vec3_divs(glms_vec3_sub(moved.positions[v], offset), scales[i]);
            assert_near(glms_vec3_distance(back, plain.positions[v]), 0.0, 1e-3);
        }
        quarry_mesh_release(&moved);
    }
    quarry_mesh_release(&plain);
}

TEST(any_thread_count_gives_the_same_bytes) {
    quarry_clean_def def = clean_defaults();
    quarry_mesh results[2];
    for (int i = 0; i < 2; i++) {
        quarry_job job = quarry_default_job();
        job.threads = 1 + 2 * i;
        results[i] = damaged_shell(3, 16);
        assert_ok(quarry_clean_mesh(&results[i], &def, NULL, &job), &job);
    }
    assert_same_mesh(&results[0], &results[1]);
    quarry_mesh_release(&results[0]);
    quarry_mesh_release(&results[1]);
}

/* Few places on a coarse lattice make every kind of coincidence common. */
static quarry_mesh soup(uint32_t seed) {
    const float oddities[] = {NAN, INFINITY, 3e38f, -3e38f, 1e-42f, 1e7f};
    quarry_job job = quarry_default_job();
    quarry_random random = quarry_random_start(seed, 1);
    uint32_t vertex_count = 4 + quarry_random_below(&random, 24);
    uint32_t lattice = seed % 3 == 0 ? 1000 : 3;
    quarry_mesh mesh;
    assert_ok(quarry_mesh_create(&mesh, vertex_count, 1 + quarry_random_below(&random, 24), &job),
              &job);
    for (size_t i = 0; i < 3 * mesh.vertex_count; i++)
        mesh.positions[i / 3].raw[i % 3] = (float)quarry_random_below(&random, lattice);
    for (size_t i = 0; i < 3 * mesh.triangle_count; i++)
        mesh.indices[i] = quarry_random_below(&random, vertex_count);
    if (seed % 4 == 0)
        mesh.positions[0].x = oddities[seed / 4 % QUARRY_COUNT(oddities)];
    return mesh;
}

TEST(any_triangles_give_a_closed_manifold_or_a_refusal) {
    enum {
        SOUPS = 24
    };
    quarry_clean_def def = clean_defaults();
    def.depth = 4;
    int solids = 0;
    for (uint32_t seed = 0; seed < SOUPS; seed++) {
        quarry_job job = quarry_default_job();
        job.threads = 1;
        quarry_mesh mesh = soup(seed);
        quarry_clean_report report;
        if (quarry_clean_mesh(&mesh, &def, &report, &job)) {
            quarry_measures measures = shape_measures(&mesh);
            assert_true(quarry_is_closed(&measures));
            assert_int_equal(measures.flipped_edges + measures.collapsed_triangles, 0);
            assert_true(report.passed != (report.fault[0] != '\0'));
            solids++;
        } else {
            assert_int_equal(job.status, QUARRY_BAD_MESH);
        }
        quarry_mesh_release(&mesh);
    }
    assert_true(solids > SOUPS / 2);
}

static double worth_of(const quarry_graph *graph, const float *gains, uint32_t kept) {
    double worth = 0.0;
    for (size_t node = 0; node < graph->node_count; node++)
        worth += kept >> node & 1 ? gains[node] : 0.0;
    for (size_t link = 0; link < graph->link_count; link++)
        worth -= (kept >> graph->ends[2 * link] ^ kept >> graph->ends[2 * link + 1]) & 1
                     ? graph->costs[link]
                     : 0.0;
    return worth;
}

TEST(no_choice_beats_the_minimum_cut) {
    enum {
        NODES = 10,
        LINKS = 18
    };
    for (uint32_t seed = 0; seed < 50; seed++) {
        quarry_job job = quarry_default_job();
        quarry_random random = quarry_random_start(seed, 2);
        uint32_t ends[2 * LINKS];
        float costs[LINKS];
        float gains[NODES];
        for (int i = 0; i < 2 * LINKS; i++) {
            ends[i] = quarry_random_below(&random, NODES);
            costs[i % LINKS] = quarry_random_between(&random, 0.0f, 0.5f);
            gains[i % NODES] = quarry_random_between(&random, -1.0f, 1.0f);
        }
        quarry_graph graph = {NODES, LINKS, ends, costs};
        bool keep[NODES];
        assert_ok(quarry_min_cut(keep, &graph, gains, 1.0f, &job), &job);
        uint32_t kept = 0;
        for (int node = 0; node < NODES; node++)
            kept |= (uint32_t)keep[node] << node;
        for (uint32_t other = 0; other < 1U << NODES; other++)
            assert_true(worth_of(&graph, gains, other) <= worth_of(&graph, gains, kept) + 1e-9);
    }
}

static bool clean_a_copy(void *original, quarry_job *job) {
    quarry_clean_def def = clean_defaults();
    def.print = 50.0f;
    job->threads = 1;
    quarry_mesh mesh;
    bool ok = quarry_mesh_copy(&mesh, original, job) && quarry_clean_mesh(&mesh, &def, NULL, job);
    quarry_mesh_release(&mesh);
    return ok;
}

TEST(running_out_of_memory_leaks_nothing) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = shape_sphere(1.0f, 3);
    shape_puncture(&mesh, quarry_vec3(1.0f, 0.0f, 0.0f), 0.7f);
    shape_add(&mesh, shape_sphere(0.1f, 1));
    quarry_mesh leaf = shape_sheet(0.5f, 1);
    shape_move(&leaf, quarry_vec3(0.0f, 1.5f, 0.0f));
    shape_add(&mesh, leaf);
    quarry_flip_triangle(mesh.indices, 0);
    mesh.colors = quarry_alloc(mesh.vertex_count, sizeof *mesh.colors, &job);
    assert_ok(quarry_mesh_smooth_normals(&mesh, &job), &job);
    assert_survives_no_memory(clean_a_copy, &mesh);
    quarry_mesh_release(&mesh);
}

static bool cancel_in_time(void *calls_left, const char *stage, float done) {
    (void)stage;
    assert_between(done, 0.0, 1.0);
    return (*(int *)calls_left)-- > 0;
}

TEST(cancelling_at_any_stage_leaks_nothing) {
    quarry_clean_def def = clean_defaults();
    long live = quarry_live_allocations();
    for (int allowed = 0; allowed < 6; allowed++) {
        int calls_left = allowed;
        quarry_job job = quarry_default_job();
        job.user = &calls_left;
        job.progress = cancel_in_time;
        quarry_mesh mesh = shape_sphere(1.0f, 3);
        shape_puncture(&mesh, quarry_vec3(1.0f, 0.0f, 0.0f), 0.5f);
        assert_fails(quarry_clean_mesh(&mesh, &def, NULL, &job), &job, QUARRY_CANCELLED, "cancel");
        quarry_mesh_release(&mesh);
        assert_int_equal(quarry_live_allocations(), live);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cleaning_twice_changes_nothing_more),
        cmocka_unit_test(moving_or_scaling_the_input_only_moves_or_scales_the_result),
        cmocka_unit_test(any_thread_count_gives_the_same_bytes),
        cmocka_unit_test(any_triangles_give_a_closed_manifold_or_a_refusal),
        cmocka_unit_test(no_choice_beats_the_minimum_cut),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(cancelling_at_any_stage_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
