/* The default marble: white, with smoky drifts and fine wandering seams, like Carrara. */
#pragma once

#include "statue/stone/stone.h"

/* `stone` is {0} after a failure. */
bool quarry_stone_synthesise(quarry_stone *stone, int size, uint32_t seed, quarry_job *job);
