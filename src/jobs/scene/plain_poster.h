/* A poster from the rasteriser, for a machine that has no GPU. */
#pragma once

#include "scene/scene.h"

/* The lit shapes as the element first sees them, with no textures, shadows, particles or grass. */
bool quarry_plain_poster(quarry_image *image, const quarry_scene *scene, int width, int height,
                         quarry_job *job);
