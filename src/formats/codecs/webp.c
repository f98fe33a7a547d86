#include "formats/codecs/codec.h"
#include "formats/codecs/exif.h"

#include <webp/decode.h>
#include <webp/demux.h>
#include <webp/encode.h>

enum {
    LOSSY_FORMAT = 1,
    LOSSLESS_EFFORT = 2, /* of 9: more takes several times as long, to save a few per cent */
};

static bool decode_first_frame(quarry_decoded *decoded, const WebPDemuxer *file, quarry_job *job) {
    WebPIterator frame;
    if (!WebPDemuxGetFrame(file, 1, &frame))
        return quarry_fail_damaged_picture(job, "WebP", "it holds no frame");
    bool ok = quarry_decoded_allocate(decoded, WebPDemuxGetI(file, WEBP_FF_CANVAS_WIDTH),
                                      WebPDemuxGetI(file, WEBP_FF_CANVAS_HEIGHT), job);
    if (ok) {
        size_t stride = 4 * (size_t)decoded->width;
        size_t start = frame.y_offset * stride + 4 * (size_t)frame.x_offset;
        ok = WebPDecodeRGBAInto(frame.fragment.bytes, frame.fragment.size,
                                (uint8_t *)decoded->samples + start,
                                decoded->height * stride - start, (int)stride) ||
             quarry_fail_damaged_picture(job, "WebP", "its pixels can't be decoded");
    }
    WebPDemuxReleaseIterator(&frame);
    return ok;
}

static int read_orientation(const WebPDemuxer *file) {
    WebPChunkIterator exif;
    if (!WebPDemuxGetChunk(file, "EXIF", 1, &exif))
        return 0;
    int orientation = quarry_exif_orientation((quarry_span){exif.chunk.bytes, exif.chunk.size});
    WebPDemuxReleaseChunkIterator(&exif);
    return orientation;
}

bool quarry_webp_decode(quarry_decoded *decoded, const uint8_t *data, size_t size,
                        quarry_job *job) {
    WebPDemuxer *file = WebPDemux(&(WebPData){data, size});
    if (!file)
        return quarry_fail_damaged_picture(job, "WebP", "its chunks don't add up");
    decoded->orientation = read_orientation(file);
    bool ok = decode_first_frame(decoded, file, job);
    WebPDemuxDelete(file);
    return ok;
}

bool quarry_webp_is_lossy(const uint8_t *data, size_t size) {
    WebPBitstreamFeatures features;
    return WebPGetFeatures(data, size, &features) == VP8_STATUS_OK &&
           features.format == LOSSY_FORMAT;
}

static int write_bytes(const uint8_t *data, size_t size, const WebPPicture *picture) {
    return quarry_bytes_append(picture->custom_ptr, data, size, picture->user_data);
}

bool quarry_webp_encode(quarry_bytes *bytes, const quarry_image *image, int quality,
                        quarry_job *job) {
    if (image->width > WEBP_MAX_DIMENSION || image->height > WEBP_MAX_DIMENSION)
        return quarry_fail(job, QUARRY_TOO_LARGE, "WebP holds at most %d pixels a side: use PNG",
                           WEBP_MAX_DIMENSION);
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, quality) || !WebPPictureInit(&picture))
        return quarry_fail(job, QUARRY_BAD_OPTION, "libwebp refuses a quality of %d", quality);
    if (quality == QUARRY_LOSSLESS)
        config.exact = WebPConfigLosslessPreset(&config, LOSSLESS_EFFORT);

    picture.use_argb = config.lossless;
    picture.width = image->width;
    picture.height = image->height;
    picture.writer = write_bytes;
    picture.custom_ptr = bytes;
    picture.user_data = job;
    bool ok = WebPPictureImportRGBA(&picture, (const uint8_t *)image->pixels, 4 * image->width) &&
              WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    return ok || quarry_fail_memory(job);
}
