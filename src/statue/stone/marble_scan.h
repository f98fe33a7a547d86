/* A scan becomes a tile of stone: specks gone, cracks found, relief made if it has none. */
#pragma once

#include "base/options.h"
#include "image/texture_set.h"
#include "statue/stone/stone.h"

/* Fills a quarry_statue_def. */
extern const quarry_option quarry_marble_options[];

typedef enum {
    QUARRY_RELIEF_FROM_NORMALS,
    QUARRY_RELIEF_FROM_HEIGHT,
    QUARRY_RELIEF_FROM_COLOR,
} quarry_relief_source;

typedef struct {
    int width, height;
    size_t specks, cracks; /* painted out, and kept */
    quarry_relief_source relief;
    bool flipped_green;
} quarry_marble_report;

/* Uses up the scan's maps; release it all the same. `stone` is empty after a failure. */
bool quarry_stone_from_texture_set(quarry_stone *stone, quarry_marble_report *report,
                                   quarry_texture_set *maps, const quarry_statue_def *def,
                                   quarry_job *job);

/* Repeats an oblong scan until it is about square, which is how a statue lays its tile. */
bool quarry_stone_make_square(quarry_stone *stone, quarry_job *job);
