/* The paint in C, for baking. paint.glsl defines it, for the meadow's shader too. */
#pragma once

#include "base/noise.h"
#include "rock/paint/scan.h"
#include "rock/sculpt/sampler.h"
#include "rock/volume/sculpture.h"

#include "rock/paint/paint.glsl"

quarry_palette quarry_mix_palette(const quarry_rock_def *def, const quarry_sculpture *sculpture);

typedef struct {
    quarry_palette palette;
    const quarry_rock_shape *shape;
    const quarry_triplanar *scan; /* if the palette is scanned */
    float blur;                   /* a texel's width in metres: what is finer is left out */
} quarry_painter;

/* Paints the samples, and tilts their normals by the finest relief. It is vectorised, and safe to
 * call from several threads. */
void quarry_paint_rock(quarry_paint *paints, const quarry_painter *painter,
                       quarry_rock_sample *samples, size_t count);
