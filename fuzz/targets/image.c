#include "support.h"

#include "formats/codecs/image_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    quarry_job job = fuzz_begin();
    quarry_image image;
    quarry_float_image field = {0};
    bool ok = quarry_image_decode(&image, data, size, &job) &&
              quarry_float_image_decode(&field, (int)(size % 4), data, size, &job);
    REQUIRE(!ok || (field.width == image.width && field.height == image.height));
    quarry_float_image_free(&field);
    quarry_image_free(&image);
    return fuzz_end(ok, &job);
}
