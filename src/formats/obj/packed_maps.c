#include "formats/obj/packed_maps.h"

#include "formats/codecs/codec.h"
#include "formats/codecs/portable_texture.h"

/* Of a height map's width, from black to white. MTL leaves it open. */
static const float RELIEF = 0.01f;

static const quarry_rgba white = {255, 255, 255, 255};

/* The nearest pixel to that of a picture of the size of `grid`. */
static quarry_rgba sample(const quarry_image *image, const quarry_image *grid, size_t x, size_t y) {
    if (!image->pixels)
        return white;
    return image
        ->pixels[y * image->height / grid->height * image->width + x * image->width / grid->width];
}

static void combine(quarry_image *packed, quarry_packing packing, const quarry_image images[2]) {
    /* Opacity is the picture's alpha if it has one, and else its grey. */
    bool is_grey = quarry_image_is_opaque(&images[1]);
    quarry_rgba *pixel = packed->pixels;
    for (int y = 0; y < packed->height; y++) {
        for (int x = 0; x < packed->width; x++) {
            quarry_rgba first = sample(&images[0], packed, x, y);
            quarry_rgba second = sample(&images[1], packed, x, y);
            first.a = is_grey ? second.g : second.a;
            *pixel++ =
                packing == QUARRY_PACK_CUT_OUT ? first : (quarry_rgba){255, first.g, second.g, 255};
        }
    }
}

bool quarry_pack_maps(quarry_bytes *encoded, quarry_packing packing, const quarry_bytes sources[2],
                      quarry_job *job) {
    *encoded = (quarry_bytes){0};
    quarry_image images[2] = {0}, packed = {0};
    bool ok = true, is_lossy = true;
    for (int i = 0; ok && i < 2; i++) {
        if (sources[i].size == 0)
            continue;
        ok = quarry_image_decode(&images[i], sources[i].data, sources[i].size, job);
        is_lossy &= quarry_is_lossy(&sources[i]);
    }
    const quarry_image *larger =
        &images[quarry_image_area(&images[1]) > quarry_image_area(&images[0])];
    ok = ok && quarry_image_create(&packed, larger->width, larger->height, job);
    if (ok)
        combine(&packed, packing, images);
    ok = ok && quarry_encode_derived_map(encoded, &packed,
                                         is_lossy ? sources[0].size + sources[1].size : 0,
                                         packing == QUARRY_PACK_CUT_OUT, job);
    if (!ok)
        quarry_bytes_free(encoded);
    quarry_image_free(&packed);
    quarry_image_free(&images[0]);
    quarry_image_free(&images[1]);
    return ok;
}

static quarry_rgba encode_normal(vec3s normal) {
    normal = glms_vec3_adds(glms_vec3_scale(glms_vec3_normalize(normal), 0.5f), 0.5f);
    return (quarry_rgba){quarry_to_byte(normal.x), quarry_to_byte(normal.y),
                         quarry_to_byte(normal.z), UINT8_MAX};
}

static float height_at(const quarry_float_image *heights, int x, int y) {
    x = (x + heights->width) % heights->width;
    y = (y + heights->height) % heights->height;
    return heights->values[(size_t)y * heights->width + x];
}

bool quarry_normals_of_height(quarry_bytes *encoded, const quarry_bytes *source, float strength,
                              quarry_job *job) {
    *encoded = (quarry_bytes){0};
    quarry_float_image heights = {0};
    quarry_image image = {0};
    bool ok = quarry_float_image_decode(&heights, 1, source->data, source->size, job) &&
              quarry_image_create(&image, heights.width, heights.height, job);
    float scale = 0.5f * RELIEF * strength * (float)heights.width;
    quarry_rgba *pixel = image.pixels;
    for (int y = 0; ok && y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            float left = height_at(&heights, x - 1, y) - height_at(&heights, x + 1, y);
            float down = height_at(&heights, x, y + 1) - height_at(&heights, x, y - 1);
            *pixel++ = encode_normal(quarry_vec3(scale * left, scale * down, 1));
        }
    }
    size_t lossy_size = quarry_is_lossy(source) ? source->size : 0;
    ok = ok && quarry_encode_derived_map(encoded, &image, lossy_size, false, job);
    quarry_float_image_free(&heights);
    quarry_image_free(&image);
    return ok;
}

bool quarry_is_normal_map(bool *is_normal_map, const quarry_bytes *source, quarry_job *job) {
    quarry_image image;
    if (!quarry_image_decode(&image, source->data, source->size, job))
        return false;
    /* An atlas may be black between its charts, so grey pixels don't vote. */
    size_t blue = 0, other = 0;
    for (size_t i = 0; i < quarry_image_area(&image); i++) {
        quarry_rgba pixel = image.pixels[i];
        bool is_grey = abs(pixel.r - pixel.g) + abs(pixel.g - pixel.b) < 32;
        bool is_blue = pixel.b > 192 && pixel.r + pixel.g > 128 && pixel.r + pixel.g < 384;
        blue += !is_grey && is_blue;
        other += !is_grey && !is_blue;
    }
    *is_normal_map = blue > 3 * other && blue > quarry_image_area(&image) / 10;
    quarry_image_free(&image);
    return true;
}

bool quarry_scale_normal_map(quarry_bytes *encoded, const quarry_bytes *source, float strength,
                             quarry_job *job) {
    *encoded = (quarry_bytes){0};
    quarry_image image = {0};
    bool ok = quarry_image_decode(&image, source->data, source->size, job);
    for (size_t i = 0; ok && i < quarry_image_area(&image); i++) {
        quarry_rgba *pixel = &image.pixels[i];
        vec3s normal = glms_vec3_subs(quarry_vec3(pixel->r, pixel->g, pixel->b), UINT8_MAX / 2.0f);
        *pixel = encode_normal(glms_vec3_mul(normal, quarry_vec3(strength, strength, 1)));
    }
    size_t lossy_size = quarry_is_lossy(source) ? source->size : 0;
    ok = ok && quarry_encode_derived_map(encoded, &image, lossy_size, false, job);
    quarry_image_free(&image);
    return ok;
}

bool quarry_unpack_map(quarry_bytes *encoded, const quarry_texture *packed, int channel,
                       float factor, float offset, quarry_job *job) {
    *encoded = (quarry_bytes){0};
    quarry_texture decoded = *packed;
    quarry_image grey = {0};
    bool ok = quarry_texture_decode(&decoded, job) &&
              quarry_image_create(&grey, decoded.image.width, decoded.image.height, job);
    for (size_t i = 0; ok && i < quarry_image_area(&grey); i++) {
        quarry_rgba pixel = decoded.image.pixels[i];
        const uint8_t levels[] = {pixel.r, pixel.g, pixel.b};
        uint8_t level = (uint8_t)lroundf(factor * (float)levels[channel] + offset * UINT8_MAX);
        grey.pixels[i] = (quarry_rgba){level, level, level, 255};
    }
    size_t lossy_size = quarry_is_lossy(&packed->encoded) ? packed->encoded.size : 0;
    ok = ok && quarry_encode_derived_map(encoded, &grey, lossy_size, false, job);
    if (decoded.image.pixels != packed->image.pixels)
        quarry_image_free(&decoded.image);
    quarry_image_free(&grey);
    return ok;
}
