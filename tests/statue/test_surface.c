#include "image/components.h"
#include "scene/statue.h"
#include "statue/cracks/cells.h"
#include "statue/cracks/composition.h"
#include "statue/cracks/fracture.h"
#include "statue/stone/synthetic.h"
#include "statue/surface/surface.h"
#include "support/check.h"
#include "support/figures.h"

#include <string.h>

static quarry_job job;
static quarry_statue_def def;
static quarry_figure figure;

static int make_figure(void **state __attribute__((unused))) {
    job = quarry_default_job();
    quarry_options_reset(quarry_pose_options, &def);
    quarry_options_reset(quarry_figure_options, &def);
    quarry_options_reset(quarry_surface_options, &def);
    def.triangles = 12000;
    quarry_mesh mesh = test_figure((test_figure_def){0});
    assert_ok(quarry_figure_make(&figure, &mesh, &def, &job), &job);
    quarry_mesh_release(&mesh);
    return 0;
}

static int free_figure(void **state __attribute__((unused))) {
    quarry_figure_release(&figure);
    return 0;
}

/* The step across the tile's edges must be like the steps beside them. */
static void assert_seamless(const quarry_float_image *tile) {
    double across[3] = {0};
    for (int i = 0; i < tile->width; i++) {
        for (int at = -1; at <= 1; at++) {
            across[at + 1] += fabsf(quarry_float_image_at(tile, at, i, QUARRY_EDGES_WRAP) -
                                    quarry_float_image_at(tile, at - 1, i, QUARRY_EDGES_WRAP));
            across[at + 1] += fabsf(quarry_float_image_at(tile, i, at, QUARRY_EDGES_WRAP) -
                                    quarry_float_image_at(tile, i, at - 1, QUARRY_EDGES_WRAP));
        }
    }
    assert_between(across[1], 1e-3, 0.7 * (across[0] + across[2]));
}

TEST(stone_web_and_cells_all_tile) {
    quarry_stone stone;
    assert_ok(quarry_stone_synthesise(&stone, QUARRY_STONE_WHITE, 256, 1, &job), &job);
    assert_seamless(&stone.roughness);
    quarry_stone_release(&stone);

    quarry_float_image tile;
    assert_ok(quarry_float_image_create(&tile, 512, 512, &job), &job);
    quarry_draw_web(&tile, 1);
    assert_seamless(&tile);
    quarry_draw_cells(&tile, 1, &job);
    assert_seamless(&tile);
    quarry_float_image_free(&tile);
}

TEST(the_stone_is_the_same_on_any_number_of_threads) {
    quarry_stone stones[2];
    for (int i = 0; i < 2; i++) {
        quarry_job own = quarry_default_job();
        own.threads = 1 + 2 * i;
        assert_ok(quarry_stone_synthesise(&stones[i], QUARRY_STONE_WHITE, 128, 5, &own), &own);
    }
    assert_memory_equal(stones[0].color.pixels, stones[1].color.pixels, 128 * 128 * 4);
    quarry_stone_release(&stones[0]);
    quarry_stone_release(&stones[1]);
}

static bool synthesise(void *context __attribute__((unused)), quarry_job *own) {
    quarry_stone stone;
    bool ok = quarry_stone_synthesise(&stone, QUARRY_STONE_WHITE, 16, 1, own);
    quarry_stone_release(&stone);
    return ok;
}

TEST(the_stone_survives_running_out_of_memory) {
    assert_survives_no_memory(synthesise, NULL);
}

static int pixels_above(const quarry_float_image *field, int from_column, int columns,
                        float level) {
    int count = 0;
    for (int y = 0; y < field->height; y++) {
        for (int x = from_column; x < from_column + columns; x++)
            count += quarry_float_image_at(field, x, y, QUARRY_EDGES_CLAMP) > level;
    }
    return count;
}

TEST(a_fracture_has_needle_tips_at_any_threshold) {
    quarry_float_image field;
    assert_ok(quarry_float_image_create(&field, 1024, 1024, &job), &job);
    quarry_fracture_canvas canvas = {&field, &field, QUARRY_EDGES_CLAMP, quarry_random_start(3, 0)};
    quarry_draw_fracture(
        &canvas, (quarry_fracture){.start = {{0.1f, 0.5f}}, .length = 0.8f, .half_width = 0.005f});
    int first = 0;
    int last = field.width - 1;
    while (pixels_above(&field, first, 1, 0.1f) == 0)
        first++;
    while (pixels_above(&field, last, 1, 0.1f) == 0)
        last--;

    /* A lower threshold widens the line, but not into round ends. */
    const float levels[] = {0.25f, 0.5f, 0.75f};
    float wider = INFINITY;
    for (size_t i = 0; i < QUARRY_COUNT(levels); i++) {
        float middle = pixels_above(&field, (first + last) / 2 - 100, 200, levels[i]) / 200.0f;
        assert_between(middle, 3.0, 0.8 * wider);
        assert_between(pixels_above(&field, first, 4, levels[i]) / 4.0, 0.0, 0.25 * middle);
        assert_between(pixels_above(&field, last - 3, 4, levels[i]) / 4.0, 0.0, 0.25 * middle);
        wider = middle;
    }
    quarry_float_image_free(&field);
}

static int count_big_inlays(const quarry_image *masks) {
    quarry_scratch scratch = {0};
    quarry_byte_image inlays;
    assert_ok(quarry_scratch_byte_image(&scratch, &inlays, masks->width, masks->height, &job),
              &job);
    for (size_t i = 0; i < quarry_image_area(masks); i++)
        inlays.values[i] = masks->pixels[i].r > 127 ? QUARRY_ON : 0;
    quarry_components found;
    assert_ok(
        quarry_components_find(&found, &inlays, QUARRY_JOIN_CORNERS, QUARRY_EDGES_CLAMP, &job),
        &job);
    int count = 0;
    for (size_t i = 0; i < found.count; i++)
        count += found.items[i].area > 0.0008 * masks->height * masks->height;
    quarry_components_release(&found);
    quarry_scratch_free(&scratch);
    return count;
}

TEST(each_seed_composes_four_or_five_inlays_of_its_own) {
    quarry_image before = {0};
    for (uint32_t seed = 1; seed <= 4; seed++) {
        quarry_image masks;
        assert_ok(quarry_compose_masks(&masks, &figure, seed, &job), &job);
        assert_in_range(count_big_inlays(&masks), 4, 5);
        if (before.pixels)
            assert_true(memcmp(before.pixels, masks.pixels, quarry_image_area(&masks) * 4) != 0);
        quarry_image_free(&before);
        before = masks;
    }
    quarry_image_free(&before);
}

/* Dresses the figure in a tiny stone, which spares making the default one. */
static quarry_statue_data add_surface(quarry_scene *scene, quarry_cracks cracks,
                                      const quarry_image *masks) {
    quarry_stone stone;
    def.cracks = cracks;
    assert_ok(quarry_stone_synthesise(&stone, QUARRY_STONE_WHITE, 16, 1, &job) &&
                  quarry_statue_add_surface(scene, &figure, &def, &stone, masks, &job),
              &job);
    quarry_stone_release(&stone);
    quarry_statue_data statue;
    quarry_statue_data_read(&statue, scene);
    return statue;
}

TEST(emitters_lie_in_inlays_below_the_neck) {
    quarry_scene scene;
    quarry_statue_data statue = add_surface(&scene, QUARRY_CRACKS_FRACTURES, NULL);
    const quarry_image *masks = quarry_scene_find_image(&scene, QUARRY_MASKS_IMAGE);
    assert_int_equal(statue.emitter_count, QUARRY_MOST_EMITTERS);
    int members[QUARRY_HOTSPOTS] = {0};
    for (int i = 0; i < statue.emitter_count; i++) {
        vec4s emitter = statue.emitters[i];
        int x = (int)((emitter.x / statue.mask_span + 0.5f) * masks->width);
        int y = (int)((1.0f - emitter.y) * masks->height);
        assert_true(masks->pixels[y * masks->width + x].r > 0.7 * 255);
        assert_true(emitter.y < figure.landmarks.chin.y);
        members[(int)emitter.w]++;
    }
    for (int hotspot = 1; hotspot < QUARRY_HOTSPOTS; hotspot++)
        assert_int_equal(members[0], 2 * members[hotspot]);
    assert_true(glms_vec3_distance(glms_vec3(statue.emitters[0]), figure.landmarks.chest) < 0.2f);
    quarry_scene_release(&scene);
}

TEST(with_no_inlays_cracks_emit_and_with_no_cracks_nothing_does) {
    quarry_scene scene;
    quarry_image blank = {1, 1, &(quarry_rgba){0, 0, 0, 255}};
    assert_int_equal(add_surface(&scene, QUARRY_CRACKS_CELLS, NULL).emitter_count,
                     QUARRY_MOST_EMITTERS);
    quarry_scene_release(&scene);
    assert_int_equal(add_surface(&scene, QUARRY_CRACKS_NONE, NULL).emitter_count, 0);
    quarry_scene_release(&scene);
    assert_int_equal(add_surface(&scene, QUARRY_CRACKS_TRACED, &blank).emitter_count, 0);
    quarry_scene_release(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stone_web_and_cells_all_tile),
        cmocka_unit_test(the_stone_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(the_stone_survives_running_out_of_memory),
        cmocka_unit_test(a_fracture_has_needle_tips_at_any_threshold),
        cmocka_unit_test(each_seed_composes_four_or_five_inlays_of_its_own),
        cmocka_unit_test(emitters_lie_in_inlays_below_the_neck),
        cmocka_unit_test(with_no_inlays_cracks_emit_and_with_no_cracks_nothing_does),
    };
    return cmocka_run_group_tests(tests, make_figure, free_figure);
}
