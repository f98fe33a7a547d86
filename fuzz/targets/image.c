#include "support.h"

#include "formats/codecs/foreign_texture.h"
#include "formats/codecs/image_file.h"

static bool carry(const quarry_texture *texture, quarry_job *job) {
    quarry_bytes copy;
    bool ok = quarry_copy_foreign_texture(&copy, texture, job);
    REQUIRE(copy.size == (ok ? texture->encoded.size : 0));
    quarry_bytes_free(&copy);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    quarry_job job = fuzz_begin();
    quarry_texture texture = {.encoded = {(uint8_t *)data, size}};
    if (quarry_is_foreign_picture(&texture.encoded))
        return fuzz_end(carry(&texture, &job), &job);
    quarry_image image;
    quarry_float_image field = {0};
    bool ok = quarry_image_decode(&image, data, size, &job) &&
              quarry_float_image_decode(&field, (int)(size % 4), data, size, &job);
    REQUIRE(!ok || (field.width == image.width && field.height == image.height));
    quarry_float_image_free(&field);
    quarry_image_free(&image);
    return fuzz_end(ok, &job);
}
