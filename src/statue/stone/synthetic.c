#include "statue/stone/synthetic.h"

#include "base/random.h"
#include "base/tile_noise.h"
#include "image/byte_image.h"
#include "image/relief.h"
#include "image/resize.h"

/* The noises that a tile is made from. */
typedef enum {
    GRAIN, /* the crystals, which fray every marking */
    WARP_X,
    WARP_Y,
    BEDS,    /* its contours are the broad veins */
    PATCHES, /* where the stone is busy, and where calm */
    CLOUDS,
    SEAMS, /* its contours are stylolites: thin, jagged seams */
    BREAKS,
    FLECKS,
    POLISH,
    LAYER_COUNT,
} layer;

static const struct {
    quarry_tile_noise noise;
    float warp;    /* in tiles */
    int coarsened; /* a layer with no fine detail is made this many times smaller, and enlarged */
} layers[LAYER_COUNT] = {
    [GRAIN] = {{0, 110, 110, 3, 0.85f}, 0.0f, 1}, [WARP_X] = {{0, 4, 4, 6, 0.56f}, 0.0f, 2},
    [WARP_Y] = {{0, 4, 4, 6, 0.56f}, 0.0f, 2},    [BEDS] = {{0, 2, 4, 6, 0.5f}, 0.035f, 2},
    [PATCHES] = {{0, 3, 5, 3, 0.55f}, 0.03f, 4},  [CLOUDS] = {{0, 7, 14, 6, 0.68f}, 0.03f, 2},
    [SEAMS] = {{0, 3, 6, 7, 0.53f}, 0.02f, 1},    [BREAKS] = {{0, 9, 9, 4, 0.7f}, 0.0f, 4},
    [FLECKS] = {{0, 36, 120, 2, 0.6f}, 0.03f, 1}, [POLISH] = {{0, 24, 24, 4, 0.5f}, 0.0f, 2},
};

static void fill_layer(quarry_float_image *field, const quarry_float_image *fields, layer which,
                       uint32_t seed, quarry_job *job) {
    quarry_tile_noise noise = layers[which].noise;
    noise.seed = quarry_hash(seed) + which;
    float warp = layers[which].warp;
    int step = layers[which].coarsened;
#pragma omp parallel for num_threads(quarry_threads(job))
    for (int y = 0; y < field->height; y++) {
        for (int x = 0; x < field->width; x++) {
            vec2s place = quarry_vec2((x + 0.5f) / field->width, (y + 0.5f) / field->height);
            if (warp > 0.0f) {
                size_t at = (size_t)y * step * fields[WARP_X].width + (size_t)x * step;
                place.x += warp * fields[WARP_X].values[at];
                place.y += warp * fields[WARP_Y].values[at];
                /* The beds slant. A shear by a whole tile still wraps round. */
                place.y += place.x;
            }
            field->values[(size_t)y * field->width + x] = quarry_tile_noise_at(&noise, place);
        }
    }
}

static bool make_layers(quarry_scratch *scratch, quarry_float_image *fields, int size,
                        uint32_t seed, quarry_job *job) {
    for (layer which = 0; which < LAYER_COUNT; which++) {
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

/* A vein along a contour: crisp on one side and feathered on the other, as minerals settle. */
static float drift(float offset, float width) {
    float reach = offset < 0.0f ? -4.0f * offset / width : offset / width;
    return 1.0f / (1.0f + reach * (1.0f + reach));
}

/* A line about `width` tiles wide along a contour, however steep the field is there. */
static float seam(const quarry_float_image *field, int x, int y, float level, float width) {
    float steepness = glms_vec2_norm(quarry_tile_slope(field, x, y)) * (float)field->width + 2.0f;
    float reach = (field->values[(size_t)y * field->width + x] - level) / (steepness * width);
    return 1.0f / (1.0f + reach * reach);
}

typedef struct {
    float smoke; /* soft grey that lies within the stone */
    float marks; /* crisp grey at its surface */
    float rust;
} minerals;

static minerals minerals_at(const quarry_float_image *fields, int x, int y) {
    float at[LAYER_COUNT];
    for (layer which = 0; which < LAYER_COUNT; which++)
        at[which] = fields[which].values[(size_t)y * fields[which].width + x];
    float busy = glm_smoothstep(-0.55f, 0.6f, at[PATCHES]);
    float cloud = glm_smoothstep(-0.5f, 1.2f, at[CLOUDS]);
    float ragged = at[BEDS] + 0.035f * at[CLOUDS] + 0.014f * at[GRAIN];
    float fray = glm_max(1.0f + 0.3f * at[GRAIN], 0.0f);

    float drifts = drift(ragged - 0.05f, 0.13f) * (0.25f + 0.75f * busy) +
                   0.6f * drift(-ragged - 0.45f, 0.08f) * (1.0f - 0.7f * busy);
    float seams = seam(&fields[SEAMS], x, y, 0.0f, 0.0008f) *
                      glm_smoothstep(-0.3f, 0.7f, at[BREAKS] + 0.4f * at[PATCHES]) +
                  0.6f * seam(&fields[BEDS], x, y, 0.05f, 0.0012f) * busy *
                      glm_smoothstep(0.5f, -0.5f, at[BREAKS]);
    float flecks = glm_smoothstep(
        0.55f, 1.3f, at[FLECKS] + 0.22f * at[GRAIN] + 0.3f * at[CLOUDS] + 0.35f * drifts);
    return (minerals){
        .smoke = (0.2f * drifts * (0.45f + cloud) + 0.08f * cloud * (0.3f + busy)) * sqrtf(fray),
        .marks = (0.27f * seams + 0.15f * flecks * (0.3f + 0.7f * busy)) * fray,
        .rust = 0.014f * glm_smoothstep(0.0f, 1.0f, at[WARP_X] - 0.3f * at[CLOUDS]),
    };
}

static void paint(quarry_stone *stone, quarry_float_image *height, const quarry_float_image *fields,
                  quarry_job *job) {
#pragma omp parallel for num_threads(quarry_threads(job))
    for (int y = 0; y < height->height; y++) {
        for (int x = 0; x < height->width; x++) {
            size_t at = (size_t)y * height->width + x;
            minerals found = minerals_at(fields, x, y);
            /* Where markings cross they would add up to a blot, which reads as a mole. */
            float grey = found.smoke + found.marks;
            grey /= 1.0f + grey;
            stone->color.pixels[at] = (quarry_rgba){
                quarry_to_byte(0.975f - grey),
                quarry_to_byte(0.975f - 0.97f * grey - 0.4f * found.rust),
                quarry_to_byte(0.978f - 0.9f * grey - found.rust),
                UINT8_MAX,
            };
            /* The grey minerals are softer, so polishing hollows them and leaves them duller. */
            float polish = fields[POLISH].values[at];
            height->values[at] = 0.3f * polish - 1.5f * found.marks - found.smoke;
            stone->roughness.values[at] = 0.27f + 0.035f * polish + 0.5f * grey;
        }
    }
}

bool quarry_stone_synthesise(quarry_stone *stone, int size, uint32_t seed, quarry_job *job) {
    *stone = (quarry_stone){0};
    quarry_scratch scratch = {0};
    quarry_float_image fields[LAYER_COUNT];
    quarry_float_image height;
    bool ok = make_layers(&scratch, fields, size, seed, job) &&
              quarry_scratch_float_image(&scratch, &height, size, size, job) &&
              quarry_image_create(&stone->color, size, size, job) &&
              quarry_float_image_create(&stone->roughness, size, size, job);
    if (ok) {
        paint(stone, &height, fields, job);
        ok = quarry_normals_from_height(&stone->normal, &height, (float)size / 1024.0f, job);
    }
    quarry_scratch_free(&scratch);
    if (!ok)
        quarry_stone_release(stone);
    return ok;
}
