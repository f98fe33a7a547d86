/* The labels that a primitive has in textures, for a surface that an edit made anew. */
#pragma once

#include "formats/annex/rebake.h"
#include "formats/document/document.h"

bool quarry_has_label_maps(const json_t *primitive);

/* Fills `*labels`, which starts NULL, with those of the primitive's extensions that have such maps,
 * baked anew. One whose map can't be read is null, and costs a warning. */
bool quarry_fresh_labels(json_t **labels, quarry_document *document, const json_t *primitive,
                         quarry_rebaking *surface, quarry_job *job);
