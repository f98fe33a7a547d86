/* The material of a surface that an edit made anew. */
#pragma once

#include "formats/annex/rebake.h"
#include "formats/document/document.h"

/* Adds a material that the edit baked, with its maps. Returns its index, or -1. */
int quarry_add_baked_material(quarry_document *document, const quarry_mesh *mesh, size_t material,
                              quarry_job *job);

/* Gives the index, or -1 for none, of a material that is `old` but for what a new surface changes:
 * its core maps and factors are those of `baked`, and its other maps are baked anew. With a `baked`
 * of -1 it has no maps, and is white if the surface has vertex colours. `old` is the primitive's
 * reference, and may be NULL. */
bool quarry_fresh_material(int *index, quarry_document *document, const json_t *old, int baked,
                           const quarry_rebaking *surface, quarry_job *job);
