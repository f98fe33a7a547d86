#include "support/pictures.h"

#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>
#include <png.h>

/* Takes over memory from malloc. */
static quarry_bytes adopt(void *data, size_t size) {
    quarry_job job = quarry_default_job();
    quarry_bytes bytes = {0};
    assert_ok(quarry_bytes_append(&bytes, data, size, &job), &job);
    free(data);
    return bytes;
}

quarry_bytes png_of_kind(int width, int height, int color_type, int bit_depth, bool interlaced,
                         const void *rows) {
    char *data;
    size_t size;
    FILE *stream = open_memstream(&data, &size);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_set_IHDR(png, info, width, height, bit_depth, color_type, interlaced, 0, 0);
    if (color_type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, (png_color[]){{255, 0, 0}, {0, 0, 255}}, 2);
        png_set_tRNS(png, info, (png_byte[]){255, 128}, 2, NULL);
    }
    png_set_gAMA(png, info, 1.0); /* as scans have, and no reason to change their values */
    png_write_info(png, info);
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--) {
        for (size_t y = 0; y < (size_t)height; y++)
            png_write_row(png, (png_const_bytep)rows + y * png_get_rowbytes(png, info));
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(stream);
    return adopt(data, size);
}

quarry_bytes progressive_jpeg(int side, const uint8_t *color, int channels) {
    static const J_COLOR_SPACE spaces[] = {[1] = JCS_GRAYSCALE, [3] = JCS_RGB, [4] = JCS_CMYK};
    uint8_t row[256];
    assert_true(side * channels <= (int)sizeof row);
    for (int i = 0; i < side * channels; i++)
        row[i] = color[i % channels];

    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct codec = {.err = jpeg_std_error(&errors)};
    uint8_t *data = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&codec);
    jpeg_mem_dest(&codec, &data, &size);
    codec.image_width = codec.image_height = side;
    codec.input_components = channels;
    codec.in_color_space = spaces[channels];
    jpeg_set_defaults(&codec);
    jpeg_simple_progression(&codec);
    jpeg_start_compress(&codec, TRUE);
    for (int y = 0; y < side; y++)
        jpeg_write_scanlines(&codec, (JSAMPROW[]){row}, 1);
    jpeg_finish_compress(&codec);
    jpeg_destroy_compress(&codec);
    return adopt(data, size);
}

quarry_bytes encoded_picture(const quarry_image *image, quarry_image_format format, int quality) {
    quarry_job job = quarry_default_job();
    quarry_bytes bytes = {0};
    assert_ok(quarry_image_encode(&bytes, image, format, quality, &job), &job);
    return bytes;
}

void add_exif_orientation(quarry_bytes *jpeg, int orientation, bool big_endian) {
    /* Start of image, a stub of XMP, then the head of an EXIF block of 34 bytes. */
    static const char start[] = "\xff\xd8\xff\xe1\0\x08http:/\xff\xe1\0\x22"
                                "Exif\0\0";
    /* A TIFF header, and a directory with one short under tag 0x0112. */
    char big[26] = "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01";
    char little[26] = "II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0";
    big[19] = little[18] = (char)orientation;

    quarry_job job = quarry_default_job();
    quarry_bytes tagged = {0};
    assert_ok(quarry_bytes_append(&tagged, start, sizeof start - 1, &job) &&
                  quarry_bytes_append(&tagged, big_endian ? big : little, sizeof big, &job) &&
                  quarry_bytes_append(&tagged, jpeg->data + 2, jpeg->size - 2, &job),
              &job);
    quarry_bytes_free(jpeg);
    *jpeg = tagged;
}
