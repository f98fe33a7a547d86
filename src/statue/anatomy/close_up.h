/* Looks at a lobe from all round for a face. Each head gets the same number of pixels, however
 * small a part of the figure it is. */
#pragma once

#include "statue/anatomy/face.h"

/* The face's `facing` is at right angles to `up`. */
bool quarry_look_for_face(quarry_face *face, const quarry_mesh *mesh, vec3s centre, float radius,
                          vec3s up, quarry_job *job);
