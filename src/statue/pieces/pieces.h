/* Breaks a figure along its layout, and gives a scene the pieces and their paths. */
#pragma once

#include "scene/scene.h"
#include "statue/layout/layout.h"

/* Adds the meshes and the numbers that scene/statue/pieces.h describes. A figure that is not closed
 * fails with QUARRY_BAD_MESH, and leaves the scene as it was. */
bool quarry_add_pieces(quarry_scene *scene, const quarry_survey *survey,
                       const quarry_layout *layout, const quarry_statue_def *def, quarry_job *job);
