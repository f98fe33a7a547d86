/* What a statue's scene holds, besides its meshes. */
#pragma once

#include "scene/framing.h"
#include "scene/statue/look.h"
#include "scene/statue/pieces.h"
#include "scene/statue/stance.h"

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
/* The head weight of each. */
#define QUARRY_EMITTER_HEADS "emitter_heads"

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
    vec4s emitters[QUARRY_MOST_EMITTERS]; /* each a place and its head weight */
    int emitter_count;
    vec3s wind;         /* a unit direction; or zero, and the smoke rises on both sides */
    float wounded_side; /* of the head, from -1 on the viewer's left to 1 */
    quarry_statue_pieces pieces;
    float damage;     /* at rest */
    float mesh_count; /* once all have arrived */
} quarry_statue_data;

/* Names its `wind`, `damage` and `mesh_count`. */
extern const quarry_scene_binding quarry_statue_bindings[];

/* `pieces` points into the scene. */
void quarry_statue_data_read(quarry_statue_data *statue, const quarry_scene *scene);

/* Stores the landmarks and the look. */
bool quarry_statue_data_write(quarry_scene *scene, const quarry_landmarks *landmarks,
                              const quarry_statue_look *look, quarry_job *job);
