#include "statue/stone/synthetic.h"

#include "base/random.h"
#include "base/tile_noise.h"
#include "image/byte_image.h"
#include "image/relief.h"
#include "image/resize.h"
#include "statue/stone/varieties.h"

static const struct {
    quarry_tile_noise noise;
    float warp;    /* in tiles */
    int coarsened; /* a layer with no fine detail is made this many times smaller, and enlarged */
} layers[QUARRY_LAYER_COUNT] = {
    [QUARRY_GRAIN] = {{0, 110, 110, 3, 0.85f}, 0.0f, 1},
    [QUARRY_WARP_X] = {{0, 4, 4, 6, 0.56f}, 0.0f, 2},
    [QUARRY_WARP_Y] = {{0, 4, 4, 6, 0.56f}, 0.0f, 2},
    [QUARRY_BEDS] = {{0, 2, 4, 6, 0.5f}, 0.035f, 2},
    [QUARRY_PATCHES] = {{0, 3, 5, 3, 0.55f}, 0.03f, 4},
    [QUARRY_CLOUDS] = {{0, 7, 14, 6, 0.68f}, 0.03f, 2},
    [QUARRY_SEAMS] = {{0, 3, 6, 7, 0.53f}, 0.02f, 1},
    [QUARRY_BREAKS] = {{0, 9, 9, 4, 0.7f}, 0.0f, 4},
    [QUARRY_FLECKS] = {{0, 36, 120, 2, 0.6f}, 0.03f, 1},
    [QUARRY_POLISH] = {{0, 24, 24, 4, 0.5f}, 0.0f, 2},
};

static void fill_layer(quarry_float_image *field, const quarry_float_image *fields,
                       quarry_stone_layer which, uint32_t seed, quarry_job *job) {
    quarry_tile_noise noise = layers[which].noise;
    noise.seed = quarry_hash(seed) + which;
    float warp = layers[which].warp;
    int step = layers[which].coarsened;
#pragma omp parallel for num_threads(quarry_threads(job))
    for (int y = 0; y < field->height; y++) {
        vec2s places[QUARRY_TILE_RUN];
        for (int x = 0, count = 0; x < field->width; x++) {
            vec2s place = quarry_vec2((x + 0.5f) / field->width, (y + 0.5f) / field->height);
            if (warp > 0.0f) {
                size_t at = (size_t)y * step * fields[QUARRY_WARP_X].width + (size_t)x * step;
                place.x += warp * fields[QUARRY_WARP_X].values[at];
                place.y += warp * fields[QUARRY_WARP_Y].values[at];
                /* The beds slant. A shear by a whole tile still wraps round. */
                place.y += place.x;
            }
            places[count++] = place;
            if (count == QUARRY_TILE_RUN || x + 1 == field->width) {
                float *end = field->values + (size_t)y * field->width + x + 1;
                quarry_tile_noise_run(end - count, &noise, places, count);
                count = 0;
            }
        }
    }
}

static bool make_layers(quarry_scratch *scratch, quarry_float_image *fields, int size,
                        uint32_t seed, quarry_job *job) {
    for (quarry_stone_layer which = 0; which < QUARRY_LAYER_COUNT; which++) {
        int side = size / layers[which].coarsened;
        quarry_float_image coarse;
        if (!quarry_scratch_float_image(scratch, &coarse, side, side, job))
            return false;
        fill_layer(&coarse, fields, which, seed, job);
        fields[which] = coarse;
        if (side < size &&
            !(quarry_scratch_float_image(scratch, &fields[which], size, size, job) &&
              quarry_float_image_resample(&fields[which], &coarse, QUARRY_EDGES_WRAP, job)))
            return false;
    }
    return true;
}

static void paint(quarry_stone *stone, quarry_float_image *height, const quarry_float_image *fields,
                  quarry_stone_kind kind, quarry_job *job) {
#pragma omp parallel for num_threads(quarry_threads(job))
    for (int y = 0; y < height->height; y++) {
        for (int x = 0; x < height->width; x++) {
            size_t at = (size_t)y * height->width + x;
            quarry_stone_texel texel = {
                fields, x, y,
                .place = quarry_vec2((x + 0.5f) / height->width, (y + 0.5f) / height->height)};
            for (int layer = 0; layer < QUARRY_LAYER_COUNT; layer++)
                texel.at[layer] = fields[layer].values[at];
            quarry_stone_paint found = quarry_paint_stone(kind, &texel);
            stone->color.pixels[at] =
                (quarry_rgba){quarry_to_byte(found.color.r), quarry_to_byte(found.color.g),
                              quarry_to_byte(found.color.b), UINT8_MAX};
            height->values[at] = found.height;
            stone->roughness.values[at] = found.roughness;
        }
    }
}

bool quarry_stone_synthesise(quarry_stone *stone, quarry_stone_kind kind, int size, uint32_t seed,
                             quarry_job *job) {
    *stone = (quarry_stone){0};
    quarry_scratch scratch = {0};
    quarry_float_image fields[QUARRY_LAYER_COUNT];
    quarry_float_image height;
    bool ok = make_layers(&scratch, fields, size, seed, job) &&
              quarry_scratch_float_image(&scratch, &height, size, size, job) &&
              quarry_image_create(&stone->color, size, size, job) &&
              quarry_float_image_create(&stone->roughness, size, size, job);
    if (ok) {
        paint(stone, &height, fields, kind, job);
        ok = quarry_normals_from_height(&stone->normal, &height, (float)size / 1024.0f, job);
    }
    quarry_scratch_free(&scratch);
    if (!ok)
        quarry_stone_release(stone);
    return ok;
}
