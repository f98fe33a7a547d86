/* Sows the meadow with square tiles of instanced blades, thinning out away from the eye. */
#pragma once

#include "render/gl.h"

typedef struct {
    mat4s to_clip;
    vec3s eye;
    float lush_distance; /* within it, every blade is drawn */
} quarry_grass_view;

/* Returns the vertex array that must be bound to draw grass. It has indices and no attributes. */
GLuint quarry_upload_grass(quarry_gl *gl);

/* Draws with the current program, nearest first. `tile_uniform` is its location of u_item. */
void quarry_draw_grass(const quarry_grass_view *view, GLint tile_uniform);

/* Draws evenly thinned grass around the middle, whatever the eye, for a shadow map. */
void quarry_draw_grass_shadows(float reach, GLint tile_uniform);
