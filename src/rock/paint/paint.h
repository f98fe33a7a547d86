/* The paint in C, for baking. paint.glsl defines it, for the meadow's shader too. */
#pragma once

#include "base/noise.h"
#include "rock/sculpt/sculpt.h"

#include "rock/paint/paint.glsl"

quarry_palette quarry_mix_palette(const quarry_rock_def *def, const quarry_rock_shape *shape);

/* Both take `blur`, a texel's width in metres, and leave out what is finer. Both are vectorised,
 * and safe to call from several threads. */
void quarry_paint_rock(quarry_paint *paints, const quarry_palette *palette,
                       const quarry_rock_shape *shape, const quarry_rock_sample *samples,
                       size_t count, float blur);

/* Tilts each sample's normal by the finest relief. Paint first: it expects the untilted normals. */
void quarry_roughen_normals(quarry_rock_sample *samples, const quarry_palette *palette,
                            const quarry_rock_shape *shape, size_t count, float blur);
