#include "geometry/raster/draw.h"
#include "geometry/raster/sheet.h"
#include "support/check.h"
#include "support/shapes.h"

#include <string.h>

enum {
    SIDE = 64
};

static quarry_rgba pixel(const quarry_image *image, int x, int y) {
    return image->pixels[y * image->width + x];
}

static int marked_pixels(const quarry_image *image) {
    int count = 0;
    for (size_t i = 0; i < quarry_image_area(image); i++)
        count += memcmp(&image->pixels[i], &QUARRY_PAPER, sizeof(quarry_rgba)) != 0;
    return count;
}

TEST(each_sample_names_the_nearest_point_under_its_pixel) {
    quarry_job job = quarry_default_job();
    quarry_mesh ball = shape_sphere(2.0f, 16);
    quarry_view view = quarry_view_of(quarry_mesh_bounds(&ball), 0.7f, 0.3f, SIDE, SIDE);
    quarry_raster raster;
    assert_ok(quarry_rasterize(&raster, &ball, &view, &job), &job);

    float radius = 2.0f * view.pixels_per_unit;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int column = i % SIDE, row = i / SIDE;
        vec2s centre = quarry_vec2(column + 0.5f, row + 0.5f);
        float distance = glms_vec2_distance(centre, quarry_vec2(0.5f * SIDE, 0.5f * SIDE));
        const quarry_sample *sample = &raster.samples[i];
        if (distance > radius)
            assert_int_equal(sample->triangle, QUARRY_NO_INDEX);
        if (distance > 0.95f * radius)
            continue;
        assert_int_not_equal(sample->triangle, QUARRY_NO_INDEX);
        vec3s seen = quarry_view_project(&view, quarry_sample_blend(sample, &ball, ball.positions));
        assert_near(seen.x, centre.x, 1e-3);
        assert_near(seen.y, centre.y, 1e-3);
        assert_near(seen.z, sample->depth, 1e-4);
        assert_true(sample->depth > 0.0f);
    }
    quarry_raster_release(&raster);
    quarry_mesh_release(&ball);
}

TEST(a_cut_away_shows_the_inside_in_red) {
    quarry_job job = quarry_default_job();
    quarry_mesh ball = shape_sphere(1.0f, 6);
    quarry_view view = quarry_view_of(quarry_mesh_bounds(&ball), 0.0f, 0.0f, SIDE, SIDE);
    for (int cut = 0; cut < 2; cut++) {
        quarry_image image;
        view.cut_away = cut;
        assert_ok(quarry_rasterize_shaded(&image, &ball, &view, NULL, &job), &job);
        quarry_rgba middle = pixel(&image, SIDE / 2, SIDE / 2);
        assert_int_equal(middle.r > 3 * middle.g / 2, cut);
        assert_int_equal(pixel(&image, 0, 0).r, QUARRY_PAPER.r);
        quarry_image_free(&image);
    }
    quarry_mesh_release(&ball);
}

TEST(marks_are_antialiased_and_clipped) {
    quarry_job job = quarry_default_job();
    quarry_image image;
    assert_ok(quarry_blank_canvas(&image, SIDE, SIDE, &job), &job);
    quarry_draw_dot(&image, quarry_vec2(-1e9f, NAN), 5.0f, QUARRY_INK);
    quarry_draw_text(&image, quarry_vec2(500.0f, 10.0f), 12.0f, QUARRY_INK, "far \xff");
    assert_int_equal(marked_pixels(&image), 0);

    quarry_draw_line(&image, quarry_vec2(-50.0f, 10.0f), quarry_vec2(500.0f, 10.0f), 1.0f,
                     QUARRY_INK);
    assert_int_equal(marked_pixels(&image), 2 * SIDE);
    assert_near(pixel(&image, 5, 9).r, 0.5 * (QUARRY_INK.r + QUARRY_PAPER.r), 1.0);
    quarry_image_free(&image);
}

TEST(every_printable_character_has_a_shape_of_its_own) {
    quarry_job job = quarry_default_job();
    quarry_image glyphs['~' + 1] = {0};
    for (int letter = ' '; letter <= '~'; letter++) {
        char text[2] = {(char)letter, 0};
        assert_ok(quarry_blank_canvas(&glyphs[letter], 20, 28, &job), &job);
        quarry_draw_text(&glyphs[letter], quarry_vec2(4.0f, 18.0f), 12.0f, QUARRY_INK, text);
        for (int other = ' '; other < letter; other++)
            assert_memory_not_equal(glyphs[letter].pixels, glyphs[other].pixels,
                                    sizeof(quarry_rgba) * 20 * 28);
    }
    for (int letter = ' '; letter <= '~'; letter++)
        quarry_image_free(&glyphs[letter]);
}

static bool draw_sheet(void *context, quarry_job *job) {
    const quarry_mesh *mesh = context;
    quarry_view view = quarry_view_of(quarry_mesh_bounds(mesh), 0.0f, 0.0f, SIDE, SIDE);
    quarry_sheet sheet;
    bool ok = quarry_sheet_create(&sheet, 3, 2, SIDE, SIDE, job) &&
              quarry_sheet_put_mesh(&sheet, 2, mesh, &view, NULL, "a label too long to fit", job);
    /* The third cell begins the second row, and nothing spills into the cell beside it. */
    for (int y = 0; ok && y < sheet.image.height; y++)
        for (int x = 0; x < sheet.image.width; x++)
            if (2 * x > sheet.image.width || 2 * y < sheet.image.height)
                assert_int_equal(pixel(&sheet.image, x, y).r, QUARRY_PAPER.r);
    if (ok)
        assert_true(marked_pixels(&sheet.image) > SIDE * SIDE / 2);
    quarry_image_free(&sheet.image);
    return ok;
}

TEST(a_sheet_keeps_each_picture_and_label_in_its_cell) {
    quarry_mesh box = shape_box(glms_vec3_one(), 1);
    assert_survives_no_memory(draw_sheet, &box);
    quarry_mesh_release(&box);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sample_names_the_nearest_point_under_its_pixel),
        cmocka_unit_test(a_cut_away_shows_the_inside_in_red),
        cmocka_unit_test(marks_are_antialiased_and_clipped),
        cmocka_unit_test(every_printable_character_has_a_shape_of_its_own),
        cmocka_unit_test(a_sheet_keeps_each_picture_and_label_in_its_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
