/* A plain mesh as a scene to look at. */
#pragma once

#include "geometry/mesh/mesh.h"
#include "scene/scene.h"

/* Decodes the textures that are used, and leaves the mesh as it is. `scene` is {0} after a failure.
 */
bool quarry_scene_from_mesh(quarry_scene *scene, const quarry_mesh *mesh, quarry_job *job);
