/* Where the picture sits on its canvas: what a page or `quarry render` may shift and magnify. */
#pragma once

#include "scene/scene.h"

typedef struct {
    vec2s offset; /* in clip units, applied after the zoom */
    float zoom;
    /* Width over height of the frame that must stay in view on any canvas. A poster of this shape,
     * scaled to fit, matches the live picture. */
    float aspect;
} quarry_framing;

quarry_framing quarry_framing_of(const quarry_scene *scene);
/* The same, on top of the crop that the scene was made with: for drawing, not for storing. */
quarry_framing quarry_cropped_framing_of(const quarry_scene *scene);
bool quarry_framing_store(quarry_scene *scene, const quarry_framing *framing, quarry_job *job);

/* `projection`, followed by the zoom and offset. */
mat4s quarry_framing_apply(const quarry_framing *framing, mat4s projection);
