/* Carries the look of one surface over to another that lies near it. */
#pragma once

#include "geometry/rays/rays.h"

typedef struct {
    /* Its textures must be decoded. It may have any number of materials, and vertex colours. */
    const quarry_mesh *source;
    const quarry_rays *rays; /* of the source */
    /* Texels farther than this from the source, as on a patch, blend the texels around them. */
    float reach;
    /* Bakes the source's shape into a normal map even if it has no normal map of its own. */
    bool bake_shape;
} quarry_transfer_def;

/* Bakes the source's colour, and those of its other maps that it has, into maps of `size` texels
 * for the target's UVs. The target's materials, textures and vertex colours give way to one
 * material. With a normal map it gets tangents, and smooth normals if it has none. */
bool quarry_transfer_maps(quarry_mesh *target, int size, const quarry_transfer_def *def,
                          quarry_job *job);

/* Unwraps the target for maps that keep the source's detail, 4096 texels at most, and transfers. */
bool quarry_retexture(quarry_mesh *target, const quarry_transfer_def *def, quarry_job *job);
