/* A lit picture of a mesh, drawn without a GPU. */
#pragma once

#include "sketch/raster.h"

/* Colours that replace the mesh's own, to show a label or a value. Either may be NULL. */
typedef struct {
    const quarry_rgba *vertices;
    const quarry_rgba *triangles;
} quarry_paint;

/* Makes an antialiased picture of the view's size on QUARRY_PAPER. With no paint, the mesh shows
 * its vertex colours, materials and decoded colour textures, or else is clay. It is smooth if it
 * has normals. Back faces are tinted red, which marks the inside in a cut-away. */
bool quarry_sketch_mesh(quarry_image *image, const quarry_mesh *mesh, const quarry_view *view,
                        const quarry_paint *paint, quarry_job *job);
