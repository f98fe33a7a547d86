/* With an argument, as `./run survey-rocks` gives, the survey covers that many seeds. */
#include "geometry/mesh/measure.h"
#include "rock/asset/asset.h"
#include "rock/sculpt/icosphere.h"
#include "rock/sculpt/shape.h"
#include "support/charts.h"
#include "support/check.h"
#include "support/shapes.h"

#include <stdlib.h>

enum {
    PRESET_COUNT = QUARRY_PRESET_SANDSTONE + 1,
    GRID = 512,
    SCULPT_LEVEL = 5,
};

static int seed_count = 3;

static const quarry_asset_def usual = {.triangles = 4000, .lods = 4, .texture = 1024};

static quarry_rock_def rock_of(int seed) {
    quarry_rock_def rock = quarry_default_rock_def();
    rock.seed = (uint32_t)seed;
    rock.preset = (quarry_preset)(seed % PRESET_COUNT);
    rock.any_side = seed % 4 == 0;
    return rock;
}

static quarry_asset meshes_of(const quarry_rock_def *rock, const quarry_asset_def *def) {
    quarry_job job = quarry_default_job();
    quarry_asset asset;
    assert_ok(quarry_make_asset_meshes(&asset, rock, def, &job), &job);
    return asset;
}

static float signed_area(vec2s a, vec2s b, vec2s c) {
    return glms_vec2_cross(glms_vec2_sub(b, a), glms_vec2_sub(c, a));
}

static vec2s uv_at(const quarry_mesh *mesh, size_t triangle, int corner) {
    return mesh->uvs[mesh->indices[3 * triangle + corner % 3]];
}

/* Above zero if the triangle is not mirrored. */
static float uv_area(const quarry_mesh *mesh, size_t triangle) {
    return -0.5f * signed_area(uv_at(mesh, triangle, 0), uv_at(mesh, triangle, 1),
                               uv_at(mesh, triangle, 2));
}

static void assert_closed(const quarry_mesh *mesh) {
    quarry_job job = quarry_default_job();
    quarry_measures measures;
    assert_ok(quarry_mesh_measure(&measures, mesh, &job), &job);
    assert_true(quarry_is_closed(&measures));
    assert_int_equal(measures.flipped_edges + measures.collapsed_triangles, 0);
    assert_int_equal(quarry_genus(&measures), 0);
    assert_true(measures.volume > 0.0);
}

/* Returns the share of the map that is used. */
static double assert_charts_are_sound(const quarry_mesh *mesh) {
    chart_measures charts = measure_charts(mesh, GRID);
    assert_int_equal(charts.overlaps + charts.mirrored + charts.outside, 0);
    double used = 0.0;
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++)
        used += uv_area(mesh, triangle);
    return used;
}

/* The share of the used texels that lie on the underside. */
static double underside_share(const quarry_mesh *mesh, double used) {
    quarry_box box = quarry_mesh_bounds(mesh);
    double hidden = 0.0;
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++)
        if (quarry_mesh_face_normal(mesh, triangle).y < -0.9f &&
            quarry_mesh_centroid(mesh, triangle).y < 0.08f * box.max.y)
            hidden += uv_area(mesh, triangle);
    return hidden / used;
}

/* The share of what can be seen that has over a quarter more or a fifth fewer texels a metre than
 * the mean. */
static double uneven_share(const quarry_mesh *mesh, bool has_underside) {
    double total = 0.0, used = 0.0, uneven = 0.0;
    float top = quarry_mesh_bounds(mesh).max.y;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
            if (has_underside && quarry_mesh_face_normal(mesh, triangle).y < -0.8f &&
                quarry_mesh_centroid(mesh, triangle).y < 0.1f * top)
                continue;
            double area = 0.5 * glms_vec3_norm(quarry_mesh_area_normal(mesh, triangle));
            if (pass == 0) {
                total += area;
                used += uv_area(mesh, triangle);
                continue;
            }
            double density = sqrt(uv_area(mesh, triangle) / used * total / area);
            uneven += density < 0.8 || density > 1.25 ? area : 0.0;
        }
    }
    return uneven / total;
}

static float farthest_outside(const quarry_mesh *hull, const quarry_mesh *mesh) {
    float farthest = -INFINITY;
    for (size_t triangle = 0; triangle < hull->triangle_count; triangle++) {
        vec3s normal = quarry_mesh_area_normal(hull, triangle);
        normal = glms_vec3_divs(normal, glms_vec3_norm(normal));
        float distance = glms_vec3_dot(normal, quarry_mesh_corner(hull, triangle, 0));
        for (size_t i = 0; i < mesh->vertex_count; i++)
            farthest = glm_max(farthest, glms_vec3_dot(normal, mesh->positions[i]) - distance);
    }
    return farthest;
}

typedef struct {
    double least_used, most_uneven, most_hidden, most_swelling, errors[QUARRY_MOST_LODS];
} survey;

static void survey_rock(survey *seen, const quarry_rock_def *rock, const quarry_asset_def *def) {
    quarry_asset asset = meshes_of(rock, def);
    float size = glms_vec3_max(quarry_box_size(quarry_mesh_bounds(&asset.lods[0])));
    assert_int_equal(asset.lod_count, def->lods);
    for (int level = 0; level < asset.lod_count; level++) {
        const quarry_mesh *lod = &asset.lods[level];
        assert_in_range(lod->triangle_count, (def->triangles >> level) - 1,
                        def->triangles >> level);
        assert_closed(lod);
        double used = assert_charts_are_sound(lod);
        seen->least_used = fmin(seen->least_used, used);
        seen->most_uneven = fmax(seen->most_uneven, uneven_share(lod, !rock->any_side));
        if (!rock->any_side)
            seen->most_hidden = fmax(seen->most_hidden, underside_share(lod, used));
        seen->errors[level] = fmax(seen->errors[level], asset.errors[level] / size);
        assert_true(farthest_outside(&asset.collider, lod) < 0.0f);
    }
    assert_closed(&asset.collider);
    assert_in_range(asset.collider.vertex_count, 8, QUARRY_MOST_COLLIDER_VERTICES);
    assert_between(farthest_outside(&asset.collider, &asset.collider) / size, -1.0, 1e-4);
    seen->most_swelling = fmax(seen->most_swelling, quarry_mesh_volume(&asset.collider) /
                                                        quarry_mesh_volume(&asset.lods[0]));
    quarry_asset_release(&asset);
}

TEST(every_lod_is_closed_with_even_unmirrored_charts_inside_a_small_convex_hull) {
    survey seen = {.least_used = 1.0};
    for (int seed = 1; seed <= seed_count; seed++) {
        quarry_rock_def rock = rock_of(seed);
        survey_rock(&seen, &rock, &usual);
    }
    print_message("Worst of %d seeds: %.1f%% of the map used, %.1f%% of that on the underside, "
                  "%.1f%% of the surface uneven, hull "
                  "%.2f times the volume, errors %.2f%% to %.2f%% of the size\n",
                  seed_count, 100 * seen.least_used, 100 * seen.most_hidden, 100 * seen.most_uneven,
                  seen.most_swelling, 100 * seen.errors[0], 100 * seen.errors[3]);
    assert_between(seen.least_used, 0.85, 1.0);
    assert_between(seen.most_uneven, 0.0, 0.15);
    assert_between(seen.most_hidden, 0.0, 0.05);
    assert_between(seen.most_swelling, 1.0, 1.4);
    assert_between(seen.errors[3], 0.0, 0.05);
}

TEST(the_ends_of_the_ranges_give_sound_meshes) {
    survey seen = {.least_used = 1.0};
    quarry_rock_def rock = rock_of(4);
    rock.detail = 1;
    rock.roughness = 2.0f;
    rock.cuts = QUARRY_MOST_CUTS;
    rock.metres = 0.01f;
    survey_rock(&seen, &rock, &(quarry_asset_def){.triangles = 101, .lods = 3, .texture = 64});
    rock.roughness = 0.0f;
    rock.cuts = 0;
    rock.metres = 100.0f;
    survey_rock(&seen, &rock, &(quarry_asset_def){.triangles = 500, .lods = 5, .texture = 333});
}

static bool is_under(const quarry_mesh *lod, size_t triangle, vec3s centre, vec3s point) {
    for (int i = 0; i < 3; i++) {
        vec3s from = quarry_mesh_corner(lod, triangle, i);
        if (quarry_cone_volume(centre, from, quarry_mesh_corner(lod, triangle, (i + 1) % 3),
                               point) < 0)
            return false;
    }
    return true;
}

static float height_over(const quarry_mesh *lod, vec3s centre, vec3s point) {
    size_t triangle = 0;
    while (triangle + 1 < lod->triangle_count && !is_under(lod, triangle, centre, point))
        triangle++;
    vec3s normal = glms_vec3_normalize(quarry_mesh_area_normal(lod, triangle));
    return glms_vec3_dot(glms_vec3_sub(point, quarry_mesh_corner(lod, triangle, 0)), normal);
}

TEST(the_recorded_error_is_the_distance_from_the_sculpt) {
    quarry_job job = quarry_default_job();
    quarry_rock_def rock = rock_of(2);
    rock.detail = 3;
    quarry_asset asset =
        meshes_of(&rock, &(quarry_asset_def){.triangles = 200, .lods = 2, .texture = 64});
    quarry_rock_shape shape = quarry_plan_rock(&rock);
    size_t count = quarry_icosphere_vertices(SCULPT_LEVEL);
    vec3s *points = quarry_alloc(count, sizeof *points, &job);
    quarry_icosphere_directions(points, SCULPT_LEVEL, 0, count);
    quarry_rock_points(points, &shape, points, count, 0.0f);
    float worst = 0.0f;
    for (size_t i = 0; i < count; i++)
        worst = glm_max(worst, fabsf(height_over(&asset.lods[1], shape.centre, points[i])));
    assert_between(asset.errors[1] / worst, 0.85, 1.3);
    quarry_free(points);
    quarry_asset_release(&asset);
}

int main(int argument_count, char **arguments) {
    if (argument_count > 1)
        seed_count = (int)strtol(arguments[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            every_lod_is_closed_with_even_unmirrored_charts_inside_a_small_convex_hull),
        cmocka_unit_test(the_ends_of_the_ranges_give_sound_meshes),
        cmocka_unit_test(the_recorded_error_is_the_distance_from_the_sculpt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
