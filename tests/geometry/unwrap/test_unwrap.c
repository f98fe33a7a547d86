#include "base/random.h"
#include "geometry/mesh/edit.h"
#include "geometry/unwrap/bake.h"
#include "geometry/unwrap/unwrap.h"
#include "image/sample.h"
#include "support/charts.h"
#include "support/check.h"
#include "support/shapes.h"

static quarry_unwrapped unwrap_soundly(quarry_mesh *mesh, const float *importance) {
    quarry_job job = {0};
    quarry_unwrap_def def = quarry_default_unwrap_def(256);
    def.importance = importance;
    quarry_unwrapped result;
    quarry_measures before = shape_measures(mesh);
    assert_ok(quarry_unwrap(mesh, &def, &result, &job), &job);
    quarry_measures after = shape_measures(mesh);
    assert_true(after.area == before.area && after.open_edges == before.open_edges);
    chart_measures measures = measure_charts(mesh, 512);
    assert_int_equal(measures.overlaps + measures.mirrored + measures.outside, 0);
    return result;
}

static void roughen(quarry_mesh *mesh, float amount, uint32_t seed) {
    quarry_random random = quarry_random_start(seed, 0);
    for (size_t i = 0; i < 3 * mesh->vertex_count; i++)
        mesh->positions[i / 3].raw[i % 3] += quarry_random_between(&random, -amount, amount);
}

/* A ramp that winds twice round its axis: flat enough for one chart, which would overlap itself. */
static quarry_mesh spiral(void) {
    quarry_mesh mesh = shape_sheet(1.0f, 24);
    for (vec3s *at = mesh.positions; at < mesh.positions + mesh.vertex_count; at++) {
        float angle = 12.0f * at->x, radius = 1.0f + at->z;
        *at = quarry_vec3(radius * cosf(angle), 0.3f * at->x, radius * sinf(angle));
    }
    return mesh;
}

TEST(charts_are_few_even_and_fill_the_map) {
    quarry_mesh meshes[] = {shape_sphere(1e-3f, 16), shape_torus(300, 100, 20),
                            shape_box(quarry_vec3(1, 2, 3), 1), spiral()};
    shape_unweld(&meshes[1]);
    for (size_t i = 0; i < QUARRY_COUNT(meshes); i++) {
        quarry_unwrapped result = unwrap_soundly(&meshes[i], NULL);
        assert_between(result.chart_count, 2, 24);
        assert_between(result.coverage, 0.45, 1.0);
        assert_between(measure_charts(&meshes[i], 8).mean_stretch, 1.0, 1.1);
        quarry_mesh_release(&meshes[i]);
    }
}

TEST(crumpled_torn_and_degenerate_meshes_never_overlap) {
    for (uint32_t seed = 0; seed < 8; seed++) {
        quarry_mesh mesh = seed % 2 ? shape_sphere(1.0f, 8) : shape_torus(1.0f, 0.4f, 10);
        roughen(&mesh, 0.04f * (float)seed, seed);
        shape_puncture(&mesh, mesh.positions[seed], 0.4f);
        quarry_flip_triangle(mesh.indices, 40);
        mesh.positions[mesh.indices[90]] = mesh.positions[mesh.indices[91]];
        mesh.indices[200] = mesh.indices[3];
        unwrap_soundly(&mesh, NULL);
        quarry_mesh_release(&mesh);
    }
}

TEST(importance_sets_the_density) {
    quarry_mesh mesh = shape_sphere(1.0f, 12);
    float importance[8 * 12 * 12];
    for (size_t i = 0; i < mesh.triangle_count; i++)
        importance[i] = quarry_mesh_centroid(&mesh, i).y > 0.0f ? 3.0f : 1.0f;
    unwrap_soundly(&mesh, importance);
    double areas[2] = {0};
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        const uint32_t *at = mesh.indices + 3 * i;
        areas[importance[i] > 1.0f] +=
            glms_vec2_cross(glms_vec2_sub(mesh.uvs[at[1]], mesh.uvs[at[0]]),
                            glms_vec2_sub(mesh.uvs[at[2]], mesh.uvs[at[0]]));
    }
    assert_between(areas[1] / areas[0], 7.0, 10.0);
    quarry_mesh_release(&mesh);
}

TEST(a_crowded_map_grows_or_is_refused) {
    quarry_mesh mesh = shape_sphere(1.0f, 8);
    shape_unweld(&mesh);
    roughen(&mesh, 0.01f, 1);
    quarry_job job = {0};
    quarry_unwrap_def def = quarry_default_unwrap_def(64);
    assert_fails(quarry_unwrap(&mesh, &def, NULL, &job), &job, QUARRY_TOO_LARGE, "larger map");
    assert_null(mesh.uvs);
    def.largest_size = 2048;
    quarry_unwrapped result;
    assert_ok(quarry_unwrap(&mesh, &def, &result, &job), &job);
    assert_between(result.size, 128, 1024);
    assert_between(result.coverage, 0.3, 1.0);
    quarry_mesh_release(&mesh);
}

TEST(threads_do_not_change_the_result) {
    quarry_mesh meshes[2];
    quarry_unwrap_def def = quarry_default_unwrap_def(256);
    for (int i = 0; i < 2; i++) {
        meshes[i] = shape_torus(1.0f, 0.4f, 16);
        roughen(&meshes[i], 0.05f, 3);
        quarry_job job = {.threads = 1 + 2 * i};
        assert_ok(quarry_unwrap(&meshes[i], &def, NULL, &job), &job);
    }
    assert_int_equal(meshes[0].vertex_count, meshes[1].vertex_count);
    assert_memory_equal(meshes[0].uvs, meshes[1].uvs, meshes[0].vertex_count * sizeof(vec2s));
    quarry_mesh_release(&meshes[0]);
    quarry_mesh_release(&meshes[1]);
}

static void paint_position(void *user, const quarry_texel *texel) {
    vec3s color = glms_vec3_adds(glms_vec3_scale(texel->position, 0.5f), 0.5f);
    ((quarry_image *)user)->pixels[texel->index] = quarry_to_rgba(glms_vec4(color, 1.0f));
}

/* Read at each vertex and a texel aside, as the next mipmap would: seams are where it could fail.
 */
TEST(a_baked_map_reads_back_at_the_seams) {
    quarry_mesh mesh = shape_sphere(1.0f, 10);
    unwrap_soundly(&mesh, NULL);
    quarry_job job = {0};
    quarry_baker baker;
    quarry_image map;
    assert_ok(quarry_baker_create(&baker, &mesh, 256, &job) &&
                  quarry_image_create(&map, 256, 256, &job) &&
                  quarry_bake(&baker, paint_position, &map, &job),
              &job);
    quarry_baker_pad(&baker, &map);
    for (size_t i = 0; i < 4 * mesh.vertex_count; i++) {
        vec2s aside = quarry_vec2((i & 1 ? 0.7f : -0.7f) / 256, (i & 2 ? 0.7f : -0.7f) / 256);
        vec4s color = quarry_image_sample(&map, glms_vec2_add(mesh.uvs[i / 4], aside));
        vec3s position = glms_vec3_subs(glms_vec3_scale(glms_vec3(color), 2.0f), 1.0f);
        assert_between(glms_vec3_distance(position, mesh.positions[i / 4]), 0.0, 0.045);
    }
    quarry_image_free(&map);
    quarry_baker_release(&baker);
    quarry_mesh_release(&mesh);
}

static bool attempt(void *context, quarry_job *job) {
    quarry_mesh mesh = {0};
    quarry_baker baker = {0};
    quarry_unwrap_def def = quarry_default_unwrap_def(32);
    bool ok = quarry_mesh_copy(&mesh, context, job) && quarry_unwrap(&mesh, &def, NULL, job) &&
              quarry_baker_create(&baker, &mesh, 32, job);
    quarry_baker_release(&baker);
    quarry_mesh_release(&mesh);
    return ok;
}

TEST(survives_failed_allocations) {
    quarry_mesh mesh = shape_sphere(1.0f, 2);
    assert_survives_no_memory(attempt, &mesh);
    quarry_mesh_release(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(charts_are_few_even_and_fill_the_map),
        cmocka_unit_test(crumpled_torn_and_degenerate_meshes_never_overlap),
        cmocka_unit_test(importance_sets_the_density),
        cmocka_unit_test(a_crowded_map_grows_or_is_refused),
        cmocka_unit_test(threads_do_not_change_the_result),
        cmocka_unit_test(a_baked_map_reads_back_at_the_seams),
        cmocka_unit_test(survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
