#include "jobs/rock/atlas.h"

#include "base/random.h"
#include "jobs/rock/engine_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Tiles start on JPEG's blocks, so that none rings into its neighbour. */
    TILE_STEP = 8,
    USUAL_TILE = 512,
    SCALE_STEPS = 16,
};

typedef struct {
    float size;
    int index;
} ranked;

static int by_size(const void *first, const void *second) {
    const ranked *a = first, *b = second;
    return a->size != b->size ? (a->size < b->size ? 1 : -1) : a->index - b->index;
}

/* On shelves, largest first. A shelf is as tall as its first tile, and smaller ones are stacked in
 * it. */
static bool shelve(quarry_atlas_tile *tiles, const ranked *order, int count, int side,
                   float texels_per_metre) {
    int top = 0, height = 0, left = 0, width = 0, stacked = 0;
    for (int i = 0; i < count; i++) {
        int size = quarry_max((int)(order[i].size * texels_per_metre) / TILE_STEP * TILE_STEP,
                              QUARRY_SMALLEST_MAP);
        if (stacked + size > height) {
            left += width;
            width = size;
            stacked = 0;
        }
        if (i == 0 || left + size > side) {
            top += height;
            height = size;
            left = 0;
        }
        if (top + height > side)
            return false;
        tiles[order[i].index] = (quarry_atlas_tile){left, top + stacked, size};
        stacked += size;
    }
    return true;
}

static int most_tiles(int side) {
    return (side / QUARRY_SMALLEST_MAP) * (side / QUARRY_SMALLEST_MAP);
}

static bool refuse(int count, int side, quarry_job *job) {
    int needed = QUARRY_SMALLEST_MAP;
    while (needed < QUARRY_LARGEST_MAP && most_tiles(needed) < count)
        needed *= 2;
    if (most_tiles(needed) < count)
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "an atlas holds %d rocks at most; make several packs",
                           most_tiles(needed));
    return quarry_fail(
        job, QUARRY_BAD_OPTION,
        "an atlas of %d pixels is too small for %d rocks; give --texture %d or more, or make fewer",
        side, count, needed);
}

static bool lay_tiles(quarry_atlas_tile *tiles, const float *sizes, int count, int side,
                      quarry_job *job) {
    if (most_tiles(side) < count)
        return refuse(count, side, job);
    ranked *order = quarry_alloc((size_t)count, sizeof *order, job);
    if (!order)
        return false;
    for (int i = 0; i < count; i++)
        order[i] = (ranked){sizes[i], i};
    qsort(order, (size_t)count, sizeof *order, by_size);
    float fits = 0.0f, too_large = (float)(side + TILE_STEP) / order->size;
    for (int step = 0; step < SCALE_STEPS; step++) {
        float trial = 0.5f * (fits + too_large);
        *(shelve(tiles, order, count, side, trial) ? &fits : &too_large) = trial;
    }
    shelve(tiles, order, count, side, fits);
    quarry_free(order);
    return true;
}

bool quarry_plan_atlas(quarry_rock_atlas *atlas, const float *sizes, int count,
                       const quarry_asset_def *def, const char *recipe, quarry_job *job) {
    uint32_t hash = 0;
    for (const char *at = recipe; at && *at; at++)
        hash = quarry_hash(hash + (uint8_t)*at);
    snprintf(atlas->name, sizeof atlas->name, "atlas_%08x", hash);
    atlas->tiles = quarry_alloc((size_t)count, sizeof *atlas->tiles, job);
    if (!atlas->tiles || def->style == QUARRY_STYLE_FLAT)
        return atlas->tiles != NULL;

    int side = def->texture < 0 ? QUARRY_USUAL_MAP : def->texture;
    while (def->texture < 0 && side < QUARRY_LARGEST_MAP &&
           (side / USUAL_TILE) * (side / USUAL_TILE) < count)
        side *= 2;
    static const quarry_rgba unused[QUARRY_ASSET_MAP_COUNT] = {
        {110, 110, 110, 255}, {128, 128, 255, 255}, {255, 220, 0, 255}, {0, 0, 0, 255}};
    bool ok = lay_tiles(atlas->tiles, sizes, count, side, job);
    atlas->map_count = def->mask_maps ? QUARRY_ASSET_MAP_COUNT : QUARRY_ASSET_MASKS;
    for (size_t map = 0; ok && map < atlas->map_count; map++) {
        quarry_image *image = &atlas->maps[map].image;
        ok = quarry_image_create(image, side, side, job);
        for (size_t i = 0; ok && i < quarry_image_area(image); i++)
            image->pixels[i] = unused[map];
    }
    return ok;
}

void quarry_rock_atlas_release(quarry_rock_atlas *atlas) {
    for (size_t map = 0; map < atlas->map_count; map++) {
        quarry_image_free(&atlas->maps[map].image);
        quarry_bytes_free(&atlas->maps[map].encoded);
    }
    quarry_free(atlas->tiles);
}

void quarry_move_into_atlas(quarry_rock_atlas *atlas, int tile, quarry_asset *asset) {
    quarry_atlas_tile place = atlas->tiles[tile];
    size_t side = (size_t)atlas->maps->image.width, size = (size_t)place.size;
    for (size_t map = 0; map < atlas->map_count; map++) {
        quarry_image *own = &asset->lods->textures[map].image;
        for (size_t y = 0; y < size; y++)
            memcpy(atlas->maps[map].image.pixels + (place.top + y) * side + place.left,
                   own->pixels + y * size, size * sizeof *own->pixels);
        quarry_image_free(own);
    }
    asset->lods->texture_count = 0;
    for (quarry_mesh *lod = asset->lods; lod < asset->lods + asset->lod_count; lod++)
        for (size_t i = 0; lod->uvs && i < lod->vertex_count; i++)
            lod->uvs[i] = glms_vec2_divs(glms_vec2_add(glms_vec2_scale(lod->uvs[i], (float)size),
                                                       quarry_vec2(place.left, place.top)),
                                         (float)side);
}

bool quarry_stage_atlas(quarry_outputs *outputs, json_t *files, quarry_rock_atlas *atlas,
                        const char *folder, quarry_job *job) {
    bool ok = quarry_encode_maps(
        &(quarry_mesh){.texture_count = atlas->map_count, .textures = atlas->maps}, job);
    for (size_t map = 0; ok && map < atlas->map_count; map++) {
        char name[sizeof atlas->name + 16];
        snprintf(name, sizeof name, "%s%s", atlas->name, quarry_map_ending(map));
        const quarry_bytes *bytes = &atlas->maps[map].encoded;
        ok = quarry_outputs_add_in(outputs, folder, name, bytes->data, bytes->size, job) &&
             (json_array_append_new(files, json_string(name)) == 0 || quarry_fail_memory(job));
    }
    return ok;
}
