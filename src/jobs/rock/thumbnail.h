/* A rock's picture for the contact sheet, drawn without a GPU from its own normals and maps. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Makes the pixels of a picture whose width and height are set. */
bool quarry_draw_thumbnail(quarry_image *thumbnail, const quarry_mesh *mesh, quarry_job *job);
