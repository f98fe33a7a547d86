#include "base/random.h"
#include "formats/codecs/portable_texture.h"
#include "support/check.h"
#include "support/files.h"
#include "support/pictures.h"

#include <png.h>

#include <string.h>

static const quarry_image_format formats[] = {QUARRY_IMAGE_PNG, QUARRY_IMAGE_JPEG,
                                              QUARRY_IMAGE_WEBP};

static quarry_image speckles(bool opaque) {
    static quarry_rgba pixels[37 * 21];
    for (uint32_t i = 0; i < QUARRY_COUNT(pixels); i++) {
        uint32_t hash = quarry_hash(i + 1);
        uint8_t alpha = i % 3 ? (uint8_t)(hash >> 24) : 0;
        pixels[i] = (quarry_rgba){hash, hash >> 8, hash >> 16, opaque ? UINT8_MAX : alpha};
    }
    return (quarry_image){37, 21, pixels};
}

/* Uses the bytes up. */
static quarry_image decoded(quarry_bytes bytes) {
    quarry_job job = quarry_default_job();
    quarry_image image;
    assert_ok(quarry_image_decode(&image, bytes.data, bytes.size, &job), &job);
    quarry_bytes_free(&bytes);
    return image;
}

static void assert_last_pixel(quarry_bytes bytes, quarry_rgba expected, int slack) {
    quarry_image image = decoded(bytes);
    quarry_rgba pixel = image.pixels[quarry_image_area(&image) - 1];
    assert_near(pixel.r, expected.r, slack);
    assert_near(pixel.g, expected.g, slack);
    assert_near(pixel.b, expected.b, slack);
    assert_int_equal(pixel.a, expected.a);
    quarry_image_free(&image);
}

TEST(png_and_lossless_webp_keep_every_byte_even_under_transparency) {
    for (int i = 0; i < 4; i++) {
        quarry_image original = speckles(i % 2);
        quarry_image_format format = i < 2 ? QUARRY_IMAGE_PNG : QUARRY_IMAGE_WEBP;
        quarry_image image = decoded(encoded_picture(&original, format, QUARRY_LOSSLESS));
        assert_int_equal(image.width, original.width);
        assert_memory_equal(image.pixels, original.pixels, 4 * quarry_image_area(&original));
        quarry_image_free(&image);
    }
}

TEST(lossy_webp_heeds_the_quality_and_keeps_alpha) {
    quarry_image original = speckles(false);
    quarry_bytes rough = encoded_picture(&original, QUARRY_IMAGE_WEBP, 10);
    quarry_bytes fine = encoded_picture(&original, QUARRY_IMAGE_WEBP, 95);
    assert_true(rough.size < fine.size);
    quarry_image image = decoded(rough);
    for (size_t i = 0; i < quarry_image_area(&image); i++)
        assert_int_equal(image.pixels[i].a, original.pixels[i].a);
    quarry_image_free(&image);
    quarry_bytes_free(&fine);
}

TEST(every_kind_of_png_becomes_rgba) {
    assert_last_pixel(png_of_kind(2, 1, PNG_COLOR_TYPE_GRAY, 2, false, "\x20"),
                      (quarry_rgba){170, 170, 170, 255}, 0);
    assert_last_pixel(png_of_kind(1, 1, PNG_COLOR_TYPE_GA, 8, false, "\x40\x80"),
                      (quarry_rgba){64, 64, 64, 128}, 0);
    assert_last_pixel(png_of_kind(2, 2, PNG_COLOR_TYPE_PALETTE, 1, true, "\0\x40"),
                      (quarry_rgba){0, 0, 255, 128}, 0);
    assert_last_pixel(png_of_kind(1, 1, PNG_COLOR_TYPE_RGB, 16, false, "\x10\x10\x80\x80\xff\xff"),
                      (quarry_rgba){16, 128, 255, 255}, 0);
}

TEST(progressive_grey_and_cmyk_jpegs_become_rgba) {
    assert_last_pixel(progressive_jpeg(20, (uint8_t[]){90}, 1), (quarry_rgba){90, 90, 90, 255}, 2);
    assert_last_pixel(progressive_jpeg(20, (uint8_t[]){200, 100, 50}, 3),
                      (quarry_rgba){200, 100, 50, 255}, 3);
    assert_last_pixel(progressive_jpeg(20, (uint8_t[]){255, 128, 0, 200}, 4),
                      (quarry_rgba){200, 100, 0, 255}, 3);
}

TEST(a_field_keeps_sixteen_bits) {
    quarry_job job = quarry_default_job();
    quarry_bytes png = png_of_kind(2, 1, PNG_COLOR_TYPE_GRAY, 16, false, "\x12\x34\x12\x35");
    quarry_float_image field;
    assert_ok(quarry_float_image_decode(&field, 1, png.data, png.size, &job), &job);
    assert_near(field.values[0] * 65535.0, 0x1234, 0.01);
    assert_near(field.values[1] * 65535.0, 0x1235, 0.01);
    quarry_float_image_free(&field);
    quarry_bytes_free(&png);
}

TEST(all_eight_exif_orientations_are_applied_in_both_byte_orders) {
    /* The stored quarters are A B over C D. This is how each orientation shows them. */
    static const char *const shown[] = {"ABCD", "BADC", "DCBA", "CDAB",
                                        "ACBD", "CADB", "DBCA", "BDAC"};
    quarry_rgba pixels[32 * 16];
    for (int i = 0; i < 32 * 16; i++) {
        uint8_t grey = (uint8_t)(60 * (2 * (i >= 32 * 8) + (i % 32 >= 16)));
        pixels[i] = (quarry_rgba){grey, grey, grey, UINT8_MAX};
    }
    for (int i = 0; i < 16; i++) {
        int orientation = i / 2 + 1;
        quarry_bytes jpeg = encoded_picture(&(quarry_image){32, 16, pixels}, QUARRY_IMAGE_JPEG, 95);
        add_exif_orientation(&jpeg, orientation, i % 2);
        quarry_image image = decoded(jpeg);
        assert_int_equal(image.width, orientation <= 4 ? 32 : 16);
        const int corners[] = {0, image.width - 1, 32 * 16 - image.width, 32 * 16 - 1};
        for (int k = 0; k < 4; k++)
            assert_near(image.pixels[corners[k]].g, 60 * (shown[orientation - 1][k] - 'A'), 3);
        quarry_image_free(&image);
    }
}

TEST(a_picture_cut_off_anywhere_is_refused) {
    quarry_job job = quarry_default_job();
    quarry_image original = speckles(true), image;
    for (size_t i = 0; i < QUARRY_COUNT(formats); i++) {
        quarry_bytes whole = encoded_picture(&original, formats[i], 80);
        for (size_t size = 12; size + 4 < whole.size; size += 17) {
            assert_fails(quarry_image_decode(&image, whole.data, size, &job), &job, QUARRY_BAD_FILE,
                         "damaged or cut off");
            assert_null(image.pixels);
        }
        quarry_bytes_free(&whole);
    }
}

TEST(a_huge_picture_is_refused_before_memory_is_taken) {
    quarry_job job = quarry_default_job();
    quarry_image original = speckles(true), image;
    quarry_bytes jpeg = encoded_picture(&original, QUARRY_IMAGE_JPEG, 80);
    uint8_t *frame_header = memmem(jpeg.data, jpeg.size, "\xff\xc0", 2);
    frame_header[5] = frame_header[7] = 0x50;
    quarry_limit_allocations(0);
    bool ok = quarry_image_decode(&image, jpeg.data, jpeg.size, &job);
    quarry_limit_allocations(-1);
    assert_fails(ok, &job, QUARRY_TOO_LARGE, "scale it down");
    quarry_bytes_free(&jpeg);
}

TEST(other_formats_are_named_with_the_way_out) {
    quarry_job job = quarry_default_job();
    quarry_image image;
    enter_empty_folder();
    save_bytes("photo.jpg",
               "\0\0\0\x18"
               "ftypheic",
               12);
    assert_fails(quarry_image_read(&image, "photo.jpg", &job), &job, QUARRY_UNSUPPORTED,
                 "photo.jpg: HEIC pictures can't be read: export it as PNG");
    save_text("notes.png", "some words");
    assert_fails(quarry_image_read(&image, "notes.png", &job), &job, QUARRY_BAD_FILE,
                 "notes.png: this is not a picture");
}

TEST(the_extension_chooses_the_format_in_any_case) {
    static const char *const names[] = {"a.png", "b.JPEG", "c.WebP"};
    quarry_job job = quarry_default_job();
    quarry_image original = speckles(true);
    enter_empty_folder();
    for (size_t i = 0; i < QUARRY_COUNT(names); i++) {
        quarry_bytes file;
        assert_ok(quarry_image_write(&original, names[i], &job), &job);
        assert_ok(quarry_file_read(&file, names[i], QUARRY_ANY_SIZE, &job), &job);
        assert_int_equal(quarry_image_format_of(file.data, file.size), formats[i]);
        quarry_bytes_free(&file);
    }
    assert_fails(quarry_image_write(&original, "d.gif", &job), &job, QUARRY_BAD_OPTION, "d.gif");
    assert_int_equal(count_entries("."), 3);
}

static quarry_image_format made_portable(bool opaque, bool shows_alpha, int quality) {
    quarry_job job = quarry_default_job();
    quarry_image original = speckles(opaque);
    quarry_texture texture = {.encoded = encoded_picture(&original, QUARRY_IMAGE_WEBP, quality)};
    quarry_bytes portable;
    assert_ok(quarry_texture_portable_copy(&portable, &texture, shows_alpha, &job), &job);
    quarry_image_format format = quarry_image_format_of(portable.data, portable.size);
    quarry_bytes_free(&texture.encoded);
    quarry_bytes_free(&portable);
    return format;
}

TEST(a_webp_texture_becomes_jpeg_only_if_that_loses_nothing_new) {
    assert_int_equal(made_portable(true, true, 80), QUARRY_IMAGE_JPEG);
    assert_int_equal(made_portable(false, false, 80), QUARRY_IMAGE_JPEG);
    assert_int_equal(made_portable(false, true, 80), QUARRY_IMAGE_PNG);
    assert_int_equal(made_portable(true, true, QUARRY_LOSSLESS), QUARRY_IMAGE_PNG);
}

static bool attempt_round_trip(void *format, quarry_job *job) {
    quarry_image original = speckles(false), image = {0};
    quarry_bytes bytes = {0};
    bool ok = quarry_image_encode(&bytes, &original, *(quarry_image_format *)format, 80, job) &&
              quarry_image_decode(&image, bytes.data, bytes.size, job);
    quarry_image_free(&image);
    quarry_bytes_free(&bytes);
    return ok;
}

TEST(codecs_survive_running_out_of_memory) {
    for (size_t i = 0; i < QUARRY_COUNT(formats); i++)
        assert_survives_no_memory(attempt_round_trip, (void *)&formats[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_and_lossless_webp_keep_every_byte_even_under_transparency),
        cmocka_unit_test(lossy_webp_heeds_the_quality_and_keeps_alpha),
        cmocka_unit_test(every_kind_of_png_becomes_rgba),
        cmocka_unit_test(progressive_grey_and_cmyk_jpegs_become_rgba),
        cmocka_unit_test(a_field_keeps_sixteen_bits),
        cmocka_unit_test(all_eight_exif_orientations_are_applied_in_both_byte_orders),
        cmocka_unit_test(a_picture_cut_off_anywhere_is_refused),
        cmocka_unit_test(a_huge_picture_is_refused_before_memory_is_taken),
        cmocka_unit_test(other_formats_are_named_with_the_way_out),
        cmocka_unit_test(the_extension_chooses_the_format_in_any_case),
        cmocka_unit_test(a_webp_texture_becomes_jpeg_only_if_that_loses_nothing_new),
        cmocka_unit_test(codecs_survive_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
