/* A mesh's texture as the PNG or JPEG that a written file carries. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Fills `encoded`, without metadata, and leaves the texture as it is. A PNG or JPEG is not encoded
 * again. A lossy WebP becomes JPEG unless it has transparency that shows, and the rest PNG. */
bool quarry_texture_portable_copy(quarry_bytes *encoded, const quarry_texture *texture,
                                  bool shows_alpha, quarry_job *job);

/* The same for a file beside a mesh's, which may also be in a format that Quarry can't decode. */
bool quarry_texture_file_copy(quarry_bytes *encoded, const quarry_texture *texture,
                              bool shows_alpha, quarry_job *job);

/* Whether any material lets the texture's alpha be seen. */
bool quarry_shows_alpha(const quarry_mesh *mesh, uint32_t texture);

bool quarry_is_lossy(const quarry_bytes *encoded);

/* Whether `size` bytes are a fair price for a picture that came in `lossy_size` bytes. */
bool quarry_is_fair_growth(size_t size, size_t lossy_size);

/* The size of the largest colour map if all of them are lossy, and otherwise 0. */
size_t quarry_lossy_color_size(const quarry_mesh *mesh);

/* Appends a picture that was made from `lossy_size` bytes of lossy ones, as JPEG unless its
 * transparency shows. With a size of 0, as PNG. */
bool quarry_encode_derived_map(quarry_bytes *encoded, const quarry_image *image, size_t lossy_size,
                               bool shows_alpha, quarry_job *job);

/* Encodes maps that were baked from lossy ones as JPEG, since PNG would keep every artefact at
 * several times the size. Does nothing if `lossy_size` is 0. */
bool quarry_encode_baked_maps(quarry_mesh *mesh, size_t lossy_size, quarry_job *job);

/* A word for the names of images and files: "color", "normal" and so on. */
const char *quarry_map_name(quarry_map map);
