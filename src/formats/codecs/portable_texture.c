#include "formats/codecs/portable_texture.h"

#include "formats/codecs/image_file.h"

bool quarry_texture_portable_copy(quarry_bytes *encoded, const quarry_texture *texture,
                                  quarry_job *job) {
    quarry_texture copy = {.image = texture->image};
    bool ok =
        (texture->encoded.size == 0 ||
         quarry_bytes_append(&copy.encoded, texture->encoded.data, texture->encoded.size, job)) &&
        quarry_texture_make_portable(&copy, job);
    if (copy.image.pixels != texture->image.pixels)
        quarry_image_free(&copy.image);
    if (!ok)
        quarry_bytes_free(&copy.encoded);
    *encoded = copy.encoded;
    return ok;
}

const char *quarry_map_name(quarry_map map) {
    static const char *const names[QUARRY_MAP_COUNT] = {"color", "metal_rough", "normal",
                                                        "occlusion", "emissive"};
    return names[map];
}
