/* A lit picture of a mesh, drawn without a GPU. */
#pragma once

#include "geometry/raster/raster.h"

/* Colours that replace the mesh's own, to show a label or a value. Either may be NULL. */
typedef struct {
    const quarry_rgba *vertices;
    const quarry_rgba *triangles;
} quarry_paint;

/* The unlit colour there, in sRGB from 0 to 1: the product of the mesh's vertex colours, material
 * and decoded colour texture, or clay if it has none. */
vec3s quarry_sample_color(const quarry_sample *sample, const quarry_mesh *mesh);

/* Makes an antialiased picture of the view's size on QUARRY_PAPER. With no paint, the mesh shows
 * its vertex colours, materials and decoded colour textures, or else is clay. It is smooth if it
 * has normals. Back faces are tinted red, which marks the inside in a cut-away. */
bool quarry_rasterize_shaded(quarry_image *image, const quarry_mesh *mesh, const quarry_view *view,
                             const quarry_paint *paint, quarry_job *job);
