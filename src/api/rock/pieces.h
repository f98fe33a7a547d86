/* What the two libraries' quarry_shatter share. */
#pragma once

#include "geometry/shatter/shatter.h"

/* May change `mesh`, which is a copy of `original`. */
typedef bool quarry_shatter_fn(quarry_pieces *pieces, quarry_mesh *mesh,
                               const quarry_mesh *original, const quarry_shatter_def *def,
                               quarry_job *job);

quarry_pieces *quarry_shatter_with(quarry_shatter_fn *shatter, const quarry_mesh *mesh,
                                   const quarry_shatter_def *def, quarry_job *job);
