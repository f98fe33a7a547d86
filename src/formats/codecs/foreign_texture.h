/* Textures in formats that Quarry can't decode. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Fills `encoded` with the same pixels, for a file beside a mesh. It has no metadata, and a format
 * whose metadata Quarry can't find fails. */
bool quarry_copy_foreign_texture(quarry_bytes *encoded, const quarry_texture *texture,
                                 quarry_job *job);

/* Blanks the notes in a KTX, and leaves any other picture alone. */
void quarry_blank_ktx(quarry_bytes *picture);

/* For a result that shows the mesh, or holds only its shape: takes them off its materials. */
void quarry_drop_foreign_textures(quarry_mesh *mesh);
