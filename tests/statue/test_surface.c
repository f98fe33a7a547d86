#include "scene/statue/statue.h"
#include "statue/cracks/cells.h"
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
    quarry_options_reset(quarry_layout_options, &def);
    def.pieces = 0;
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

/* Dresses the figure in a tiny stone, which spares making the default one. */
static quarry_statue_data add_surface(quarry_scene *scene, quarry_cracks cracks,
                                      const quarry_image *masks) {
    quarry_stone stone;
    static quarry_surface_report report;
    def.cracks = cracks;
    assert_ok(quarry_stone_synthesise(&stone, QUARRY_STONE_WHITE, 16, 1, &job) &&
                  quarry_statue_add_surface(scene, &report, &figure, &def, &stone, masks, &job),
              &job);
    quarry_stone_release(&stone);
    quarry_statue_data statue;
    quarry_statue_data_read(&statue, scene);
    return statue;
}

TEST(with_no_wounds_cracks_emit_and_with_no_cracks_nothing_does) {
    quarry_scene scene;
    assert_true(add_surface(&scene, QUARRY_CRACKS_CELLS, NULL).emitter_count > 0);
    quarry_scene_release(&scene);
    assert_int_equal(add_surface(&scene, QUARRY_CRACKS_NONE, NULL).emitter_count, 0);
    quarry_scene_release(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stone_web_and_cells_all_tile),
        cmocka_unit_test(the_stone_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(the_stone_survives_running_out_of_memory),
        cmocka_unit_test(a_fracture_has_needle_tips_at_any_threshold),
        cmocka_unit_test(with_no_wounds_cracks_emit_and_with_no_cracks_nothing_does),
    };
    return cmocka_run_group_tests(tests, make_figure, free_figure);
}
