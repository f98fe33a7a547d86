/* The statue's surface as a metallic-roughness material, from the shaders' own source. */
#pragma once

#include "render/statue/uniforms.h"

enum {
    QUARRY_SURFACE_MAPS = 4,
    QUARRY_SURFACE_LEVELS = 16,
};

/* What the shaders would have bound. Starts as {0}. */
typedef struct {
    const quarry_statue_uniforms *frame;
    struct quarry_mipmaps {
        int count;                                  /* 0 for a picture that the scene lacks */
        quarry_image levels[QUARRY_SURFACE_LEVELS]; /* the first is the scene's own */
        bool is_tile;
        float decoded[256];
    } maps[QUARRY_SURFACE_MAPS];
    vec3s ground;
} quarry_statue_surface;

/* The scene and the frame must outlive it. Release it either way. */
bool quarry_statue_surface_create(quarry_statue_surface *surface, const quarry_scene *scene,
                                  const quarry_statue_uniforms *frame, quarry_job *job);
void quarry_statue_surface_release(quarry_statue_surface *surface);

/* A point of the figure at rest, with what statue.vert.glsl would hand on for it. */
typedef struct {
    vec3s place, normal;
    vec3s across, up; /* to the next texels, in the triangle's plane */
    vec4s shade;      /* occlusion, thickness, head weight and cavity, each from 0 to 1 */
    bool is_wall;
    float distance; /* to a crack, or on a wall into the core */
    vec2s distance_slope;
    float half_width; /* of that crack */
    float gap;        /* to the piece beyond */
} quarry_surface_point;

/* Colours are linear. */
typedef struct {
    vec3s color, normal, emission;
    float occlusion, roughness, metal, clearcoat;
} quarry_surface_material;

/* Any number of threads may call it at once. */
quarry_surface_material quarry_statue_material_at(const quarry_statue_surface *statue,
                                                  const quarry_surface_point *point);
