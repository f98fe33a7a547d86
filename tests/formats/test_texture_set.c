#include "formats/texture_set/read.h"
#include "support/check.h"
#include "support/files.h"

#include <zip.h>

#include <string.h>

/* Each map is one grey, which tells which file was taken. */
static void save_grey(const char *path, uint8_t grey) {
    save_png(path, (quarry_rgba){grey, grey, grey, UINT8_MAX});
}

static void save_zip(const char *path, const char *const *files) {
    zip_t *zip = zip_open(path, ZIP_CREATE, NULL);
    for (; *files; files++)
        assert_true(zip_file_add(zip, *files, zip_source_file(zip, *files, 0, 0), 0) >= 0);
    assert_int_equal(zip_close(zip), 0);
}

static quarry_texture_set read_scan(const char *path, quarry_job *job) {
    quarry_texture_set maps;
    assert_ok(quarry_texture_set_read(&maps, path, job), job);
    return maps;
}

TEST(an_ambientcg_zip_gives_its_opengl_normals_and_no_preview) {
    static const char *const files[] = {"Marble001.png",
                                        "Marble001_1K-PNG_Color.png",
                                        "Marble001_1K-PNG_NormalDX.png",
                                        "Marble001_1K-PNG_NormalGL.png",
                                        "Marble001_1K-PNG_Displacement.png",
                                        "Marble001_1K-PNG_Roughness.png",
                                        "Marble001_1K-PNG_AmbientOcclusion.png",
                                        "__MACOSX/._Marble001_1K-PNG_Color.png",
                                        NULL};
    quarry_job job = quarry_default_job();
    enter_empty_folder();
    for (int i = 0; files[i]; i++)
        save_grey(files[i], (uint8_t)i);
    save_zip("scan.zip", files);

    quarry_texture_set maps = read_scan("scan.zip", &job);
    assert_int_equal(maps.color.pixels[0].r, 1);
    assert_int_equal(maps.normal.pixels[0].r, 3);
    assert_int_equal(maps.normals, QUARRY_NORMALS_OPENGL);
    assert_near(maps.height.values[0] * 255, 4, 1e-3);
    assert_near(maps.roughness.values[0] * 255, 5, 1e-3);
    quarry_texture_set_release(&maps);
}

TEST(a_poly_haven_folder_gives_roughness_from_its_packed_map) {
    quarry_job job = noting_job();
    enter_empty_folder();
    save_grey("scan/textures/rough_marble_DIFF_2k.PNG", 200);
    save_grey("scan/textures/rough_marble_ao_2k.png", 1);
    save_grey("scan/textures/rough_marble_nor_dx_2k.png", 2);
    save_text("scan/textures/rough_marble_nor_gl_2k.exr", "v/1\x01");
    save_text("scan/textures/rough_marble_disp_2k.exr", "v/1\x01");
    save_png("scan/textures/rough_marble_arm_2k.png", (quarry_rgba){255, 51, 0, 255});
    save_text("scan/rough_marble_2k.blend", "BLENDER");

    quarry_texture_set maps = read_scan("scan", &job);
    assert_int_equal(maps.color.pixels[0].r, 200);
    assert_int_equal(maps.normals, QUARRY_NORMALS_DIRECTX);
    assert_near(maps.roughness.values[0], 0.2, 1e-6);
    assert_null(maps.height.values);
    assert_noted("disp_2k.exr is left out");
    quarry_texture_set_release(&maps);
}

TEST(gloss_is_turned_into_roughness_and_one_picture_is_a_colour_map) {
    quarry_job job = quarry_default_job();
    enter_empty_folder();
    save_grey("scan/Base Color.png", 200);
    save_grey("scan/Base Gloss.png", 51);
    quarry_texture_set maps = read_scan("scan", &job);
    assert_near(maps.roughness.values[0], 0.8, 1e-6);
    quarry_texture_set_release(&maps);

    maps = read_scan("scan/Base Gloss.png", &job);
    assert_int_equal(maps.color.pixels[0].r, 51);
    quarry_texture_set_release(&maps);
}

TEST(a_scan_needs_exactly_one_colour_map_that_can_be_read) {
    quarry_job job = quarry_default_job();
    quarry_texture_set maps;
    enter_empty_folder();
    save_grey("scan/a_normal.png", 1);
    assert_fails(quarry_texture_set_read(&maps, "scan", &job), &job, QUARRY_BAD_IMAGE,
                 "scan: there is no colour map");
    save_text("scan/a_color.png", "not this");
    assert_fails(quarry_texture_set_read(&maps, "scan", &job), &job, QUARRY_BAD_FILE,
                 "scan/a_color.png");
    save_grey("scan/b_color.png", 1);
    assert_fails(quarry_texture_set_read(&maps, "scan", &job), &job, QUARRY_BAD_IMAGE,
                 "more than one");
    assert_fails(quarry_texture_set_read(&maps, "gone.zip", &job), &job, QUARRY_IO_ERROR,
                 "gone.zip");
}

/* Rewrites the unpacked size that a zip of one file declares, in both places. */
static void save_with_declared_size(const char *path, const quarry_bytes *zip, uint32_t size) {
    uint8_t *directory = memmem(zip->data, zip->size, "PK\x01\x02", 4);
    for (int i = 0; i < 4; i++)
        zip->data[22 + i] = directory[24 + i] = (uint8_t)(size >> 8 * i);
    save_bytes(path, zip->data, zip->size);
}

TEST(a_zip_that_is_cut_off_too_large_or_lying_is_refused) {
    quarry_job job = quarry_default_job();
    quarry_texture_set maps;
    quarry_bytes zip;
    enter_empty_folder();
    save_bytes("color.png", (uint8_t[100000]){0}, 100000);
    save_zip("scan.zip", (const char *[]){"color.png", NULL});
    assert_ok(quarry_file_read(&zip, "scan.zip", QUARRY_ANY_SIZE, &job), &job);

    save_bytes("cut.zip", zip.data, zip.size / 2);
    assert_fails(quarry_texture_set_read(&maps, "cut.zip", &job), &job, QUARRY_BAD_FILE,
                 "download it again");
    save_with_declared_size("large.zip", &zip, 1U << 31);
    assert_fails(quarry_texture_set_read(&maps, "large.zip", &job), &job, QUARRY_TOO_LARGE,
                 "512 MB for a scan's map");
    save_with_declared_size("lying.zip", &zip, 100);
    assert_fails(quarry_texture_set_read(&maps, "lying.zip", &job), &job, QUARRY_BAD_FILE,
                 "lying.zip");
    quarry_bytes_free(&zip);
}

static bool attempt_reading(void *path, quarry_job *job) {
    quarry_texture_set maps;
    bool ok = quarry_texture_set_read(&maps, path, job);
    quarry_texture_set_release(&maps);
    return ok;
}

TEST(reading_survives_running_out_of_memory) {
    static const char *const files[] = {"scan/color.png", "scan/height.png", NULL};
    enter_empty_folder();
    save_grey(files[0], 1);
    save_grey(files[1], 2);
    save_zip("scan.zip", files);
    assert_survives_no_memory(attempt_reading, ".");
    assert_survives_no_memory(attempt_reading, "scan.zip");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ambientcg_zip_gives_its_opengl_normals_and_no_preview),
        cmocka_unit_test(a_poly_haven_folder_gives_roughness_from_its_packed_map),
        cmocka_unit_test(gloss_is_turned_into_roughness_and_one_picture_is_a_colour_map),
        cmocka_unit_test(a_scan_needs_exactly_one_colour_map_that_can_be_read),
        cmocka_unit_test(a_zip_that_is_cut_off_too_large_or_lying_is_refused),
        cmocka_unit_test(reading_survives_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
