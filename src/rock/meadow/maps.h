/* The pictures of a meadow's scene. */
#pragma once

#include "rock/paint/scan.h"
#include "rock/sculpt/shape.h"
#include "scene/meadow.h"

/* Adds both atlases, and tells each rock where its disc is. The largest pebbles come first. */
bool quarry_add_rock_atlases(quarry_scene *scene, quarry_meadow *meadow,
                             const quarry_rock_shape shapes[QUARRY_MEADOW_ROCKS], quarry_job *job);

bool quarry_add_scan(quarry_scene *scene, const quarry_triplanar *scan, quarry_job *job);

/* Adds the map of the clearing, from the rocks' meshes. */
bool quarry_add_clearing(quarry_scene *scene, const quarry_meadow *meadow, quarry_job *job);

static inline uint8_t quarry_cavity_byte(float cavity) {
    return quarry_to_byte(0.5f + 0.5f * cavity / QUARRY_MEADOW_CAVITY_RANGE);
}
