/* The material of a surface that an edit made anew. */
#pragma once

#include "formats/annex/rebake.h"
#include "formats/document/document.h"

/* Adds a material that the edit baked, with its maps. Returns its index, or -1. */
int quarry_add_baked_material(quarry_document *document, const quarry_mesh *mesh, size_t material,
                              quarry_job *job);

/* Whether the primitive's materials have maps, or directions, that vertex colours can't hold. */
bool quarry_needs_own_uvs(const quarry_document *document, const json_t *primitive);

/* For a quarry_rebaking whose `user` begins with a pointer to the document. */
bool quarry_load_document_map(quarry_bytes *picture, const json_t **sampler, const void *user,
                              const json_t *reference, quarry_job *job);
bool quarry_store_document_map(json_t *reference, quarry_bytes *picture, const void *user,
                               quarry_job *job);

/* Gives the index, or -1 for none, of a material that is `old` but for what a new surface changes:
 * its core maps and factors are those of `baked`, which may be -1, and its other maps are baked
 * anew. It is white if the surface has vertex colours. `old` is a primitive's reference, and may be
 * NULL. */
bool quarry_fresh_material(int *index, quarry_document *document, const json_t *old, int baked,
                           const quarry_uv_choice *baked_uvs, quarry_rebaking *surface,
                           quarry_job *job);
