/* A glTF file kept whole on its way to a GLB: nodes, skins, morph targets, animations, samplers,
 * materials and extensions. Only the storage changes, and the surfaces that an editor changes.
 * Messages leave the path to the caller. */
#pragma once

#include "formats/gltf/glb_builder.h"
#include "formats/gltf/read/nodes.h"

/* Always release it. */
typedef struct {
    quarry_gltf source;
    quarry_gltf_nodes nodes;
    size_t triangle_count, vertex_count; /* that the source's default scene shows */
    quarry_glb glb;                      /* starts as a copy of the source's JSON */
    int *copies;        /* for each accessor of the source, one more than its new index, or 0 */
    bool has_leftovers; /* whether materials or images may have fallen out of use */
} quarry_document;

/* Borrows `file`. `folder` holds the files that it names. */
bool quarry_document_open(quarry_document *document, quarry_span file, const char *folder,
                          quarry_job *job);

/* Fills `file` with an uncompressed GLB, and leaves the document fit only for releasing. */
bool quarry_document_finish(quarry_document *document, quarry_bytes *file, quarry_job *job);

void quarry_document_release(quarry_document *document);

/* Warns of what a glTF has and one plain mesh, written to `output`, has not. */
bool quarry_warn_of_flattening(quarry_span file, const char *output, quarry_job *job);
