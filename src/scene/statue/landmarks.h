/* The places on a figure that the rig hangs on, in the statue's frame: one unit tall, base at
 * y = 0, centred on x = 0, facing +Z. */
#pragma once

#include "base/maths.h"

typedef struct {
    /* These three lie on the front of the figure. */
    vec3s chest;
    vec3s collarbones;
    vec3s chin;

    vec3s neck_pivot;
    float neck_radius; /* 0 for a figure that is shown rigid */
} quarry_landmarks;

/* What a statue's mesh holds in `shade`, each from 0 to 255:
 *   r  ambient occlusion: the share of the sky that the vertex sees
 *   g  thickness of the stone behind it, up to QUARRY_THICKEST
 *   b  head weight: 255 where the vertex turns with the head, 0 on the shoulders
 *   a  255 */
#define QUARRY_THICKEST 0.1f
