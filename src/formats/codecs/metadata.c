/* Each format is copied by a list of what to keep, since vendors invent places for their data. */
#include "formats/codecs/metadata.h"

#include "formats/codecs/exif.h"
#include "formats/codecs/image_file.h"

#include <zlib.h>

enum {
    JPEG_START = 0xd8,
    JPEG_END = 0xd9,
    JPEG_SCAN = 0xda,
    JPEG_FIRST_RESTART = 0xd0,
    JPEG_APP0 = 0xe0,
    JFIF_BYTES_BEFORE_THUMBNAIL = 12,
    PNG_SIGNATURE_BYTES = 8,
    RIFF_HEADER_BYTES = 12,
    WEBP_FLAGS_AT = 20,
    WEBP_EXIF_FLAG = 0x08,
    WEBP_XMP_FLAG = 0x04,
};

/* A whole EXIF block, with the orientation as its only tag. */
typedef struct {
    uint8_t bytes[26];
} bare_exif;

static bare_exif exif_of(int orientation) {
    return (bare_exif){
        {'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, 0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, (uint8_t)orientation}};
}

static bool is_listed(const uint8_t *type, const char *list) {
    for (; *list; list += 4) {
        if (memcmp(type, list, 4) == 0)
            return true;
    }
    return false;
}

static bool append_segment(quarry_bytes *out, uint8_t marker, quarry_span body, quarry_job *job) {
    uint8_t header[] = {0xff, marker, (uint8_t)((body.size + 2) >> 8), (uint8_t)(body.size + 2)};
    return quarry_bytes_append(out, header, sizeof header, job) &&
           quarry_bytes_append(out, body.data, body.size, job);
}

static bool copy_segment(quarry_bytes *out, uint8_t marker, quarry_span body, quarry_job *job) {
    uint8_t bare[6 + sizeof(bare_exif)] = {0};
    if (marker == JPEG_APP0 && quarry_span_starts_with(body, "JFIF") &&
        body.size >= JFIF_BYTES_BEFORE_THUMBNAIL) {
        memcpy(bare, body.data, JFIF_BYTES_BEFORE_THUMBNAIL);
        return append_segment(out, marker, (quarry_span){bare, JFIF_BYTES_BEFORE_THUMBNAIL + 2},
                              job);
    }
    if (marker == JPEG_APP0 + 1 && quarry_exif_orientation(body) > 1) {
        bare_exif exif = exif_of(quarry_exif_orientation(body));
        quarry_put(quarry_put(bare, "Exif\0", 6), &exif, sizeof exif);
        return append_segment(out, marker, (quarry_span){bare, sizeof bare}, job);
    }
    bool shows = marker < JPEG_APP0 ||
                 (marker == JPEG_APP0 + 2 && quarry_span_starts_with(body, "ICC_PROFILE")) ||
                 (marker == JPEG_APP0 + 14 && quarry_span_starts_with(body, "Adobe"));
    return !shows || append_segment(out, marker, body, job);
}

/* The place of the next marker that is not part of a scan's data, or the file's size. */
static size_t next_marker(quarry_span file, size_t at) {
    for (; at + 1 < file.size; at++) {
        uint8_t code = file.data[at + 1];
        if (file.data[at] == 0xff && code > 1 && code != 0xff &&
            (code < JPEG_FIRST_RESTART || code > JPEG_START))
            return at;
    }
    return file.size;
}

/* Stops at the end marker: phones put further pictures and films after it. */
static bool strip_jpeg(quarry_bytes *out, quarry_span file, quarry_job *job) {
    bool ok = quarry_bytes_append(out, file.data, 2, job);
    size_t at = next_marker(file, 2);
    while (ok && file.size - at >= 4 && file.data[at + 1] != JPEG_END) {
        uint8_t marker = file.data[at + 1];
        size_t size = (size_t)(file.data[at + 2] << 8 | file.data[at + 3]);
        if (size < 2 || size > file.size - at - 2)
            break;
        size_t end = at + 2 + size;
        ok = copy_segment(out, marker, (quarry_span){file.data + at + 4, size - 2}, job);
        at = next_marker(file, end);
        if (ok && marker == JPEG_SCAN)
            ok = quarry_bytes_append(out, file.data + end, at - end, job);
    }
    return ok && quarry_bytes_append(out, (uint8_t[]){0xff, JPEG_END}, 2, job);
}

static bool append_png_exif(quarry_bytes *out, int orientation, quarry_job *job) {
    bare_exif exif = exif_of(orientation);
    uint8_t chunk[12 + sizeof exif] = {0, 0, 0, sizeof exif, 'e', 'X', 'I', 'f'};
    uint8_t *end = quarry_put(chunk + 8, &exif, sizeof exif);
    uint32_t check = __builtin_bswap32((uint32_t)crc32(0, chunk + 4, 4 + sizeof exif));
    quarry_put(end, &check, sizeof check);
    return quarry_bytes_append(out, chunk, sizeof chunk, job);
}

static bool strip_png(quarry_bytes *out, quarry_span file, quarry_job *job) {
    bool ok = quarry_bytes_append(out, file.data, PNG_SIGNATURE_BYTES, job);
    for (size_t at = PNG_SIGNATURE_BYTES; ok && file.size - at >= 12;) {
        const uint8_t *chunk = file.data + at;
        uint32_t size;
        memcpy(&size, chunk, sizeof size);
        size = __builtin_bswap32(size);
        if (size > file.size - at - 12)
            size = (uint32_t)(file.size - at - 12);
        int orientation = is_listed(chunk + 4, "eXIf")
                              ? quarry_exif_orientation((quarry_span){chunk + 8, size})
                              : 0;
        if (is_listed(chunk + 4, "IHDRPLTEIDATIENDtRNSgAMAcHRMsRGBiCCPcICPsBIT"))
            ok = quarry_bytes_append(out, chunk, 12 + (size_t)size, job);
        else if (orientation > 1)
            ok = append_png_exif(out, orientation, job);
        at = is_listed(chunk + 4, "IEND") ? file.size : at + 12 + size;
    }
    return ok;
}

static bool strip_webp(quarry_bytes *out, quarry_span file, quarry_job *job) {
    bool ok = quarry_bytes_append(out, file.data, RIFF_HEADER_BYTES, job);
    int orientation = 0;
    for (size_t at = RIFF_HEADER_BYTES; ok && at + 8 <= file.size;) {
        const uint8_t *chunk = file.data + at;
        uint32_t size;
        memcpy(&size, chunk + 4, sizeof size);
        if (size > file.size - at - 8)
            size = (uint32_t)(file.size - at - 8);
        if (is_listed(chunk, "VP8XVP8 VP8LALPHICCPANIMANMF"))
            ok = quarry_bytes_append(out, chunk, 8 + (size_t)size, job) &&
                 quarry_bytes_append(out, "", size % 2, job);
        else if (is_listed(chunk, "EXIF"))
            orientation = quarry_exif_orientation((quarry_span){chunk + 8, size});
        at += 8 + (size_t)size + size % 2;
    }
    bare_exif exif = exif_of(orientation);
    if (ok && orientation > 1)
        ok = quarry_bytes_append(out, (uint8_t[]){'E', 'X', 'I', 'F', sizeof exif, 0, 0, 0}, 8,
                                 job) &&
             quarry_bytes_append(out, &exif, sizeof exif, job);
    if (!ok)
        return false;
    if (out->size > WEBP_FLAGS_AT && is_listed(out->data + RIFF_HEADER_BYTES, "VP8X"))
        out->data[WEBP_FLAGS_AT] &= ~(WEBP_XMP_FLAG | (orientation > 1 ? 0 : WEBP_EXIF_FLAG));
    quarry_put(out->data + 4, &(uint32_t){(uint32_t)out->size - 8}, sizeof(uint32_t));
    return true;
}

bool quarry_strip_metadata(quarry_bytes *picture, quarry_job *job) {
    static bool (*const strippers[])(quarry_bytes *, quarry_span, quarry_job *) = {
        [QUARRY_IMAGE_PNG] = strip_png,
        [QUARRY_IMAGE_JPEG] = strip_jpeg,
        [QUARRY_IMAGE_WEBP] = strip_webp,
    };
    quarry_image_format format = quarry_image_format_of(picture->data, picture->size);
    if (!quarry_image_media_type(format))
        return true;
    quarry_bytes bare = {0};
    if (!strippers[format](&bare, quarry_span_of(picture), job)) {
        quarry_bytes_free(&bare);
        return false;
    }
    quarry_bytes_free(picture);
    *picture = bare;
    return true;
}
