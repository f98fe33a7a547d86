#include "formats/codecs/image_file.h"
#include "geometry/raster/draw.h"
#include "image/relief.h"
#include "jobs/statue/marble.h"
#include "support/check.h"
#include "support/files.h"
#include "support/pictures.h"

#include <png.h>

#include <string.h>

static const quarry_rgba STONE = {230, 228, 222, 255}, MARK = {90, 90, 95, 255};
static const quarry_rgba FLAT = {128, 128, 255, 255};

static quarry_statue_def defaults(void) {
    quarry_statue_def def = {0};
    quarry_options_reset(quarry_marble_options, &def);
    return def;
}

static quarry_image plain(int width, int height, quarry_rgba color) {
    quarry_job job = quarry_default_job();
    quarry_image image;
    assert_ok(quarry_image_create(&image, width, height, &job), &job);
    for (size_t i = 0; i < quarry_image_area(&image); i++)
        image.pixels[i] = color;
    return image;
}

/* A speck in the middle, one split over the four corners, and a crack over the side edges whose
 * halves are each too short to be a crack. */
static quarry_texture_set marked_scan(void) {
    quarry_texture_set maps = {.color = plain(512, 512, STONE), .normals = QUARRY_NORMALS_AUTO};
    quarry_draw_dot(&maps.color, quarry_vec2(256, 256), 3.0f, MARK);
    for (int x = 0; x <= 512; x += 512) {
        quarry_draw_dot(&maps.color, quarry_vec2((float)x, 0), 3.0f, MARK);
        quarry_draw_dot(&maps.color, quarry_vec2((float)x, 512), 3.0f, MARK);
        quarry_draw_line(&maps.color, quarry_vec2((float)x - 10, 100.5f),
                         quarry_vec2((float)x + 10, 100.5f), 2.0f, MARK);
    }
    return maps;
}

static quarry_stone prepared(quarry_texture_set maps, quarry_marble_report *report,
                             quarry_statue_def def, quarry_job *job) {
    quarry_stone stone;
    assert_ok(quarry_stone_from_texture_set(&stone, report, &maps, &def, job), job);
    quarry_texture_set_release(&maps);
    return stone;
}

static quarry_float_image bump(int side) {
    quarry_job job = quarry_default_job();
    quarry_float_image height;
    assert_ok(quarry_float_image_create(&height, side, side, &job), &job);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            vec2s offset = glms_vec2_subs(quarry_vec2((float)x, (float)y), 0.5f * (float)side);
            height.values[y * side + x] = expf(-glms_vec2_norm2(offset) / 60.0f);
        }
    }
    return height;
}

TEST(specks_go_and_cracks_stay_across_the_edges_too) {
    quarry_job job = quarry_default_job();
    quarry_marble_report report;
    quarry_stone stone = prepared(marked_scan(), &report, defaults(), &job);
    assert_int_equal(report.specks, 2);
    assert_int_equal(report.cracks, 1);
    const int specks[] = {256 * 512 + 256, 0, 511, 512 * 512 - 1},
              crack[] = {100 * 512, 100 * 512 + 511};
    for (size_t i = 0; i < QUARRY_COUNT(specks); i++) {
        assert_near(stone.color.pixels[specks[i]].r, STONE.r, 2);
        assert_near(stone.cracks.values[specks[i]], 0.0, 0.0);
        assert_memory_equal(&stone.normal.pixels[specks[i]], &FLAT, sizeof FLAT);
    }
    for (size_t i = 0; i < QUARRY_COUNT(crack); i++) {
        assert_true(stone.color.pixels[crack[i]].r < 170);
        assert_true(stone.cracks.values[crack[i]] > 0.5f);
    }
    quarry_stone_release(&stone);
}

TEST(the_stone_is_the_same_for_any_thread_count) {
    quarry_job job = quarry_default_job();
    quarry_marble_report report;
    quarry_statue_def def = defaults();
    def.scan_size = 300;
    job.threads = 1;
    quarry_stone one = prepared(marked_scan(), &report, def, &job);
    job.threads = 3;
    quarry_stone three = prepared(marked_scan(), &report, def, &job);
    assert_int_equal(report.width, 300);
    assert_memory_equal(one.color.pixels, three.color.pixels, 4 * 300 * 300);
    assert_memory_equal(one.normal.pixels, three.normal.pixels, 4 * 300 * 300);
    assert_memory_equal(one.cracks.values, three.cracks.values, 4 * 300 * 300);
    quarry_stone_release(&one);
    quarry_stone_release(&three);
}

static void assert_bump_is_raised(const quarry_stone *stone) {
    assert_true(stone->normal.pixels[27 * 64 + 32].g > 150);
    assert_true(stone->normal.pixels[37 * 64 + 32].g < 105);
    assert_true(stone->normal.pixels[32 * 64 + 37].r > 150);
}

TEST(a_flat_normal_map_gives_way_to_the_height) {
    quarry_job job = noting_job();
    quarry_marble_report report;
    quarry_texture_set maps = {plain(64, 64, STONE), plain(32, 32, FLAT), .height = bump(64)};
    quarry_stone stone = prepared(maps, &report, defaults(), &job);
    assert_int_equal(report.relief, QUARRY_RELIEF_FROM_HEIGHT);
    assert_noted("normal map is flat");
    assert_bump_is_raised(&stone);
    quarry_stone_release(&stone);
}

TEST(green_comes_out_pointing_up_by_name_by_flag_or_by_the_map_itself) {
    static const struct {
        bool points_down;
        quarry_normal_style named, given;
    } cases[] = {
        {true, QUARRY_NORMALS_DIRECTX, QUARRY_NORMALS_AUTO},
        {true, QUARRY_NORMALS_OPENGL, QUARRY_NORMALS_DIRECTX},
        {true, QUARRY_NORMALS_AUTO, QUARRY_NORMALS_AUTO},
        {false, QUARRY_NORMALS_AUTO, QUARRY_NORMALS_AUTO},
    };
    quarry_job job = quarry_default_job();
    quarry_float_image height = bump(64);
    for (size_t k = 0; k < QUARRY_COUNT(cases); k++) {
        quarry_texture_set maps = {plain(64, 64, STONE), .normals = cases[k].named};
        assert_ok(quarry_normals_from_height(&maps.normal, &height, 6.0f, &job), &job);
        for (int i = 0; cases[k].points_down && i < 64 * 64; i++)
            maps.normal.pixels[i].g = UINT8_MAX - maps.normal.pixels[i].g;
        quarry_statue_def def = defaults();
        def.scan_normals = cases[k].given;
        quarry_marble_report report;
        quarry_stone stone = prepared(maps, &report, def, &job);
        assert_int_equal(report.flipped_green, cases[k].points_down);
        assert_bump_is_raised(&stone);
        quarry_stone_release(&stone);
    }
    quarry_float_image_free(&height);
}

static void save_plain_color(const char *path, int width, int height) {
    quarry_job job = quarry_default_job();
    quarry_image color = plain(width, height, STONE);
    assert_ok(quarry_image_write(&color, path, &job), &job);
    quarry_image_free(&color);
}

TEST(a_sixteen_bit_height_gives_normals_without_bands) {
    /* The whole wave is three steps of an 8-bit map tall. */
    uint8_t rows[16][128][2];
    for (int i = 0; i < 16 * 128; i++) {
        int sample = (int)lround(30000 + 400 * sin(2 * GLM_PI * i / 128));
        rows[i / 128][i % 128][0] = (uint8_t)(sample >> 8);
        rows[i / 128][i % 128][1] = (uint8_t)sample;
    }
    enter_empty_folder();
    quarry_bytes png = png_of_kind(128, 16, PNG_COLOR_TYPE_GRAY, 16, false, rows);
    save_bytes("scan/height.png", png.data, png.size);
    quarry_bytes_free(&png);
    save_plain_color("scan/color.png", 128, 16);

    quarry_job job = quarry_default_job();
    quarry_statue_def def = defaults();
    def.marble = "scan";
    quarry_stone stone;
    assert_ok(quarry_stone_read(&stone, &def, &job), &job);
    assert_int_equal(stone.normal.height, 128);
    for (int x = 0; x < 128; x++)
        assert_near(stone.normal.pixels[100 * 128 + x].r, 127.5 - 16.1 * cos(2 * GLM_PI * x / 128),
                    1.5);
    quarry_stone_release(&stone);
}

TEST(a_prepared_folder_is_read_back_as_it_is) {
    quarry_job job = quarry_default_job();
    quarry_statue_def def = defaults();
    quarry_texture_set maps = marked_scan();
    quarry_marble_report report;
    enter_empty_folder();
    assert_ok(quarry_image_write(&maps.color, "scan/a_col.png", &job), &job);
    assert_ok(quarry_marble_prepare(&report, "scan", "stone", &def, &job), &job);
    assert_int_equal(count_entries("stone"), 4);
    assert_fails(quarry_marble_prepare(&report, "scan", "scan/", &def, &job), &job, QUARRY_IO_ERROR,
                 "overwrite");

    quarry_stone direct = prepared(maps, &report, def, &job), again;
    def.marble = "stone";
    assert_ok(quarry_stone_read(&again, &def, &job), &job);
    assert_memory_equal(direct.color.pixels, again.color.pixels, 4 * 512 * 512);
    assert_memory_equal(direct.normal.pixels, again.normal.pixels, 4 * 512 * 512);
    assert_near(again.cracks.values[100 * 512], direct.cracks.values[100 * 512], 0.003);
    quarry_stone_release(&direct);
    quarry_stone_release(&again);
}

TEST(a_scan_that_does_not_tile_is_warned_of) {
    quarry_job job = noting_job();
    quarry_texture_set maps = {.color = plain(64, 64, STONE)};
    for (int i = 0; i < 64 * 64; i++)
        maps.color.pixels[i].g = (uint8_t)(100 + i % 64);
    quarry_marble_report report;
    quarry_stone stone = prepared(maps, &report, defaults(), &job);
    assert_noted("does not tile");
    quarry_stone_release(&stone);
}

static bool attempt_reading(void *def, quarry_job *job) {
    quarry_stone stone;
    bool ok = quarry_stone_read(&stone, def, job);
    quarry_stone_release(&stone);
    return ok;
}

TEST(preparing_survives_running_out_of_memory) {
    enter_empty_folder();
    save_plain_color("scan/color.png", 32, 16);
    save_plain_color("scan/roughness.png", 20, 20);
    quarry_statue_def def = defaults();
    def.marble = "scan";
    assert_survives_no_memory(attempt_reading, &def);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(specks_go_and_cracks_stay_across_the_edges_too),
        cmocka_unit_test(the_stone_is_the_same_for_any_thread_count),
        cmocka_unit_test(a_flat_normal_map_gives_way_to_the_height),
        cmocka_unit_test(green_comes_out_pointing_up_by_name_by_flag_or_by_the_map_itself),
        cmocka_unit_test(a_sixteen_bit_height_gives_normals_without_bands),
        cmocka_unit_test(a_prepared_folder_is_read_back_as_it_is),
        cmocka_unit_test(a_scan_that_does_not_tile_is_warned_of),
        cmocka_unit_test(preparing_survives_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
