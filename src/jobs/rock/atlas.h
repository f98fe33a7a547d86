/* One set of maps for a pack. Each rock is baked into a square tile, as wide as its size earns. */
#pragma once

#include "rock/asset/asset.h"
#include "system/file.h"

#include <jansson.h>

typedef struct {
    int left, top, size;
} quarry_atlas_tile;

/* Starts as {0}; always release it. */
typedef struct {
    /* It holds a hash of the recipe, so another pack in the folder leaves this one's maps alone. */
    char name[24];
    quarry_atlas_tile *tiles;
    size_t map_count; /* 0 in the flat style */
    quarry_texture maps[QUARRY_ASSET_MAP_COUNT];
} quarry_rock_atlas;

/* `sizes` are the rocks' longest sides. `recipe` may be NULL. Fails if the tiles would be too
 * small. */
bool quarry_plan_atlas(quarry_rock_atlas *atlas, const float *sizes, int count,
                       const quarry_asset_def *def, const char *recipe, quarry_job *job);
void quarry_rock_atlas_release(quarry_rock_atlas *atlas);

/* Takes the asset's maps from it, and moves its UVs. Threads may fill different tiles at once. */
void quarry_move_into_atlas(quarry_rock_atlas *atlas, int tile, quarry_asset *asset);

/* Stages the maps as files in the folder, and appends their names to `files`. */
bool quarry_stage_atlas(quarry_outputs *outputs, json_t *files, quarry_rock_atlas *atlas,
                        const char *folder, quarry_job *job);
