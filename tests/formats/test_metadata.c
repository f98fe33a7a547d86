#include "formats/codecs/image_file.h"
#include "formats/codecs/metadata.h"
#include "formats/codecs/portable_texture.h"
#include "support/files.h"

#include <zlib.h>

#define SECRET "48.8584N 2.2945E"
#define PROFILE "the colour profile"

/* Turns the picture by a quarter, and has the secret where a GPS directory would be. */
static const char exif[] = "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0" SECRET;

static quarry_job job;

static quarry_image waves(int width, int height) {
    quarry_image image;
    assert_ok(quarry_image_create(&image, width, height, &job), &job);
    for (int i = 0; i < width * height; i++) {
        int x = i % width, y = i / width;
        float level = 0.5f + 0.3f * sinf(0.002f * x * y) + 0.1f * sinf(0.9f * x + 0.003f * y * y);
        image.pixels[i] = (quarry_rgba){quarry_to_byte(level), (uint8_t)y, 90, 255 - x % 2};
    }
    return image;
}

static quarry_bytes encoded_waves(int side, quarry_image_format format) {
    quarry_image image = waves(side, side / 2);
    quarry_bytes bytes = {0};
    assert_ok(quarry_image_encode(&bytes, &image, format, 75, &job), &job);
    quarry_image_free(&image);
    return bytes;
}

static void insert(quarry_bytes *file, size_t at, const void *data, size_t size) {
    assert_non_null(quarry_bytes_extend(file, size, &job));
    memmove(file->data + at + size, file->data + at, file->size - size - at);
    memcpy(file->data + at, data, size);
}

#define TEXT(literal) (literal), sizeof(literal) - 1

static void add_segment(quarry_bytes *file, uint8_t marker, const char *start, size_t start_size,
                        const char *body, size_t size) {
    insert(file, 2, body, size);
    insert(file, 2, start, start_size);
    insert(file, 2, (uint8_t[]){0xff, marker, 0, (uint8_t)(start_size + size + 2)}, 4);
}

static void add_png_chunk(quarry_bytes *file, const char *type, const char *body, size_t size) {
    const size_t after_header = 33;
    insert(file, after_header, body, size);
    insert(file, after_header, type, 4);
    uint32_t check = __builtin_bswap32(crc32(0, file->data + after_header, 4 + size));
    insert(file, after_header + 4 + size, &check, 4);
    insert(file, after_header, (uint8_t[]){0, 0, 0, (uint8_t)size}, 4);
}

static void add_webp_chunk(quarry_bytes *file, const char *type, const char *body, size_t size) {
    insert(file, file->size, type, 4);
    insert(file, file->size, &(uint32_t){size}, 4);
    insert(file, file->size, body, size + size % 2);
    memcpy(file->data + 4, &(uint32_t){file->size - 8}, 4);
}

static quarry_bytes photograph(quarry_image_format format) {
    quarry_bytes file = encoded_waves(32, format);
    if (format == QUARRY_IMAGE_JPEG) {
        add_segment(&file, 0xe1, TEXT("Exif\0\0"), TEXT(exif));
        add_segment(&file, 0xe1, TEXT("http://ns.adobe.com/xap/1.0/\0"), TEXT(SECRET));
        add_segment(&file, 0xe2, TEXT("ICC_PROFILE\0\1\1"), TEXT(PROFILE));
        add_segment(&file, 0xed, TEXT("Photoshop 3.0\0"), TEXT(SECRET));
        add_segment(&file, 0xfe, TEXT(""), TEXT(SECRET));
        insert(&file, file.size, TEXT(SECRET));
    } else if (format == QUARRY_IMAGE_PNG) {
        add_png_chunk(&file, "eXIf", TEXT(exif));
        add_png_chunk(&file, "tEXt", TEXT("Author\0" SECRET));
        add_png_chunk(&file, "iCCP", TEXT(PROFILE "\0\0"));
    } else {
        file.data[20] |= 0x2c; /* it has a profile, EXIF and XMP */
        add_webp_chunk(&file, "ICCP", TEXT(PROFILE));
        add_webp_chunk(&file, "EXIF", TEXT(exif));
        add_webp_chunk(&file, "XMP ", TEXT(SECRET));
    }
    return file;
}

static bool holds(const quarry_bytes *file, const char *text) {
    return memmem(file->data, file->size, text, strlen(text)) != NULL;
}

TEST(stripping_keeps_the_pixels_the_rotation_and_the_profile_alone) {
    for (quarry_image_format format = QUARRY_IMAGE_PNG; format <= QUARRY_IMAGE_WEBP; format++) {
        quarry_bytes file = photograph(format);
        quarry_image before, after;
        assert_ok(quarry_image_decode(&before, file.data, file.size, &job), &job);
        assert_ok(quarry_strip_metadata(&file, &job), &job);
        assert_ok(quarry_image_decode(&after, file.data, file.size, &job), &job);
        assert_false(holds(&file, SECRET));
        assert_true(holds(&file, PROFILE));
        assert_int_equal(after.width, 16);
        assert_memory_equal(after.pixels, before.pixels, sizeof(quarry_rgba) * 16 * 32);
        quarry_image_free(&before);
        quarry_image_free(&after);
        quarry_bytes_free(&file);
    }
}

static bool file_holds(const char *path, const char *text) {
    quarry_bytes file;
    assert_ok(quarry_file_read(&file, path, QUARRY_ANY_SIZE, &job), &job);
    bool found = holds(&file, text);
    quarry_bytes_free(&file);
    return found;
}

static quarry_mesh mesh_with(quarry_bytes texture) {
    enter_empty_folder();
    save_bytes("map", texture.data, texture.size);
    quarry_bytes_free(&texture);
    save_text("a.mtl", "newmtl a\nmap_Kd map\n");
    return read_mesh_text(
        "a.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
}

TEST(no_written_texture_has_metadata) {
    quarry_mesh mesh = mesh_with(photograph(QUARRY_IMAGE_JPEG));
    assert_ok(quarry_mesh_write(&mesh, "b.glb", &job) && quarry_mesh_write(&mesh, "b.obj", &job),
              &job);
    assert_true(file_holds("b.glb", PROFILE) && file_holds("b_color.jpg", PROFILE));
    assert_false(file_holds("b.glb", SECRET) || file_holds("b_color.jpg", SECRET));
    quarry_mesh_release(&mesh);
}

TEST(a_lossy_texture_grows_little_when_it_is_copied_or_baked) {
    quarry_mesh mesh = mesh_with(encoded_waves(768, QUARRY_IMAGE_WEBP));
    quarry_texture *texture = mesh.textures;
    size_t size = quarry_lossy_color_size(&mesh);
    assert_int_equal(size, texture->encoded.size);
    quarry_bytes copy;
    assert_ok(quarry_texture_portable_copy(&copy, texture, quarry_shows_alpha(&mesh, 0), &job),
              &job);
    assert_between(copy.size, 1, 2.5 * size);

    assert_ok(quarry_texture_decode(texture, &job), &job);
    quarry_bytes_free(&texture->encoded);
    assert_ok(quarry_encode_baked_maps(&mesh, size, &job), &job);
    assert_between(texture->encoded.size, 1, 2.5 * size);
    quarry_bytes_free(&copy);
    quarry_mesh_release(&mesh);
}

/* Returns how many of the file's beginnings can be decoded. All must give the whole picture. */
static int count_readable_cuts(const quarry_bytes *file) {
    quarry_image whole, cut;
    assert_ok(quarry_image_decode(&whole, file->data, file->size, &job), &job);
    int count = 0;
    for (size_t size = 1; size < file->size; size++) {
        quarry_job attempt = quarry_default_job();
        if (!quarry_image_decode(&cut, file->data, size, &attempt))
            continue;
        assert_memory_equal(cut.pixels, whole.pixels,
                            quarry_image_area(&whole) * sizeof *cut.pixels);
        quarry_image_free(&cut);
        count++;
    }
    quarry_image_free(&whole);
    return count;
}

TEST(a_jpeg_may_lack_its_end_marker_but_no_pixels) {
    quarry_bytes plain = encoded_waves(32, QUARRY_IMAGE_JPEG), progressive;
    assert_ok(quarry_file_read(&progressive,
                               TESTS_FOLDER "/../fuzz/corpus/image/progressive_cmyk.jpg",
                               QUARRY_ANY_SIZE, &job),
              &job);
    assert_int_equal(count_readable_cuts(&plain), 2);
    assert_int_equal(count_readable_cuts(&progressive), 2);
    quarry_bytes_free(&plain);
    quarry_bytes_free(&progressive);
}

int main(void) {
    job = quarry_default_job();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stripping_keeps_the_pixels_the_rotation_and_the_profile_alone),
        cmocka_unit_test(no_written_texture_has_metadata),
        cmocka_unit_test(a_lossy_texture_grows_little_when_it_is_copied_or_baked),
        cmocka_unit_test(a_jpeg_may_lack_its_end_marker_but_no_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
