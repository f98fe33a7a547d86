#include "support/check.h"
#include "support/shapes.h"

#include "rock/sculpt/icosphere.h"
#include "rock/sculpt/sampler.h"

#include <string.h>

enum {
    PRESETS = QUARRY_PRESET_SANDSTONE + 1
};

static quarry_rock_def def_of(quarry_preset preset, uint32_t seed) {
    quarry_rock_def def = quarry_default_rock_def();
    def.preset = preset;
    def.seed = seed;
    return def;
}

static quarry_mesh sculpted(const quarry_rock_shape *shape, int level, int threads) {
    quarry_job job = quarry_default_job();
    job.threads = threads;
    quarry_mesh mesh;
    assert_ok(quarry_sculpt_rock(&mesh, shape, level, &job), &job);
    return mesh;
}

/* FNV-1a. */
static uint32_t hash_bytes(uint32_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 16777619U;
    return hash;
}

static uint32_t hash_of_rock(const quarry_rock_def *def, int threads) {
    quarry_rock_shape shape = quarry_plan_rock(def);
    quarry_mesh mesh = sculpted(&shape, def->detail, threads);
    uint32_t hash = hash_bytes(2166136261U, mesh.positions, mesh.vertex_count * sizeof(vec3s));
    hash = hash_bytes(hash, mesh.normals, mesh.vertex_count * sizeof(vec3s));
    hash = hash_bytes(hash, mesh.cavity, mesh.vertex_count * sizeof(float));
    hash = hash_bytes(hash, mesh.indices, 3 * mesh.triangle_count * sizeof(uint32_t));
    quarry_mesh_release(&mesh);
    return hash;
}

static bool rings_hold(int level, uint32_t vertex, uint32_t first, uint32_t second) {
    uint32_t ring[6];
    int count = quarry_icosphere_neighbours(ring, level, vertex);
    for (int k = 0; k < count; k++) {
        if (ring[k] == first)
            return ring[(k + 1) % count] == second;
    }
    return false;
}

TEST(every_level_is_a_welded_sphere_whose_rings_match_its_triangles) {
    quarry_rock_def def = quarry_default_rock_def();
    quarry_rock_shape shape = quarry_plan_rock(&def);
    for (int level = 1; level <= 5; level++) {
        quarry_mesh mesh = sculpted(&shape, level, 2);
        assert_solid(&mesh);
        quarry_measures measures = shape_measures(&mesh);
        assert_int_equal(measures.triangles, 20 << (2 * level));
        assert_int_equal(measures.welded_vertices, mesh.vertex_count);
        assert_int_equal(quarry_genus(&measures), 0);
        for (size_t i = 0; i < 3 * mesh.triangle_count; i++) {
            const uint32_t *corners = &mesh.indices[i - i % 3];
            assert_true(
                rings_hold(level, mesh.indices[i], corners[(i + 1) % 3], corners[(i + 2) % 3]));
        }
        quarry_mesh_release(&mesh);
    }
}

/* All rocks of a level share their triangles, so these are what can go wrong with one. At
 * extreme roughness a cleft may be so narrow that smooth normals oppose one of its walls. */
static size_t count_bad_triangles(const quarry_mesh *mesh, const quarry_rock_shape *shape,
                                  bool is_extreme) {
    float least_area = 0.02f * shape->radius * shape->radius / mesh->triangle_count;
    size_t bad = 0;
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        vec3s area = quarry_mesh_area_normal(mesh, t);
        vec3s outward = glms_vec3_sub(quarry_mesh_corner(mesh, t, 0), shape->centre);
        vec3s smooth = glms_vec3_zero();
        for (int k = 0; k < 3; k++)
            smooth = glms_vec3_add(smooth, mesh->normals[mesh->indices[3 * t + k]]);
        bad += !(glms_vec3_dot(area, outward) > 0.0f &&
                 (is_extreme || glms_vec3_dot(area, smooth) > 0.0f) &&
                 glms_vec3_norm(area) > least_area);
    }
    return bad;
}

TEST(a_thousand_seeds_have_no_flipped_or_empty_triangle) {
    for (uint32_t seed = 0; seed < 1000; seed++) {
        quarry_rock_def def = def_of(seed % PRESETS, seed);
        def.any_side = seed % 7 == 0;
        def.roughness = seed % 11 == 0 ? 2.0f : 1.0f;
        def.cuts = seed % 13 == 0 ? (int)(seed % (QUARRY_MOST_CUTS + 1)) : -1;
        quarry_rock_shape shape = quarry_plan_rock(&def);
        quarry_mesh mesh = sculpted(&shape, seed % 33 == 0 ? 5 : 3, 1);
        size_t bad = count_bad_triangles(&mesh, &shape, def.roughness > 1.0f);
        quarry_mesh_release(&mesh);
        if (bad > 0)
            fail_msg("seed %u has %zu bad triangles", seed, bad);
    }
}

/* A unit sphere with a round swelling, or dent, at the north pole: its last vertex but one. */
static quarry_mesh sphere_with_cavity(int level, float swelling) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh;
    size_t count = quarry_icosphere_vertices(level);
    assert_ok(quarry_mesh_create(&mesh, count, 0, &job), &job);
    quarry_icosphere_directions(mesh.positions, level, 0, count);
    for (size_t i = 0; i < count; i++) {
        vec3s direction = glms_vec3_normalize(mesh.positions[i]);
        float reach = 1.0f + swelling * expf(20.0f * (direction.y - 1.0f));
        mesh.positions[i] = glms_vec3_scale(direction, reach);
    }
    assert_ok(quarry_measure_cavity(&mesh, level, 1.0f, &job), &job);
    return mesh;
}

TEST(cavity_is_positive_in_a_dent_negative_on_a_bump_and_alike_at_every_level) {
    for (int level = 4; level <= 6; level++) {
        quarry_mesh dented = sphere_with_cavity(level, -0.2f);
        quarry_mesh swollen = sphere_with_cavity(level, 0.2f);
        size_t north = dented.vertex_count - 2;
        /* A twentieth of the curvature, which is (r - r'') / r^2 at a pole. */
        assert_near(dented.cavity[north], 0.05 * (4.0 - 0.8) / 0.64, 0.06);
        assert_near(swollen.cavity[north], -0.05 * (4.0 + 1.2) / 1.44, 0.04);
        assert_near(swollen.cavity[north + 1], -0.05, 0.001);
        assert_near(swollen.normals[north + 1].y, -1.0, 1e-5);
        quarry_mesh_release(&dented);
        quarry_mesh_release(&swollen);
    }
}

/* The share of the surface, base apart, that lies within 10 degrees of its four commonest normals.
 */
static float share_in_four_faces(const quarry_rock_def *def) {
    quarry_rock_shape shape = quarry_plan_rock(def);
    quarry_mesh mesh = sculpted(&shape, 4, 1);
    static float areas[5120];
    static vec3s normals[5120];
    float total = 0.0f;
    for (size_t t = 0; t < mesh.triangle_count; t++) {
        normals[t] = glms_vec3_normalize(quarry_mesh_area_normal(&mesh, t));
        areas[t] = normals[t].y < -0.9f ? 0.0f : glms_vec3_norm(quarry_mesh_area_normal(&mesh, t));
        total += areas[t];
    }
    quarry_mesh_release(&mesh);

    const float alike = cosf(glm_rad(10.0f));
    float flat = 0.0f;
    for (int face = 0; face < 4; face++) {
        size_t best = 0;
        float most = 0.0f;
        for (size_t candidate = 0; candidate < QUARRY_COUNT(areas); candidate += 97) {
            float area = 0.0f;
            for (size_t t = 0; t < QUARRY_COUNT(areas); t++)
                area += glms_vec3_dot(normals[t], normals[candidate]) > alike ? areas[t] : 0.0f;
            best = area > most ? candidate : best;
            most = glm_max(area, most);
        }
        for (size_t t = 0; t < QUARRY_COUNT(areas); t++)
            areas[t] = glms_vec3_dot(normals[t], normals[best]) > alike ? 0.0f : areas[t];
        flat += most;
    }
    return flat / total;
}

TEST(each_boulder_has_broad_flat_faces_and_an_uncut_one_has_none) {
    for (uint32_t seed = 1; seed <= 24; seed++) {
        quarry_rock_def def = def_of(QUARRY_PRESET_BOULDER, seed);
        assert_between(share_in_four_faces(&def), 0.25, 0.8);
    }
    quarry_rock_def potato = quarry_default_rock_def();
    potato.cuts = 0;
    assert_between(share_in_four_faces(&potato), 0.0, 0.15);
}

TEST(detail_changes_the_fineness_and_not_the_shape) {
    for (int preset = 0; preset < PRESETS; preset++) {
        quarry_rock_def def = def_of(preset, 5);
        quarry_rock_shape shape = quarry_plan_rock(&def);
        quarry_mesh coarse = sculpted(&shape, 3, 1);
        quarry_mesh fine = sculpted(&shape, 5, 1);
        assert_between(quarry_mesh_volume(&coarse) / quarry_mesh_volume(&fine), 0.92, 1.01);
        for (size_t i = 0; i < coarse.vertex_count; i++) {
            vec3s exact = quarry_rock_direction(&shape, coarse.positions[i]);
            quarry_rock_points(&exact, &shape, &exact, 1, 0.0f);
            assert_between(glms_vec3_distance(exact, coarse.positions[i]) / shape.radius, 0.0, 0.1);
        }
        quarry_mesh_release(&coarse);
        quarry_mesh_release(&fine);
    }
}

TEST(a_rock_has_the_size_asked_for_and_stands_on_its_pivot) {
    for (uint32_t seed = 0; seed < 20; seed++) {
        quarry_rock_def def = def_of(seed % PRESETS, seed);
        def.metres = seed % 2 ? 0.01f : 100.0f;
        def.any_side = seed % 4 == 3;
        quarry_rock_shape shape = quarry_plan_rock(&def);
        quarry_mesh mesh = sculpted(&shape, 5, 1);
        quarry_box box = quarry_mesh_bounds(&mesh);
        vec3s middle = glms_vec3_divs(quarry_box_centre(box), def.metres);
        assert_near(glms_vec3_max(quarry_box_size(box)) / def.metres, 1.0, 0.025);
        assert_near(def.any_side ? middle.y : box.min.y / def.metres, 0.0, 0.01);
        assert_between(hypotf(middle.x, middle.z), 0.0, 0.02);
        quarry_mesh_release(&mesh);
    }
}

TEST(probes_agree_with_the_mesh) {
    quarry_rock_def def = def_of(QUARRY_PRESET_BOULDER, 3);
    quarry_rock_shape shape = quarry_plan_rock(&def);
    quarry_mesh mesh = sculpted(&shape, 5, 1);
    quarry_job job = quarry_default_job();
    quarry_rock_sampler sampler;
    assert_ok(quarry_rock_sampler_create(&sampler, &shape, quarry_icosphere_spacing(5), &job),
              &job);
    double agreement = 0.0;
    double same_sign = 0.0;
    int count = 0;
    for (size_t i = 1; i < mesh.vertex_count; i += 20, count++) {
        vec3s direction = quarry_rock_direction(&shape, mesh.positions[i]);
        quarry_rock_sample sample;
        quarry_sample_rock(&sample, &sampler, &direction, 1);
        assert_between(glms_vec3_distance(sample.position, mesh.positions[i]), 0.0, 1e-4);
        agreement += glms_vec3_dot(sample.normal, mesh.normals[i]);
        same_sign += (sample.cavity > 0.0f) == (mesh.cavity[i] > 0.0f);
    }
    assert_between(agreement / count, 0.99, 1.0);
    assert_between(same_sign / count, 0.75, 1.0);
    quarry_rock_sampler_release(&sampler);
    quarry_mesh_release(&mesh);
}

TEST(scalar_and_vector_code_give_the_same_bytes) {
    static vec3s directions[2562], scalar[2562], vector[2562];
    quarry_icosphere_directions(directions, 4, 0, QUARRY_COUNT(directions));
    for (int preset = 0; preset < PRESETS; preset++) {
        quarry_rock_def def = def_of(preset, 9);
        quarry_rock_shape shape = quarry_plan_rock(&def);
        size_t count = QUARRY_COUNT(directions);
        quarry_rock_points_by(QUARRY_CARVE_SCALAR, scalar, &shape, directions, count, 0.01f);
        for (int carver = QUARRY_CARVE_VECTOR; carver <= QUARRY_CARVE_WIDE; carver++) {
            quarry_rock_points_by(carver, vector, &shape, directions, count, 0.01f);
            assert_memory_equal(scalar, vector, sizeof scalar);
        }
    }
}

/* Users keep seeds, so these never change. A new look needs a new preset or option. */
TEST(seeds_name_the_same_rocks_in_every_release_and_on_any_thread_count) {
    static const struct {
        quarry_preset preset;
        uint32_t seed;
        bool any_side;
        uint32_t hash;
    } pinned[] = {
        {QUARRY_PRESET_BOULDER, 1, false, 0x89eb34cc},
        {QUARRY_PRESET_BOULDER, 7, true, 0x13cf15e3},
        {QUARRY_PRESET_SLAB, 2, false, 0x24844600},
        {QUARRY_PRESET_RIVER, 3, false, 0x91670bcd},
        {QUARRY_PRESET_CRAG, 4, false, 0xd600df70},
        {QUARRY_PRESET_SANDSTONE, UINT32_MAX, false, 0x2aec9c3b},
    };
    for (size_t i = 0; i < QUARRY_COUNT(pinned); i++) {
        quarry_rock_def def = def_of(pinned[i].preset, pinned[i].seed);
        def.any_side = pinned[i].any_side;
        for (int threads = 1; threads <= 3; threads++)
            assert_int_equal(hash_of_rock(&def, threads), pinned[i].hash);
    }
}

static bool try_to_sculpt(void *shape, quarry_job *job) {
    quarry_mesh mesh;
    bool ok = quarry_sculpt_rock(&mesh, shape, 2, job);
    if (ok)
        quarry_mesh_release(&mesh);
    return ok;
}

TEST(running_out_of_memory_leaks_nothing) {
    quarry_rock_def def = quarry_default_rock_def();
    quarry_rock_shape shape = quarry_plan_rock(&def);
    assert_survives_no_memory(try_to_sculpt, &shape);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_level_is_a_welded_sphere_whose_rings_match_its_triangles),
        cmocka_unit_test(a_thousand_seeds_have_no_flipped_or_empty_triangle),
        cmocka_unit_test(cavity_is_positive_in_a_dent_negative_on_a_bump_and_alike_at_every_level),
        cmocka_unit_test(each_boulder_has_broad_flat_faces_and_an_uncut_one_has_none),
        cmocka_unit_test(detail_changes_the_fineness_and_not_the_shape),
        cmocka_unit_test(a_rock_has_the_size_asked_for_and_stands_on_its_pivot),
        cmocka_unit_test(probes_agree_with_the_mesh),
        cmocka_unit_test(scalar_and_vector_code_give_the_same_bytes),
        cmocka_unit_test(seeds_name_the_same_rocks_in_every_release_and_on_any_thread_count),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
