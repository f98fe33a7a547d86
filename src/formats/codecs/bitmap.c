/* TGA and BMP, which stb_image decodes. */
#include "formats/codecs/codec.h"

#include <errno.h>

/* stb_image has no other way to tell a lack of memory from a damaged file. */
static void *allocate(size_t size) {
    void *memory = quarry_alloc(size, 1, NULL);
    errno = memory ? errno : ENOMEM;
    return memory;
}

#define STBI_MALLOC allocate
#define STBI_FREE quarry_free
#define STBI_REALLOC(memory, size) NULL /* only other formats need it */
#define STBI_ASSERT(condition) ((void)0)
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_THREAD_LOCALS
#define STB_IMAGE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>

enum {
    HEADER_BYTES = 18,
    /* A TGA's run of 128 grey pixels takes two bytes. */
    MOST_PIXELS_A_BYTE = 64,
    TGA_FLAGS_AT = 17,
    TGA_FROM_RIGHT = 0x10,
    EXIF_FROM_RIGHT = 2,
};

/* From memory, stb_image would take what a file lacks as zeros. */
typedef struct {
    quarry_span rest;
    const char *read_ahead; /* its own buffer, which it fills first, and need not get full */
    bool is_cut_off;
} source;

static void skip_bytes(void *user, int count) {
    quarry_span *rest = &((source *)user)->rest;
    size_t size = (size_t)count < rest->size ? (size_t)count : rest->size;
    *rest = (quarry_span){rest->data + size, rest->size - size};
}

static int read_bytes(void *user, char *to, int count) {
    source *from = user;
    from->read_ahead = from->read_ahead ? from->read_ahead : to;
    int size = (size_t)count < from->rest.size ? count : (int)from->rest.size;
    from->is_cut_off |= size < (to == from->read_ahead ? 1 : count);
    memcpy(to, from->rest.data, (size_t)size);
    skip_bytes(from, size);
    return size;
}

static int is_at_end(void *user) {
    return ((source *)user)->rest.size == 0;
}

static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};

bool quarry_is_bitmap(const uint8_t *data, size_t size) {
    return size >= HEADER_BYTES &&
           stbi_info_from_callbacks(&callbacks, &(source){.rest = {data, size}}, NULL, NULL, NULL);
}

/* Some programs leave the fourth byte of each pixel unused. */
static void show_if_clear_throughout(quarry_rgba *pixels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (pixels[i].a > 0)
            return;
    }
    for (size_t i = 0; i < count; i++)
        pixels[i].a = UINT8_MAX;
}

bool quarry_bitmap_decode(quarry_decoded *decoded, const uint8_t *data, size_t size,
                          quarry_job *job) {
    bool is_tga = data[0] != 'B' || data[1] != 'M';
    const char *name = is_tga ? "TGA" : "BMP";
    int width = 0, height = 0;
    stbi_info_from_callbacks(&callbacks, &(source){.rest = {data, size}}, &width, &height, NULL);
    /* A BMP that begins at the top states a negative height. */
    size_t columns = (unsigned)width, rows = height < 0 ? -(unsigned)height : (unsigned)height;
    if (!quarry_check_picture_size(columns, rows, job))
        return false;
    if (columns * rows == 0 || columns * rows / MOST_PIXELS_A_BYTE > size)
        return quarry_fail_damaged_picture(job, name, "it lacks pixels");

    source from = {.rest = {data, size}};
    errno = 0;
    decoded->samples =
        stbi_load_from_callbacks(&callbacks, &from, &decoded->width, &decoded->height, NULL, 4);
    if (!decoded->samples && errno == ENOMEM)
        return quarry_fail_memory(job);
    if (!decoded->samples || from.is_cut_off)
        return quarry_fail_damaged_picture(job, name, "its pixels can't be decoded");
    show_if_clear_throughout(decoded->samples, columns * rows);
    decoded->orientation = is_tga && data[TGA_FLAGS_AT] & TGA_FROM_RIGHT ? EXIF_FROM_RIGHT : 0;
    return true;
}
