/* Blockouts, and the presets of any shape. With an argument, as `./run survey-rocks` gives, the
 * surveys cover that many seeds. */
#include "geometry/mesh/edit.h"
#include "geometry/rays/rays.h"
#include "rock/asset/asset.h"
#include "rock/volume/sculpture.h"
#include "support/charts.h"
#include "support/check.h"
#include "support/shapes.h"

#include <stdlib.h>
#include <string.h>

enum {
    PRESET_COUNT = QUARRY_PRESET_CLIFF + 1,
    VOLUME_COUNT = PRESET_COUNT - QUARRY_PRESET_WEATHERED,
    GRID = 512,
    QUICK_DETAIL = 2,
};

/* What docs/rocks.md states, as shares of the blockout's longest side. */
static const float MOST_STRAY = 0.05f, MOST_COLUMN_STRAY = 0.09f;

static int seed_count = 4;
static bool is_quick = true;

static void add_box(quarry_mesh *mesh, vec3s low, vec3s high) {
    quarry_mesh box = shape_box(glms_vec3_sub(high, low), 1);
    shape_move(&box, glms_vec3_center(low, high));
    if (mesh->triangle_count == 0)
        *mesh = box;
    else
        shape_add(mesh, box);
}

/* Its opening is 4 m wide and 4 m high. */
static quarry_mesh arch(void) {
    quarry_mesh mesh = {0};
    add_box(&mesh, quarry_vec3(-4, 0, -1), quarry_vec3(-2, 5, 1));
    add_box(&mesh, quarry_vec3(2, 0, -1), quarry_vec3(4, 5, 1));
    add_box(&mesh, quarry_vec3(-4, 4, -1), quarry_vec3(4, 6, 1));
    return mesh;
}

static quarry_mesh stair(void) {
    quarry_mesh mesh = {0};
    for (int step = 0; step < 5; step++)
        add_box(&mesh, quarry_vec3(0.8f * step, 0, 0), quarry_vec3(4, 0.5f * (step + 1), 2));
    return mesh;
}

static quarry_mesh overhang(void) {
    quarry_mesh mesh = {0};
    add_box(&mesh, quarry_vec3(100, 20, 0), quarry_vec3(112, 30, 4));
    add_box(&mesh, quarry_vec3(101, 27, 1), quarry_vec3(111, 29, 9));
    return mesh;
}

static quarry_mesh ring(void) {
    return shape_torus(1.0f, 0.3f, 6);
}

static quarry_mesh_view view_of(const quarry_mesh *mesh) {
    return (quarry_mesh_view){mesh->vertex_count, mesh->triangle_count, mesh->indices,
                              .positions = mesh->positions->raw};
}

static quarry_rock_def rock_of(int seed, quarry_preset preset, const quarry_mesh_view *shape) {
    quarry_rock_def rock = quarry_default_rock_def();
    rock.seed = (uint32_t)seed;
    rock.preset = preset;
    rock.shape = shape;
    rock.detail = is_quick ? QUICK_DETAIL : rock.detail;
    return rock;
}

static quarry_asset sound_meshes_of(const quarry_rock_def *rock) {
    quarry_job job = quarry_default_job();
    quarry_asset_def def = quarry_default_asset_def();
    def.triangles = is_quick ? 2000 : def.triangles;
    quarry_asset asset;
    assert_ok(quarry_make_asset_meshes(&asset, rock, &def, &job), &job);
    for (const quarry_mesh *lod = asset.lods; lod < asset.lods + def.lods; lod++) {
        assert_solid(lod);
        chart_measures charts = measure_charts(lod, GRID);
        assert_int_equal(charts.overlaps + charts.mirrored + charts.outside, 0);
    }
    return asset;
}

/* Above 0 outside, and then never more than the true distance. */
static float outside_hull(const quarry_mesh *hull, vec3s point) {
    float farthest = -INFINITY;
    for (size_t triangle = 0; triangle < hull->triangle_count; triangle++) {
        vec3s offset = glms_vec3_sub(point, quarry_mesh_corner(hull, triangle, 0));
        farthest =
            glm_max(farthest, glms_vec3_dot(quarry_mesh_face_normal(hull, triangle), offset));
    }
    return farthest;
}

static float outside_colliders(const quarry_asset *asset, vec3s point) {
    float nearest = INFINITY;
    for (int part = 0; part < asset->part_count; part++)
        nearest = glm_min(nearest, outside_hull(&asset->parts[part], point));
    return nearest;
}

static float longest_side(const quarry_mesh *mesh) {
    return glms_vec3_max(quarry_box_size(quarry_mesh_bounds(mesh)));
}

static void assert_colliders_hold(const quarry_asset *asset) {
    float slack = 1e-4f * longest_side(asset->lods);
    for (size_t i = 0; i < asset->lods->vertex_count; i++)
        assert_true(outside_colliders(asset, asset->lods->positions[i]) < slack);
    for (int part = 0; part < asset->part_count; part++)
        assert_in_range(asset->parts[part].vertex_count, 4, QUARRY_MOST_COLLIDER_VERTICES);
}

typedef struct {
    float mean, farthest;
} distances;

static distances distances_from(const quarry_mesh *surface, const quarry_mesh *mesh) {
    quarry_job job = quarry_default_job();
    quarry_rays *rays = quarry_rays_create(surface, &job);
    distances found = {0};
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float distance = quarry_rays_nearest(rays, mesh->positions[i], INFINITY).distance;
        found.mean += distance / (float)mesh->vertex_count;
        found.farthest = glm_max(found.farthest, distance);
    }
    quarry_rays_free(rays);
    return found;
}

static double base_area(const quarry_mesh *mesh) {
    double area = 0.0;
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++)
        if (quarry_mesh_centroid(mesh, triangle).y == 0.0f)
            area -= 0.5 * quarry_mesh_area_normal(mesh, triangle).y;
    return area;
}

TEST(every_preset_has_closed_lods_and_sound_charts_inside_its_colliders) {
    float errors[VOLUME_COUNT] = {0};
    for (int seed = 0; seed < seed_count; seed++) {
        int kind = seed % VOLUME_COUNT;
        quarry_rock_def rock = rock_of(seed, QUARRY_PRESET_WEATHERED + kind, NULL);
        rock.any_side = seed % 5 == 1;
        quarry_asset asset = sound_meshes_of(&rock);
        assert_colliders_hold(&asset);
        /* However it is undercut, it has a base to stand on. */
        vec3s size = quarry_box_size(quarry_mesh_bounds(asset.lods));
        if (!rock.any_side)
            assert_between(base_area(asset.lods) / (size.x * size.z), 0.02, 0.8);
        errors[kind] = glm_max(errors[kind], asset.errors[0] / longest_side(asset.lods));
        quarry_asset_release(&asset);
    }
    print_message("Worst errors of the first LOD over %d seeds: %.1f%%, %.1f%%, %.1f%%, %.1f%%\n",
                  seed_count, 100 * errors[0], 100 * errors[1], 100 * errors[2], 100 * errors[3]);
}

/* The mean cavity under the cracks that the paint would draw, were it moved this far. */
static double cavity_under_cracks(const quarry_sculpture *stone, float shift) {
    double cracked = 0.0, hollow = 0.0;
    for (size_t i = 0; i < stone->mesh.vertex_count; i++) {
        vec3s at = glms_vec3_adds(stone->mesh.positions[i], shift), normal = stone->mesh.normals[i];
        float crack = column_marks_at(stone->columns, make3(at.x, at.y, at.z),
                                      make3(normal.x, normal.y, normal.z), 0.1f * stone->voxel,
                                      stone->shape.noise_seed)
                          .crack;
        cracked += crack;
        hollow += crack * stone->mesh.cavity[i];
    }
    assert_between(cracked / (double)stone->mesh.vertex_count, 0.002, 0.1);
    return hollow / cracked;
}

TEST(painted_cracks_lie_in_the_sculpted_joints) {
    for (quarry_preset preset = QUARRY_PRESET_LIMESTONE; preset <= QUARRY_PRESET_CLIFF; preset++) {
        quarry_job job = quarry_default_job();
        quarry_rock_def rock = rock_of(3, preset, NULL);
        quarry_sculpture stone;
        assert_ok(quarry_sculpture_create(&stone, &rock, QUICK_DETAIL + 1, &job), &job);
        double astray = cavity_under_cracks(&stone, 0.3f * stone.columns.width);
        assert_between(cavity_under_cracks(&stone, 0.0f) - astray, 0.1, 2.0);
        quarry_sculpture_release(&stone);
    }
}

TEST(stone_stays_near_its_blockout) {
    quarry_mesh (*const blockouts[])(void) = {arch, stair, overhang, ring};
    float strays[2] = {0};
    for (int seed = 0; seed < seed_count; seed++) {
        quarry_mesh blockout = blockouts[seed % QUARRY_COUNT(blockouts)]();
        quarry_mesh_view view = view_of(&blockout);
        quarry_rock_def rock = rock_of(seed, (4 * seed + 4) % PRESET_COUNT, &view);
        quarry_asset asset = sound_meshes_of(&rock);
        assert_colliders_hold(&asset);
        float *stray = &strays[rock.preset == QUARRY_PRESET_BASALT];
        *stray = glm_max(*stray,
                         distances_from(&blockout, asset.lods).farthest / longest_side(&blockout));
        quarry_asset_release(&asset);
        quarry_mesh_release(&blockout);
    }
    print_message("Farthest from the blockout over %d seeds: %.1f%%, and %.1f%% as columns\n",
                  seed_count, 100 * strays[0], 100 * strays[1]);
    assert_between(strays[0], 0.005, MOST_STRAY);
    assert_between(strays[1], 0.005, MOST_COLUMN_STRAY);
}

TEST(a_ball_passes_through_an_arch_that_stands_flat) {
    const float radius = 1.4f;
    quarry_mesh blockout = arch();
    quarry_mesh_view view = view_of(&blockout);
    quarry_rock_def rock = rock_of(7, QUARRY_PRESET_SANDSTONE, &view);
    quarry_asset asset = sound_meshes_of(&rock);
    for (int step = -30; step <= 30; step++)
        assert_true(outside_colliders(&asset, quarry_vec3(0, radius, 0.1f * step)) > radius);
    assert_true(outside_colliders(&asset, quarry_vec3(3, 2, 0)) < 0.0f);
    assert_true(outside_colliders(&asset, quarry_vec3(0, 5, 0)) < 0.0f);

    assert_between(base_area(asset.lods), 6.0, 13.0);
    assert_true(quarry_mesh_bounds(asset.lods).min.y == 0.0f);
    quarry_asset_release(&asset);
    quarry_mesh_release(&blockout);
}

static quarry_sculpture sculpture_of(const quarry_mesh *blockout) {
    quarry_job job = quarry_default_job();
    quarry_mesh_view view = view_of(blockout);
    quarry_rock_def rock = rock_of(1, QUARRY_PRESET_CLIFF, &view);
    quarry_sculpture sculpture;
    assert_ok(quarry_sculpture_create(&sculpture, &rock, QUICK_DETAIL, &job), &job);
    return sculpture;
}

TEST(a_blockout_that_is_inside_out_and_unwelded_gives_the_same_stone) {
    quarry_mesh blockout = arch();
    quarry_sculpture tidy = sculpture_of(&blockout);
    shape_invert(&blockout);
    shape_unweld(&blockout);
    quarry_sculpture untidy = sculpture_of(&blockout);
    assert_between(distances_from(&tidy.mesh, &untidy.mesh).farthest, 0.0, 0.01);
    quarry_sculpture_release(&untidy);
    quarry_sculpture_release(&tidy);
    quarry_mesh_release(&blockout);
}

TEST(blocks_that_overlap_are_worn_alike) {
    quarry_mesh blocks[2] = {0};
    add_box(&blocks[0], quarry_vec3(0, 0, 0), quarry_vec3(8, 4, 3));
    add_box(&blocks[1], quarry_vec3(3, 0, 0), quarry_vec3(11, 4, 3));
    quarry_sculpture left = sculpture_of(&blocks[0]), right = sculpture_of(&blocks[1]);
    quarry_mesh shared = {.positions = right.mesh.positions};
    for (size_t i = 0; i < right.mesh.vertex_count; i++)
        if (fabsf(right.mesh.positions[i].x - 5.5f) < 1.5f)
            shared.positions[shared.vertex_count++] = right.mesh.positions[i];
    assert_between(distances_from(&left.mesh, &shared).mean /
                       distances_from(&blocks[0], &shared).mean,
                   0.0, 0.3);
    quarry_sculpture_release(&left);
    quarry_sculpture_release(&right);
    quarry_mesh_release(&blocks[0]);
    quarry_mesh_release(&blocks[1]);
}

TEST(nothing_floats_above_a_blockout_with_a_flat_base) {
    quarry_job job = quarry_default_job();
    quarry_mesh blockout = ring();
    quarry_mesh_view view = view_of(&blockout);
    quarry_rock_def rock = rock_of(11, QUARRY_PRESET_CRAG, &view);
    quarry_sculpture stone;
    assert_ok(quarry_sculpture_create(&stone, &rock, 5, &job), &job);
    assert_int_equal(shape_measures(&stone.mesh).parts, 1);
    quarry_sculpture_release(&stone);
    quarry_mesh_release(&blockout);
}

TEST(a_sheet_beside_a_solid_becomes_a_slab_that_joins_it) {
    quarry_mesh blockout = {0}, roof = shape_sheet(6.0f, 1);
    quarry_free(roof.uvs);
    roof.uvs = NULL;
    shape_move(&roof, quarry_vec3(0, 2, 0));
    add_box(&blockout, quarry_vec3(-1, 0, -1), quarry_vec3(1, 3, 1));
    shape_add(&blockout, roof);
    quarry_sculpture stone = sculpture_of(&blockout);
    assert_between(distances_from(&stone.mesh, &blockout).farthest, 0.0, 0.6);
    assert_solid(&stone.mesh);
    assert_int_equal(shape_measures(&stone.mesh).parts, 1);
    quarry_sculpture_release(&stone);
    quarry_mesh_release(&blockout);
}

TEST(a_blockout_with_no_volume_is_refused) {
    quarry_mesh sheet = shape_sheet(2.0f, 2);
    for (int is_tilted = 0; is_tilted < 2; is_tilted++) {
        for (size_t i = 0; is_tilted && i < sheet.vertex_count; i++)
            sheet.positions[i].y = sheet.positions[i].x;
        quarry_job job = quarry_default_job();
        quarry_mesh_view view = view_of(&sheet);
        quarry_rock_def rock = rock_of(1, QUARRY_PRESET_CLIFF, &view);
        quarry_sculpture sculpture;
        assert_false(quarry_sculpture_create(&sculpture, &rock, QUICK_DETAIL, &job));
        assert_int_equal(job.status, QUARRY_BAD_MESH);
        assert_non_null(strstr(job.message, "give its sheets a thickness"));
    }
    quarry_mesh_release(&sheet);
}

int main(int argument_count, char **arguments) {
    is_quick = argument_count < 2;
    if (!is_quick)
        seed_count = (int)strtol(arguments[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_preset_has_closed_lods_and_sound_charts_inside_its_colliders),
        cmocka_unit_test(painted_cracks_lie_in_the_sculpted_joints),
        cmocka_unit_test(stone_stays_near_its_blockout),
        cmocka_unit_test(a_ball_passes_through_an_arch_that_stands_flat),
        cmocka_unit_test(a_blockout_that_is_inside_out_and_unwelded_gives_the_same_stone),
        cmocka_unit_test(blocks_that_overlap_are_worn_alike),
        cmocka_unit_test(nothing_floats_above_a_blockout_with_a_flat_base),
        cmocka_unit_test(a_sheet_beside_a_solid_becomes_a_slab_that_joins_it),
        cmocka_unit_test(a_blockout_with_no_volume_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
