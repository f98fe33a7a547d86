/* What a statue's scene holds, besides its one mesh. */
#pragma once

#include "scene/framing.h"
#include "scene/stance.h"
#include "scene/statue_look.h"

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

/* x, y, z and the hotspot's number for each emitter. They come in shares of equal length, each of
 * which feeds one stream and starts with the point nearest to its hotspot. */
#define QUARRY_EMITTERS "emitters"

enum {
    QUARRY_HOTSPOTS = 5,
    QUARRY_EMITTERS_A_SHARE = 16,
    /* The first hotspot has a double share. */
    QUARRY_MOST_EMITTERS = (QUARRY_HOTSPOTS + 1) * QUARRY_EMITTERS_A_SHARE,
};

typedef struct {
    quarry_landmarks landmarks;
    quarry_stance stance;
    quarry_statue_look look;
    quarry_statue_light light;
    quarry_framing framing;
    quarry_box bounds;
    float radius;        /* of a ball round the figure, about the middle of its bounds */
    float mask_span;     /* in units across */
    vec4s texels_a_unit; /* of the stone, the relief, the veins and the masks */
    vec4s emitters[QUARRY_MOST_EMITTERS];
    int emitter_count;
} quarry_statue_data;

void quarry_statue_data_read(quarry_statue_data *statue, const quarry_scene *scene);

/* Stores the landmarks and the look. */
bool quarry_statue_data_write(quarry_scene *scene, const quarry_landmarks *landmarks,
                              const quarry_statue_look *look, quarry_job *job);
