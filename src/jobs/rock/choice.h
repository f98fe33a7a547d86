/* Which rocks a command makes: their seeds, and for each seed a preset and a size. */
#pragma once

#include "base/options.h"

#include <quarry/rock.h>

enum {
    QUARRY_MOST_PACK_ROCKS = 10000
};

typedef enum {
    QUARRY_PACK_GLB,
    QUARRY_PACK_OBJ,
    QUARRY_PACK_STL,
    QUARRY_PACK_PLY,
} quarry_pack_format;

typedef struct {
    uint32_t presets; /* a bit for each */
    quarry_numbers sizes;
    int count;
    const char *seeds;
    quarry_pack_format format;
} quarry_rock_choice;

extern const quarry_option quarry_rock_choice_options[];

/* Starts as {0}. Free `seeds` with quarry_free. */
typedef struct {
    uint32_t *seeds;
    int count;
} quarry_seed_list;

/* Checks the choice, and lists --seeds or else --count seeds from `first`. */
bool quarry_list_seeds(quarry_seed_list *list, const quarry_rock_choice *choice, uint32_t first,
                       quarry_job *job);

/* Sets the seed, and a preset and a size that depend on it alone, so that a favourite from a pack
 * comes out the same on its own. */
void quarry_choose_rock(quarry_rock_def *rock, const quarry_rock_choice *choice, uint32_t seed);
