/* What an annex has beside the surface: points and lines, cameras, lights, extras and comments. */
#pragma once

#include "formats/builder/point.h"
#include "formats/gltf/glb_builder.h"

/* The nodes that it adds have no parent. */
bool quarry_glb_add_surroundings(quarry_glb *glb, const quarry_annex *annex, quarry_point origin,
                                 int first_material, quarry_job *job);
