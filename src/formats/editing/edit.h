/* Changing a glTF document's surfaces, and nothing else of it. */
#pragma once

#include "formats/builder/point.h"
#include "formats/document/document.h"

/* Some of a document's surfaces, which keep their places among each other in every pose. */
typedef struct {
    quarry_mesh mesh; /* in the default pose and the scene's coordinates, measured from `origin` */
    quarry_point origin;
    const char *name;       /* of one of its nodes; may be empty */
    size_t index, count;    /* of the surfaces, which come from the smallest to the largest */
    size_t triangles_ahead; /* of this one and all after it */
    /* Whether it passes through itself where its sides animate apart, as an arm may lie in a coat.
     */
    bool crosses_itself;
    bool stays; /* the editor sets this to keep the surface as it was, whatever became of `mesh` */
} quarry_surface;

/* Must keep the `part` of the materials that it keeps. */
typedef bool quarry_surface_editor(void *user, quarry_surface *surface, quarry_job *job);

/* Has the default scene's surfaces edited, and puts them back in their nodes. New vertices take
 * joints, weights, morph targets and further attributes from the nearest point of the old surface.
 * A node whose triangles come back the same stays exactly as it was. */
bool quarry_document_edit(quarry_document *document, quarry_surface_editor *edit, void *user,
                          quarry_job *job);
