/* Sows the meadow with square tiles of instanced blades, thinning out away from the eye. */
#pragma once

#include "render/gl.h"

typedef struct {
    mat4s to_clip;
    vec3s eye;
    float lush_distance; /* within it, every blade is drawn */
    float reach;         /* beyond it, none */
} quarry_grass_view;

/* Draws with the current program, nearest first. `tile_uniform` is its location of u_item. */
void quarry_draw_grass(const quarry_grass_view *view, GLint tile_uniform);

/* Draws evenly thinned grass around the middle, whatever the eye, for a shadow map. */
void quarry_draw_grass_shadows(float reach, GLint tile_uniform);
