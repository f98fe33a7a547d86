/* Makes the tile of a kind of stone from noise. */
#pragma once

#include "statue/stone/stone.h"

#include <quarry/statue.h>

/* `stone` is {0} after a failure. */
bool quarry_stone_synthesise(quarry_stone *stone, quarry_stone_kind kind, int size, uint32_t seed,
                             quarry_job *job);
