/* The camera and the sun for one frame of the meadow. Lengths are in the meadow's units. */
#pragma once

#include "scene/framing.h"
#include "scene/meadow.h"

/* The radius of the ground that the shadow map covers. */
#define QUARRY_MEADOW_SHADOW_REACH 8.0f

/* What a pass is drawn into. meadow.glsl has the same. */
typedef enum {
    QUARRY_ONTO_CANVAS,
    QUARRY_ONTO_SHADOWS,
    QUARRY_ONTO_ATLAS,
} quarry_meadow_target;

/* The uniform block of meadow.glsl. */
typedef struct {
    mat4s to_clip, to_shadow;
    vec3s eye;
    float pixel_angle; /* radians */
    vec3s to_sun;
    float unit;
    quarry_meadow_wind wind;
    float lush_distance;
    int32_t target;
    float unused[2];
} quarry_meadow_frame;

quarry_meadow_frame quarry_meadow_frame_of(const quarry_meadow *meadow,
                                           const quarry_meadow_motion *motion,
                                           const quarry_framing *framing, int width, int height);
