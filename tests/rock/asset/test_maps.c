#include "geometry/mesh/measure.h"
#include "geometry/mesh/weld.h"
#include "rock/asset/asset.h"
#include "rock/asset/coverage.h"
#include "rock/paint/paint.h"
#include "support/check.h"

#include <string.h>

enum {
    SIZE = 256,
    GUTTER = 2,
    STRIDE = 5,
};

static quarry_rock_def rock;
static quarry_asset asset;

static int make_rock(void **state) {
    (void)state;
    quarry_job job = quarry_default_job();
    rock = quarry_default_rock_def();
    rock.seed = 7;
    rock.detail = 4;
    quarry_asset_def def = {.triangles = 2000, .lods = 3, .texture = SIZE};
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
static vec3s shading_normal(const quarry_mesh *lod, const quarry_mix *place, vec3s encoded) {
    vec3s local = unpacked(encoded), normal = quarry_mix_of(place, lod->normals);
    vec4s tangent = glms_vec4_zero();
    for (int i = 0; i < 3; i++)
        tangent =
            glms_vec4_muladds(lod->tangents[place->vertices[i]], place->weights.raw[i], tangent);
    vec3s bitangent = glms_vec3_scale(glms_vec3_cross(normal, glms_vec3(tangent)), tangent.w);
    vec3s sum = quarry_along(glms_vec3_scale(normal, local.z), glms_vec3(tangent), local.x);
    return glms_vec3_normalize(quarry_along(sum, bitangent, local.y));
}

typedef struct {
    double degrees, color; /* mean misses */
} comparison;

static comparison compare_with_sculpt(const quarry_mesh *lod, const quarry_coverage *coverage) {
    quarry_rock_shape shape = quarry_plan_rock(&rock);
    quarry_palette palette = quarry_mix_palette(&rock, &shape);
    float blur = (float)sqrt(quarry_mesh_area(lod)) / SIZE;
    comparison sum = {0};
    int count = 0;
    for (int i = 0; i < SIZE * SIZE; i += STRIDE * STRIDE) {
        int x = i % SIZE, y = i / SIZE;
        quarry_mix place = quarry_mix_at(coverage, x, y);
        if (!place.vertices)
            continue;
        vec3s direction = quarry_rock_direction(&shape, quarry_mix_of(&place, lod->positions));
        quarry_rock_sample sample;
        quarry_paint paint;
        quarry_probe_rock(&sample, &shape, &direction, 1, blur / shape.radius);
        quarry_paint_rock(&paint, &palette, &shape, &sample, 1, blur);
        quarry_roughen_normals(&sample, &palette, &shape, 1, blur);
        vec3s normal = shading_normal(lod, &place, texel(QUARRY_ASSET_NORMAL, x, y));
        sum.degrees += glm_deg(glms_vec3_angle(normal, sample.normal));
        sum.color +=
            fabsf(texel(QUARRY_ASSET_COLOR, x, y).y - quarry_linear_to_srgb(paint.color.y));
        count++;
    }
    return (comparison){sum.degrees / count, sum.color / count};
}

TEST(every_lod_shows_the_sculpts_normals_and_paint) {
    quarry_job job = quarry_default_job();
    for (int level = 0; level < asset.lod_count; level++) {
        quarry_coverage coverage;
        assert_ok(quarry_cover_texels(&coverage, &asset.lods[level], SIZE, &job), &job);
        comparison miss = compare_with_sculpt(&asset.lods[level], &coverage);
        assert_between(miss.degrees, 0.0, level == 0 ? 0.5 : 12.0);
        assert_between(miss.color, 0.0, level == 0 ? 0.003 : 0.04);
        quarry_free(coverage.owners);
    }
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
    quarry_mix place = {alone, {{1.0f, 0.0f, 0.0f}}};
    return shading_normal(lod, &place, filtered(QUARRY_ASSET_NORMAL, lod->uvs[vertex]));
}

TEST(both_sides_of_a_seam_look_alike) {
    quarry_job job = quarry_default_job();
    const quarry_mesh *lod = &asset.lods[0];
    uint32_t *first = quarry_alloc(lod->vertex_count, sizeof *first, &job);
    assert_ok(quarry_weld_map(first, lod->positions, lod->vertex_count, &job), &job);
    comparison sum = {0};
    int count = 0;
    for (uint32_t vertex = 0; vertex < lod->vertex_count; vertex++) {
        if (first[vertex] == vertex)
            continue;
        assert_memory_equal(&lod->normals[vertex], &lod->normals[first[vertex]], sizeof(vec3s));
        sum.degrees += glm_deg(
            glms_vec3_angle(normal_at_vertex(lod, vertex), normal_at_vertex(lod, first[vertex])));
        sum.color += glms_vec3_distance(filtered(QUARRY_ASSET_COLOR, lod->uvs[vertex]),
                                        filtered(QUARRY_ASSET_COLOR, lod->uvs[first[vertex]]));
        count++;
    }
    assert_in_range(count, 8, lod->vertex_count / 4);
    assert_between(sum.degrees / count, 0.0, 6.0);
    assert_between(sum.color / count, 0.0, 0.04);
    quarry_free(first);
}

static bool repeats_a_chart_nearby(const quarry_coverage *coverage, quarry_asset_map map, int x,
                                   int y) {
    for (int v = quarry_max(y - GUTTER, 0); v <= quarry_min(y + GUTTER, SIZE - 1); v++)
        for (int u = quarry_max(x - GUTTER, 0); u <= quarry_min(x + GUTTER, SIZE - 1); u++)
            if (coverage->owners[v * SIZE + u] && glms_vec3_eqv(texel(map, x, y), texel(map, u, v)))
                return true;
    return false;
}

TEST(no_texel_is_left_empty_for_a_mipmap_to_pick_up) {
    quarry_job job = quarry_default_job();
    quarry_coverage coverage;
    assert_ok(quarry_cover_texels(&coverage, &asset.lods[0], SIZE, &job), &job);
    float darkest = 1.0f;
    for (int i = 0; i < SIZE * SIZE; i++) {
        for (int map = 0; !coverage.owners[i] && map < QUARRY_ASSET_MAP_COUNT; map++)
            assert_true(repeats_a_chart_nearby(&coverage, map, i % SIZE, i / SIZE));
        assert_near(glms_vec3_norm(unpacked(texel(QUARRY_ASSET_NORMAL, i % SIZE, i / SIZE))), 1.0,
                    0.02);
        darkest = glm_min(darkest, texel(QUARRY_ASSET_SURFACE, i % SIZE, i / SIZE).x);
    }
    assert_between(darkest, 0.1, 0.85);
    quarry_free(coverage.owners);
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
        cmocka_unit_test(both_sides_of_a_seam_look_alike),
        cmocka_unit_test(no_texel_is_left_empty_for_a_mipmap_to_pick_up),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, make_rock, release_rock);
}
