/* What a statue's scene holds, besides its one mesh. */
#pragma once

#include "scene/framing.h"
#include "scene/landmarks.h"

/* The pictures. The first three are tiles, laid all round the figure.
 *   stone   colour
 *   relief  the normal's x and y, and roughness
 *   veins   fine cracks, in red
 *   masks   projected from the front: inlays, veins and continuations
 * Only the first two are always there. */
#define QUARRY_STONE_IMAGE "stone"
#define QUARRY_RELIEF_IMAGE "relief"
#define QUARRY_VEINS_IMAGE "veins"
#define QUARRY_MASKS_IMAGE "masks"

/* Tiles to the unit. */
#define QUARRY_STONE_SCALE 0.85f

/* x, y, z and the hotspot's number for each emitter. They come in shares of equal length, each of
 * which feeds one stream and starts with the point nearest to its hotspot. */
#define QUARRY_EMITTERS "emitters"

enum {
    QUARRY_HOTSPOTS = 5,
    QUARRY_EMITTERS_A_SHARE = 16,
    /* The first hotspot has a double share. */
    QUARRY_MOST_EMITTERS = (QUARRY_HOTSPOTS + 1) * QUARRY_EMITTERS_A_SHARE,
};

/* Colours are sRGB. */
typedef struct {
    vec3s stone_color, inlay_color, key_color, rim_color;
    float inlay_metal; /* 0 for glass, 1 for metal */
    float particles;   /* the bits of quarry_particles */
    float vein_scale;  /* tiles to the unit */
    float front_veins; /* how much of the veins' tile shows where the masks do */
    float sharp_veins; /* 1 if the tile is a field to be cut at a half, 0 if it is coverage */
    float sharp_masks; /* likewise for the masks' lines */
    float fade_height; /* the figure fades out below this; 0 shows it whole */
} quarry_statue_look;

typedef struct {
    quarry_landmarks landmarks;
    quarry_statue_look look;
    vec3s particle_color; /* below zero: the theme decides */
    quarry_framing framing;
    quarry_box bounds;
    float radius;        /* of a ball round the figure, about the middle of its bounds */
    float mask_span;     /* in units across */
    vec4s texels_a_unit; /* of the stone, the relief, the veins and the masks */
    vec4s emitters[QUARRY_MOST_EMITTERS];
    int emitter_count;
} quarry_statue_data;

quarry_statue_look quarry_default_statue_look(void);

void quarry_statue_data_read(quarry_statue_data *statue, const quarry_scene *scene);

/* Stores the landmarks, the look, and the shape of the frame that holds the scene's mesh. */
bool quarry_statue_data_write(quarry_scene *scene, const quarry_landmarks *landmarks,
                              const quarry_statue_look *look, quarry_job *job);
