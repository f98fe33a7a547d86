/* Finds a face by the relief of its eye sockets, nose and lips, which shows under any crown, hair
 * or beard. Lengths on a head are counted in spans: the distance between the pupils. */
#pragma once

#include "statue/depth_map.h"

/* A match between these two may as well be a knuckle or a hoof, unless the outline bears it out. */
#define QUARRY_POSSIBLE_FACE 0.55f

static inline float quarry_sure_face(bool has_legs) {
    return has_legs ? 0.65f : 0.7f;
}

/* An adult's proportions, in spans. */
#define QUARRY_EYES_TO_JAW 1.8f
#define QUARRY_HEAD_WIDTH 2.45f

typedef struct {
    float match; /* a correlation: 0 if nothing was found, 1 at best */
    float span;  /* in the mesh's units */
    vec3s eyes;  /* on the bridge of the nose */
    vec3s chin;  /* or the tip of a beard */
    vec3s facing;
} quarry_face;

/* The best upright face that looks at the viewer. */
quarry_face quarry_find_face(const quarry_depth_map *map);
