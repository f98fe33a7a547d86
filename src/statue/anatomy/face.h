/* Finds a face by the relief of its eye sockets, nose and lips, which shows under any crown, hair
 * or beard. Lengths on a head are counted in spans: the distance between the pupils. */
#pragma once

#include "statue/views/depth_map.h"

/* An adult's proportions, in spans. */
#define QUARRY_EYES_TO_JAW 1.8f
#define QUARRY_HEAD_WIDTH 2.45f

typedef struct {
    float match;  /* a correlation: 0 if nothing was found, 1 at best */
    float span;   /* in the mesh's units */
    vec3s eyes;   /* on the bridge of the nose */
    vec3s chin;   /* or the tip of a beard */
    vec3s facing; /* of unit length */
    float lift;   /* radians above level, if +Y is up */
} quarry_face;

/* The best upright face that looks about at the viewer, on a head that holds the given ball. */
quarry_face quarry_find_face(const quarry_depth_map *map, vec3s centre, float radius);
