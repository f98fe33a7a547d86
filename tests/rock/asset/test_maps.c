#include "geometry/mesh/measure.h"
#include "geometry/mesh/weld.h"
#include "rock/asset/asset.h"
#include "rock/asset/probe.h"
#include "support/check.h"

#include <string.h>

enum {
    SIZE = 256,

    STRIDE = 5,
};

static quarry_rock_def rock;
static quarry_asset asset;

static int make_rock(void **state) {
    (void)state;
    quarry_job job = quarry_default_job();
    rock = quarry_default_rock_def();
    rock.seed = 9;
    rock.preset = QUARRY_PRESET_SANDSTONE;
    rock.detail = 4;
    quarry_asset_def def = {.triangles = 2000, .lods = 4, .texture = SIZE};
    return !quarry_make_asset(&asset, &rock, &def, &job);
}

static int release_rock(void **state) {
    (void)state;
    quarry_asset_release(&asset);
    return 0;
}

static vec3s texel(quarry_asset_map map, int x, int y) {
    quarry_rgba color = asset.lods[0].textures[map].image.pixels[y * SIZE + x];
    return glms_vec3_divs(quarry_vec3(color.r, color.g, color.b), UINT8_MAX);
}

static vec3s filtered(quarry_asset_map map, vec2s uv) {
    float x = uv.x * SIZE - 0.5f, y = uv.y * SIZE - 0.5f;
    int left = (int)x, top = (int)y;
    vec3s upper = glms_vec3_lerp(texel(map, left, top), texel(map, left + 1, top), x - left);
    vec3s lower =
        glms_vec3_lerp(texel(map, left, top + 1), texel(map, left + 1, top + 1), x - left);
    return glms_vec3_lerp(upper, lower, y - top);
}

static vec3s unpacked(vec3s encoded) {
    return glms_vec3_subs(glms_vec3_scale(encoded, 2.0f), 1.0f);
}

/* As glTF's specification decodes it. */
static vec3s shading_normal(const quarry_mesh *lod, const uint32_t corners[3], vec3s weights,
                            vec3s encoded) {
    vec3s local = unpacked(encoded), normal = quarry_interpolate(lod->normals, corners, weights);
    vec4s tangent = glms_vec4_zero();
    for (int i = 0; i < 3; i++)
        tangent = glms_vec4_muladds(lod->tangents[corners[i]], weights.raw[i], tangent);
    vec3s bitangent = glms_vec3_scale(glms_vec3_cross(normal, glms_vec3(tangent)), tangent.w);
    vec3s sum = quarry_along(glms_vec3_scale(normal, local.z), glms_vec3(tangent), local.x);
    return glms_vec3_normalize(quarry_along(sum, bitangent, local.y));
}

typedef struct {
    double degrees, color; /* mean misses */
} comparison;

static comparison compare_with_sculpt(const quarry_mesh *lod, const quarry_probe *probe) {
    quarry_job job = quarry_default_job();
    quarry_baker texels;
    assert_ok(quarry_baker_create(&texels, lod, SIZE, &job), &job);
    comparison sum = {0};
    int count = 0;
    for (int i = 0; i < SIZE * SIZE; i += STRIDE * STRIDE) {
        int x = i % SIZE, y = i / SIZE;
        quarry_texel place;
        if (!quarry_baker_texel(&texels, x, y, &place) || place.normal.y < -0.5f)
            continue;
        quarry_rock_sample sample;
        quarry_paint paint;
        float occlusion;
        quarry_probe_texels(&sample, &occlusion, probe, &place, 1);
        quarry_paint_rock(&paint, &probe->painter, &sample, 1);
        vec3s normal = shading_normal(lod, lod->indices + 3 * (size_t)place.triangle, place.weights,
                                      texel(QUARRY_ASSET_NORMAL, x, y));
        sum.degrees += glm_deg(glms_vec3_angle(normal, sample.normal));
        sum.color +=
            fabsf(texel(QUARRY_ASSET_COLOR, x, y).y - quarry_linear_to_srgb(paint.color.y));
        count++;
    }
    quarry_baker_release(&texels);
    return (comparison){sum.degrees / count, sum.color / count};
}

TEST(every_lod_shows_the_sculpts_normals_and_paint) {
    quarry_job job = quarry_default_job();
    quarry_sculpture sculpture = {.shape = quarry_plan_rock(&rock)};
    quarry_probe probe;
    assert_ok(
        quarry_probe_create(&probe, &sculpture, &rock, 1.0f / asset.texels_per_metre, 0.0f, &job),
        &job);
    for (int level = 0; level < asset.lod_count; level++) {
        comparison miss = compare_with_sculpt(&asset.lods[level], &probe);
        print_message("LOD %d: %.1f degrees and %.3f from the sculpt\n", level, miss.degrees,
                      miss.color);
        assert_between(miss.degrees, 0.0, level == 0 ? 0.5 : 12.0);
        assert_between(miss.color, 0.0, level == 0 ? 0.003 : 0.04);
    }
    quarry_probe_release(&probe);
}

/* With the test above, this makes a bump that rises up the picture greener: Y is up. */
TEST(tangents_point_right_and_bitangents_up_the_picture) {
    const quarry_mesh *lod = &asset.lods[0];
    size_t agreeing = 0;
    for (size_t triangle = 0; triangle < lod->triangle_count; triangle++) {
        const uint32_t *corners = &lod->indices[3 * triangle];
        vec4s tangent = lod->tangents[corners[0]];
        vec3s normal = lod->normals[corners[0]], right = glms_vec3(tangent);
        assert_near(glms_vec3_norm(right), 1.0, 1e-4);
        assert_near(glms_vec3_dot(right, normal), 0.0, 1e-4);
        assert_near(tangent.w, 1.0, 0.0);

        vec3s edge = glms_vec3_sub(lod->positions[corners[1]], lod->positions[corners[0]]);
        vec2s in_frame = quarry_vec2(glms_vec3_dot(edge, right),
                                     -glms_vec3_dot(edge, glms_vec3_cross(normal, right)));
        vec2s in_picture = glms_vec2_sub(lod->uvs[corners[1]], lod->uvs[corners[0]]);
        agreeing += glms_vec2_dot(in_frame, in_picture) > 0.0f;
    }
    assert_between((double)agreeing / (double)lod->triangle_count, 0.98, 1.0);
}

static vec3s normal_at_vertex(const quarry_mesh *lod, uint32_t vertex) {
    const uint32_t alone[3] = {vertex, vertex, vertex};
    return shading_normal(lod, alone, quarry_vec3(1, 0, 0),
                          filtered(QUARRY_ASSET_NORMAL, lod->uvs[vertex]));
}

static comparison compare_across_seams(const quarry_mesh *lod) {
    quarry_job job = quarry_default_job();
    uint32_t *first = quarry_alloc(lod->vertex_count, sizeof *first, &job);
    assert_ok(quarry_weld_map(first, lod->positions, lod->vertex_count, &job), &job);
    comparison sum = {0};
    int count = 0;
    for (uint32_t vertex = 0; vertex < lod->vertex_count; vertex++) {
        if (first[vertex] == vertex || lod->normals[vertex].y < -0.5f)
            continue;
        assert_memory_equal(&lod->normals[vertex], &lod->normals[first[vertex]], sizeof(vec3s));
        sum.degrees += glm_deg(
            glms_vec3_angle(normal_at_vertex(lod, vertex), normal_at_vertex(lod, first[vertex])));
        sum.color += glms_vec3_distance(filtered(QUARRY_ASSET_COLOR, lod->uvs[vertex]),
                                        filtered(QUARRY_ASSET_COLOR, lod->uvs[first[vertex]]));
        count++;
    }
    assert_true(count >= 4);
    quarry_free(first);
    return (comparison){sum.degrees / count, sum.color / count};
}

TEST(both_sides_of_a_seam_look_alike_at_every_lod) {
    for (int level = 0; level < asset.lod_count; level++) {
        comparison miss = compare_across_seams(&asset.lods[level]);
        print_message("LOD %d: %.1f degrees and %.3f across a seam\n", level, miss.degrees,
                      miss.color);
        assert_between(miss.degrees, 0.0, level == 0 ? 6.0 : 12.0);
        assert_between(miss.color, 0.0, 0.04);
    }
}

TEST(no_texel_is_left_empty_for_a_mipmap_to_pick_up) {
    float darkest = 1.0f;
    for (int i = 0; i < SIZE * SIZE; i++) {
        assert_between(texel(QUARRY_ASSET_COLOR, i % SIZE, i / SIZE).x, 0.05, 1.0);
        assert_between(glms_vec3_norm(unpacked(texel(QUARRY_ASSET_NORMAL, i % SIZE, i / SIZE))),
                       0.8, 1.02);
        darkest = glm_min(darkest, texel(QUARRY_ASSET_SURFACE, i % SIZE, i / SIZE).x);
    }
    assert_between(darkest, 0.1, 0.85);
}

static bool make_small_rock(void *context, quarry_job *job) {
    (void)context;
    quarry_rock_def small = rock;
    small.detail = 1;
    quarry_asset made;
    bool ok = quarry_make_asset(
        &made, &small, &(quarry_asset_def){.triangles = 100, .lods = 2, .texture = 64}, job);
    quarry_asset_release(&made);
    return ok;
}

TEST(running_out_of_memory_leaks_nothing) {
    assert_survives_no_memory(make_small_rock, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lod_shows_the_sculpts_normals_and_paint),
        cmocka_unit_test(tangents_point_right_and_bitangents_up_the_picture),
        cmocka_unit_test(both_sides_of_a_seam_look_alike_at_every_lod),
        cmocka_unit_test(no_texel_is_left_empty_for_a_mipmap_to_pick_up),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, make_rock, release_rock);
}
