/* The options of a quarry_rock_def, in three tables, as not every command takes all of them. */
#pragma once

#include "base/options.h"

#include <quarry/rock.h>

/* In the order of quarry_preset. */
#define QUARRY_PRESET_CHOICES "boulder|slab|river|crag|sandstone|weathered|limestone|basalt|cliff"
#define QUARRY_SMALLEST_ROCK 0.01
#define QUARRY_LARGEST_ROCK 100.0

extern const quarry_option quarry_rock_kind_options[];  /* preset and size */
extern const quarry_option quarry_rock_paint_options[]; /* the rest */
extern const quarry_option quarry_rock_mesh_options[];  /* detail and any-side */

bool quarry_check_rock_extent(const quarry_rock_def *def, quarry_job *job);

/* Holds a definition against all three tables, and checks its extent. */
bool quarry_check_rock_def(const quarry_rock_def *def, quarry_job *job);
