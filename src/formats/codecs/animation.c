#include "formats/codecs/animation.h"

#include <math.h>
#include <webp/encode.h>
#include <webp/mux.h>

enum {
    PLAY_FOR_EVER = 0,
    PLAY_ONCE = 1,
};

static int milliseconds_so_far(const quarry_animation *animation) {
    return (int)lround(1000.0 * animation->frame_count / animation->frame_rate);
}

static bool fail_to_encode(const quarry_animation *animation, quarry_job *job) {
    return quarry_fail(job, QUARRY_TOO_LARGE,
                       "libwebp can't encode the film (%s); make it shorter or smaller",
                       WebPAnimEncoderGetError(animation->encoder));
}

static bool start(quarry_animation *animation, const quarry_image *image, quarry_job *job) {
    WebPAnimEncoderOptions options;
    if (WebPAnimEncoderOptionsInit(&options)) {
        options.anim_params.loop_count = animation->repeats ? PLAY_FOR_EVER : PLAY_ONCE;
        options.anim_params.bgcolor = 0;
        /* Key frames alone. Between others, libwebp keeps each block that has changed little, and
         * so slow motion over smooth stone leaves a trail of squares. */
        options.kmax = 1;
        animation->encoder = WebPAnimEncoderNew(image->width, image->height, &options);
    }
    return animation->encoder || quarry_fail_memory(job);
}

bool quarry_animation_add(quarry_animation *animation, const quarry_image *image, quarry_job *job) {
    if (!animation->encoder && !start(animation, image, job))
        return false;
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, (float)animation->quality) ||
        !WebPPictureInit(&picture))
        return quarry_fail(job, QUARRY_BAD_OPTION, "libwebp refuses a quality of %d",
                           animation->quality);
    picture.use_argb = true;
    picture.width = image->width;
    picture.height = image->height;
    bool ok = (WebPPictureImportRGBA(&picture, (const uint8_t *)image->pixels, 4 * image->width) ||
               quarry_fail_memory(job)) &&
              (WebPAnimEncoderAdd(animation->encoder, &picture, milliseconds_so_far(animation),
                                  &config) ||
               fail_to_encode(animation, job));
    WebPPictureFree(&picture);
    animation->frame_count++;
    return ok;
}

bool quarry_animation_finish(quarry_animation *animation, quarry_bytes *bytes, quarry_job *job) {
    WebPData file = {0};
    bool ok = WebPAnimEncoderAdd(animation->encoder, NULL, milliseconds_so_far(animation), NULL) &&
                      WebPAnimEncoderAssemble(animation->encoder, &file)
                  ? quarry_bytes_append(bytes, file.bytes, file.size, job)
                  : fail_to_encode(animation, job);
    WebPDataClear(&file);
    return ok;
}

void quarry_animation_release(quarry_animation *animation) {
    WebPAnimEncoderDelete(animation->encoder);
    animation->encoder = NULL;
}
