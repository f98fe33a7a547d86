/* A mesh's texture as the PNG or JPEG that a written file carries. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Fills `encoded`, and leaves the texture as it is. */
bool quarry_texture_portable_copy(quarry_bytes *encoded, const quarry_texture *texture,
                                  quarry_job *job);

/* A word for the names of images and files: "color", "normal" and so on. */
const char *quarry_map_name(quarry_map map);
