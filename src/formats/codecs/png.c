/* libpng's full interface: the simplified one would apply gamma to 16-bit heights. */
#include "formats/codecs/codec.h"
#include "formats/codecs/exif.h"

#include <png.h>

#include <string.h>

enum {
    FAST_DEFLATE_LEVEL = 2,
    BEST_DEFLATE_RATIO = 1032,
};

typedef struct {
    const uint8_t *data;
    size_t left;
} source;

static void on_error(png_structp png, png_const_charp cause) {
    quarry_fail_damaged_picture(png_get_error_ptr(png), "PNG", cause);
    png_longjmp(png, 1);
}

static void on_write_error(png_structp png, png_const_charp cause) {
    quarry_fail(png_get_error_ptr(png), QUARRY_BAD_IMAGE, "the PNG can't be made (%s)", cause);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp cause) {
    (void)png;
    (void)cause;
}

static void read_bytes(png_structp png, png_bytep out, size_t size) {
    source *from = png_get_io_ptr(png);
    if (size > from->left)
        png_error(png, "it ends early");
    memcpy(out, from->data, size);
    from->data += size;
    from->left -= size;
}

static void write_bytes(png_structp png, png_bytep data, size_t size) {
    if (!quarry_bytes_append(png_get_io_ptr(png), data, size, png_get_error_ptr(png)))
        png_longjmp(png, 1);
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static void ask_for_rgba(png_structp png, bool is_deep) {
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    if (!is_deep)
        png_set_scale_16(png);
    else if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        png_set_swap(png);
}

static bool read_picture(png_structp png, png_infop info, quarry_decoded *decoded, size_t file_size,
                         quarry_job *job) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    decoded->is_deep = decoded->wants_depth && png_get_bit_depth(png, info) == 16;
    if (!quarry_decoded_allocate(decoded, png_get_image_width(png, info),
                                 png_get_image_height(png, info), job))
        return false;
    if (png_get_rowbytes(png, info) * (size_t)decoded->height / BEST_DEFLATE_RATIO > file_size)
        png_error(png, "it is too short for its size");

    ask_for_rgba(png, decoded->is_deep);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t stride = png_get_rowbytes(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < decoded->height; y++)
            png_read_row(png, (png_bytep)decoded->samples + (size_t)y * stride, NULL);
    }
    png_read_end(png, info);

    png_bytep exif;
    png_uint_32 exif_size;
    if (png_get_eXIf_1(png, info, &exif_size, &exif))
        decoded->orientation = quarry_exif_orientation((quarry_span){exif, exif_size});
    return true;
}

static bool try_reading(png_structp png, png_infop info, quarry_decoded *decoded, size_t file_size,
                        quarry_job *job) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_picture(png, info, decoded, file_size, job);
}

bool quarry_png_decode(quarry_decoded *decoded, const uint8_t *data, size_t size, quarry_job *job) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, job, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    source from = {data, size};
    png_set_read_fn(png, &from, read_bytes);
    bool ok = info ? try_reading(png, info, decoded, size, job) : quarry_fail_memory(job);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

static void write_picture(png_structp png, png_infop info, const quarry_image *image) {
    bool is_opaque = quarry_image_is_opaque(image);
    png_set_IHDR(png, info, image->width, image->height, 8,
                 is_opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGB_ALPHA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(png, FAST_DEFLATE_LEVEL);
    png_write_info(png, info);
    if (is_opaque)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (int y = 0; y < image->height; y++)
        png_write_row(png, (png_const_bytep)(image->pixels + (size_t)y * image->width));
    png_write_end(png, NULL);
}

static bool try_writing(png_structp png, png_infop info, const quarry_image *image) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    write_picture(png, info, image);
    return true;
}

bool quarry_png_encode(quarry_bytes *bytes, const quarry_image *image, quarry_job *job) {
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, job, on_write_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, bytes, write_bytes, flush_nothing);
    bool ok = info ? try_writing(png, info, image) : quarry_fail_memory(job);
    png_destroy_write_struct(&png, &info);
    return ok;
}
