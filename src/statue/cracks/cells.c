#include "statue/cracks/cells.h"

#include "base/random.h"
#include "base/tile_noise.h"

enum {
    CELLS_ACROSS = 7
};

/* In tiles. */
#define WARP 0.014f
#define WIDEST_HALF_WIDTH 0.0023f

static vec2s site_of(uint32_t seed, int column, int row) {
    uint32_t cell =
        quarry_wrap(row, CELLS_ACROSS) * CELLS_ACROSS + quarry_wrap(column, CELLS_ACROSS);
    uint32_t hash = quarry_hash(quarry_hash(seed) + cell);
    return quarry_vec2(column + quarry_hash_unit(hash), row + quarry_hash_unit(quarry_hash(hash)));
}

static float distance_to_edge(uint32_t seed, vec2s place) {
    place = glms_vec2_scale(place, CELLS_ACROSS);
    vec2s sites[9];
    int nearest = 0;
    for (int i = 0; i < 9; i++) {
        vec2s site =
            site_of(seed, (int)floorf(place.x) + i % 3 - 1, (int)floorf(place.y) + i / 3 - 1);
        sites[i] = glms_vec2_sub(site, place);
        if (glms_vec2_norm2(sites[i]) < glms_vec2_norm2(sites[nearest]))
            nearest = i;
    }
    float least = 1.0f;
    for (int i = 0; i < 9; i++) {
        float excess = glms_vec2_norm2(sites[i]) - glms_vec2_norm2(sites[nearest]);
        if (i != nearest)
            least = glm_min(least, 0.5f * excess / glms_vec2_distance(sites[i], sites[nearest]));
    }
    return least / CELLS_ACROSS;
}

void quarry_draw_cells(quarry_float_image *tile, uint32_t seed, quarry_job *job) {
    const quarry_tile_noise warp_x = {4 * seed, 9, 9, 5, 0.55f};
    const quarry_tile_noise warp_y = {4 * seed + 1, 9, 9, 5, 0.55f};
    const quarry_tile_noise widths = {4 * seed + 2, 5, 5, 3, 0.6f};
    const quarry_tile_noise veins = {4 * seed + 3, 3, 3, 2, 0.5f};
    float pixel = 1.0f / (float)tile->width;
#pragma omp parallel for num_threads(quarry_threads(job))
    for (int y = 0; y < tile->height; y++) {
        for (int x = 0; x < tile->width; x++) {
            vec2s place = quarry_vec2((x + 0.5f) * pixel, (y + 0.5f) * pixel);
            vec2s warped = quarry_vec2(place.x + WARP * quarry_tile_noise_at(&warp_x, place),
                                       place.y + WARP * quarry_tile_noise_at(&warp_y, place));
            /* Cracks close up in patches, or the cells would tile the figure like a giraffe. */
            float widening = quarry_tile_noise_at(&widths, place);
            float half_width = WIDEST_HALF_WIDTH * glm_smoothstep(-0.6f, 0.7f, widening);
            float drawn = glm_max(half_width, 0.7f * pixel);
            float crack =
                (1.0f - 0.5f * distance_to_edge(seed, warped) / drawn) * half_width / drawn;
            float vein = (1.0f - fabsf(quarry_tile_noise_at(&veins, warped)) / 0.007f) * 0.6f *
                         glm_smoothstep(0.4f, -0.4f, widening);
            tile->values[(size_t)y * tile->width + x] = glm_clamp_zo(glm_max(crack, vein));
        }
    }
}
