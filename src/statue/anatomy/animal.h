/* The head at the end of a body that lies level, with +Y up. */
#pragma once

#include "statue/anatomy/lobes.h"

/* A lobe with no radius if there is none. */
quarry_lobe quarry_find_animal_head(const quarry_volume *volume);
