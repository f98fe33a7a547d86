/* libjpeg-turbo through its libjpeg interface, which gives the EXIF block and tells a file that is
 * cut off from one with a harmless flaw. */
#include "formats/codecs/codec.h"
#include "formats/codecs/exif.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

enum {
    EXIF_MARKER = JPEG_APP0 + 1,
    LONGEST_MARKER = 0xffff,
    MOST_SCANS = 500, /* each scan of a progressive file costs a pass over the whole picture */
    FULL_CHROMA_QUALITY = 90,
};

typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    quarry_job *job;
    bool lacks_end; /* the marker */
} error_trap;

static void on_error(j_common_ptr codec) {
    error_trap *trap = (error_trap *)codec->err;
    char cause[JMSG_LENGTH_MAX];
    codec->err->format_message(codec, cause);
    if (codec->err->msg_code == JERR_OUT_OF_MEMORY)
        quarry_fail_memory(trap->job);
    else if (codec->is_decompressor)
        quarry_fail_damaged_picture(trap->job, "JPEG", cause);
    else
        quarry_fail(trap->job, QUARRY_BAD_IMAGE, "the JPEG can't be made (%s)", cause);
    longjmp(trap->escape, 1);
}

/* Cameras write stray bytes and odd headers, which do no harm. These warnings mean lost pixels. */
static void on_message(j_common_ptr codec, int level) {
    int code = codec->err->msg_code;
    bool loses_pixels =
        code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC;
    ((error_trap *)codec->err)->lacks_end |= level < 0 && code == JWRN_JPEG_EOF;
    if (level < 0 && loses_pixels)
        on_error(codec);
}

static void limit_scans(j_common_ptr codec) {
    if (((j_decompress_ptr)codec)->input_scan_number <= MOST_SCANS)
        return;
    error_trap *trap = (error_trap *)codec->err;
    quarry_fail(trap->job, QUARRY_TOO_LARGE,
                "the JPEG picture has over %d scans: save it again as a baseline JPEG", MOST_SCANS);
    longjmp(trap->escape, 1);
}

static struct jpeg_error_mgr *set_trap(error_trap *trap, quarry_job *job) {
    jpeg_std_error(&trap->manager);
    trap->manager.error_exit = on_error;
    trap->manager.emit_message = on_message;
    trap->job = job;
    trap->lacks_end = false;
    return &trap->manager;
}

/* Adobe's files hold what each ink leaves white; others hold the ink. */
static void inks_to_rgba(quarry_decoded *decoded, bool is_adobe) {
    uint8_t flip = is_adobe ? 0 : UINT8_MAX;
    uint8_t *pixel = decoded->samples;
    for (size_t i = 0; i < (size_t)decoded->width * decoded->height; i++, pixel += 4) {
        for (int ink = 0; ink < 3; ink++)
            pixel[ink] = (uint8_t)(((pixel[ink] ^ flip) * (pixel[3] ^ flip) + 127) / UINT8_MAX);
        pixel[3] = UINT8_MAX;
    }
}

/* A Huffman scan that is cut off gives a warning of its own, but the loss of whole scans does not.
 */
static bool has_every_scan(j_decompress_ptr codec) {
    for (int component = 0; component < codec->num_components; component++) {
        if (!codec->comp_info[component].quant_table)
            return false;
        for (int i = 0; codec->progressive_mode && i < DCTSIZE2; i++) {
            if (codec->coef_bits[component][i] != 0)
                return false;
        }
    }
    return !codec->arith_code;
}

static bool read_picture(j_decompress_ptr codec, quarry_decoded *decoded, quarry_job *job) {
    jpeg_save_markers(codec, EXIF_MARKER, LONGEST_MARKER);
    jpeg_read_header(codec, TRUE);
    /* XMP shares EXIF's marker, and may come first. */
    for (jpeg_saved_marker_ptr marker = codec->marker_list; marker && !decoded->orientation;
         marker = marker->next)
        decoded->orientation =
            quarry_exif_orientation((quarry_span){marker->data, marker->data_length});
    if (!quarry_decoded_allocate(decoded, codec->image_width, codec->image_height, job))
        return false;

    bool has_inks = codec->out_color_space == JCS_CMYK;
    if (!has_inks)
        codec->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(codec);
    while (codec->output_scanline < codec->output_height) {
        size_t start = 4 * (size_t)codec->output_scanline * decoded->width;
        JSAMPROW row = (JSAMPROW)decoded->samples + start;
        jpeg_read_scanlines(codec, &row, 1);
    }
    if (((error_trap *)codec->err)->lacks_end && !has_every_scan(codec))
        return quarry_fail_damaged_picture(job, "JPEG", "its last scans are missing");
    if (has_inks)
        inks_to_rgba(decoded, codec->saw_Adobe_marker);
    return true;
}

static bool try_reading(j_decompress_ptr codec, quarry_decoded *decoded, const uint8_t *data,
                        size_t size) {
    error_trap *trap = (error_trap *)codec->err;
    struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
    if (setjmp(trap->escape))
        return false;
    jpeg_create_decompress(codec);
    codec->progress = &progress;
    jpeg_mem_src(codec, data, size);
    return read_picture(codec, decoded, trap->job);
}

bool quarry_jpeg_decode(quarry_decoded *decoded, const uint8_t *data, size_t size,
                        quarry_job *job) {
    error_trap trap;
    struct jpeg_decompress_struct codec = {.err = set_trap(&trap, job)};
    bool ok = try_reading(&codec, decoded, data, size);
    jpeg_destroy_decompress(&codec);
    return ok;
}

typedef struct {
    struct jpeg_destination_mgr manager;
    quarry_bytes *bytes;
    uint8_t buffer[16384];
} sink;

static void rewind_sink(j_compress_ptr codec) {
    sink *to = (sink *)codec->dest;
    to->manager.next_output_byte = to->buffer;
    to->manager.free_in_buffer = sizeof to->buffer;
}

static void drain_sink(j_compress_ptr codec) {
    sink *to = (sink *)codec->dest;
    error_trap *trap = (error_trap *)codec->err;
    size_t size = sizeof to->buffer - to->manager.free_in_buffer;
    if (!quarry_bytes_append(to->bytes, to->buffer, size, trap->job))
        longjmp(trap->escape, 1);
    rewind_sink(codec);
}

static boolean drain_full_sink(j_compress_ptr codec) {
    codec->dest->free_in_buffer = 0;
    drain_sink(codec);
    return TRUE;
}

static bool try_writing(j_compress_ptr codec, sink *to, const quarry_image *image, int quality) {
    if (setjmp(((error_trap *)codec->err)->escape))
        return false;
    jpeg_create_compress(codec);
    codec->dest = &to->manager;
    codec->image_width = image->width;
    codec->image_height = image->height;
    codec->input_components = 4;
    codec->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(codec);
    jpeg_set_quality(codec, quality, TRUE);
    codec->optimize_coding = TRUE;
    if (quality >= FULL_CHROMA_QUALITY)
        codec->comp_info[0].h_samp_factor = codec->comp_info[0].v_samp_factor = 1;

    jpeg_start_compress(codec, TRUE);
    while (codec->next_scanline < codec->image_height) {
        JSAMPROW row = (JSAMPROW)(image->pixels + (size_t)codec->next_scanline * image->width);
        jpeg_write_scanlines(codec, &row, 1);
    }
    jpeg_finish_compress(codec);
    return true;
}

bool quarry_jpeg_encode(quarry_bytes *bytes, const quarry_image *image, int quality,
                        quarry_job *job) {
    error_trap trap;
    struct jpeg_compress_struct codec = {.err = set_trap(&trap, job)};
    sink to = {.manager = {.init_destination = rewind_sink,
                           .empty_output_buffer = drain_full_sink,
                           .term_destination = drain_sink},
               .bytes = bytes};
    bool ok = try_writing(&codec, &to, image, quality == QUARRY_LOSSLESS ? 100 : quality);
    jpeg_destroy_compress(&codec);
    return ok;
}
