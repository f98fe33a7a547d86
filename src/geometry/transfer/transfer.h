/* Carries the look of one surface over to another that lies near it. */
#pragma once

#include "geometry/rays/rays.h"
#include "geometry/unwrap/bake.h"

typedef struct {
    /* Its textures must be decoded. It may have any number of materials, and vertex colours. */
    const quarry_mesh *source;
    const quarry_rays *rays; /* of the source */
    /* Texels farther than this from the source, as on a patch, blend the texels around them. */
    float reach;
    /* Bakes the source's shape into a normal map even if it has no normal map of its own. */
    bool bake_shape;
} quarry_transfer_def;

/* The nearest point within twice the reach, unless that is on the far side of a thin wall: then the
 * nearest along the normal that faces the same way, if there is one. */
quarry_nearest quarry_find_source(const quarry_transfer_def *def, const quarry_texel *texel);

/* The shading normal of the source's `place` as a texel of the target's normal map, which is flat
 * where the source is wholly `missing`. */
quarry_rgba quarry_carry_normal(const quarry_texel *texel, const quarry_texel *place, vec3s normal,
                                float missing);

/* Bakes the source's colour, and those of its other maps that it has, into maps of `size` texels
 * for the target's UVs. The target's materials, textures and vertex colours give way to one
 * material. With a normal map it gets tangents, and smooth normals if it has none. */
bool quarry_transfer_maps(quarry_mesh *target, int size, const quarry_transfer_def *def,
                          quarry_job *job);

/* Unwraps the target for maps that keep the source's detail, 4096 texels at most, and transfers. */
bool quarry_retexture(quarry_mesh *target, const quarry_transfer_def *def, quarry_job *job);
