#include "jobs/generate/picture.h"

#include "formats/codecs/image_file.h"
#include "formats/codecs/metadata.h"
#include "system/file.h"

enum {
    MOST_PICTURE_BYTES = 64 << 20,
    SOLID_ALPHA = 204, /* the app crops to what is more opaque than this */
    SMALLEST_GOOD_SIDE = 256,
};

/* With a smaller share of clear pixels than this, nobody has cut the subject out. */
static const double least_background_share = 0.01;

static bool encode_anew(quarry_bytes *picture, const quarry_image *image, quarry_job *job) {
    quarry_bytes_free(picture);
    return quarry_image_encode(picture, image, QUARRY_IMAGE_PNG, QUARRY_LOSSLESS, job);
}

static bool upload_opaque(quarry_bytes *picture, quarry_image *image, quarry_job *job) {
    quarry_note(job, "The picture is not cut out, but has translucent pixels. It goes up opaque, "
                     "so that the server removes its background.");
    for (size_t i = 0; i < quarry_image_area(image); i++)
        image->pixels[i].a = UINT8_MAX;
    return encode_anew(picture, image, job);
}

static bool inspect(quarry_bytes *picture, quarry_image *image, quarry_job *job) {
    size_t area = quarry_image_area(image), translucent = 0, clear = 0;
    for (size_t i = 0; i < area; i++) {
        translucent += image->pixels[i].a < UINT8_MAX;
        clear += image->pixels[i].a <= SOLID_ALPHA;
    }
    if (clear == area)
        return quarry_fail(job, QUARRY_BAD_IMAGE,
                           "the picture is transparent throughout; the subject must be opaque");
    if (quarry_max(image->width, image->height) < SMALLEST_GOOD_SIDE)
        quarry_warn(job, "The picture is only %d by %d pixels; about 1024 gives a finer figure.",
                    image->width, image->height);
    bool is_cut_out = (double)clear >= least_background_share * (double)area;
    return translucent == 0 || is_cut_out || upload_opaque(picture, image, job);
}

bool quarry_picture_for_upload(quarry_bytes *picture, const char *path, quarry_job *job) {
    if (!quarry_file_read(picture, path,
                          (quarry_size_limit){MOST_PICTURE_BYTES, "a picture to upload"}, job))
        return false;
    quarry_image image = {0};
    bool ok = quarry_image_decode(&image, picture->data, picture->size, job) &&
              inspect(picture, &image, job) &&
              (quarry_image_format_of(picture->data, picture->size) == QUARRY_IMAGE_BITMAP
                   ? encode_anew(picture, &image, job)
                   : quarry_strip_metadata(picture, job));
    quarry_image_free(&image);
    if (ok)
        return true;
    quarry_bytes_free(picture);
    return quarry_blame(job, path);
}
