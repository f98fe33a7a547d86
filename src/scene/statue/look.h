/* What a statue is made of and how it is lit. Colours are sRGB. */
#pragma once

#include "scene/scene.h"

/* Tiles to the unit. */
#define QUARRY_STONE_SCALE 0.85f

/* A scene stores its look under "look.". A page or a picture lays its own over that, under "view.".
 */
#define QUARRY_STORED_LOOK "look."
#define QUARRY_VIEWED_LOOK "view."

typedef struct {
    vec3s stone_color; /* multiplies the stone's tile */
    vec3s vein_color;
    vec3s wall_color;   /* of broken faces, and of chips */
    vec3s patina_color; /* of what gathers in hollows */
    float patina;       /* how much does, from 0 to 1 */
    float stone_metal;  /* 1 for bronze */
    float translucency; /* 1 for white marble */
    float carving;      /* 1 if the alpha of the mesh's shade is its cavity, else 0 */

    vec3s inlay_color;
    float inlay_metal; /* 0 for glass, 1 for metal */
    float inlay_glow;
    float seam_width; /* of the raised metal along each crack, in units */

    float particles;   /* the bits of quarry_particles */
    float vein_scale;  /* tiles to the unit */
    float front_veins; /* how much of the veins' tile shows where the masks do */
    float sharp_veins; /* 1 if the tile is a field to be cut at a half, 0 if it is coverage */
    float sharp_masks; /* likewise for the masks' lines */
    float fade_height; /* the figure fades out below this; 0 shows it whole */
} quarry_statue_look;

typedef struct {
    float key_azimuth, key_elevation; /* degrees, from the camera's side: to the right, and up */
    float key_strength, rim_strength, fill_strength;
    vec3s key_color, rim_color;
    float exposure; /* stops */
    float particle_amount;
    vec3s particle_color; /* below zero: the theme decides */
    float orbit;          /* degrees */
} quarry_statue_light;

quarry_statue_look quarry_default_statue_look(void);

vec3s quarry_color_from_hex(uint32_t color);

/* Within the ranges that the shaders can bear, whatever the scene holds. */
void quarry_statue_look_read(quarry_statue_look *look, quarry_statue_light *light,
                             const quarry_scene *scene);
bool quarry_statue_look_write(quarry_scene *scene, const quarry_statue_look *look, quarry_job *job);
