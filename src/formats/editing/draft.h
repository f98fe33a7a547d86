/* A primitive that is being put together from an edited surface. */
#pragma once

#include "formats/editing/spot.h"

/* Always release it. */
typedef struct quarry_draft {
    struct quarry_draft *next; /* of the same part */
    const quarry_part *part;
    /* A fresh draft is a new surface with a material of its own; the others have their part's. */
    bool is_fresh;
    int material;     /* -1 for none */
    json_t *variants; /* a fresh one's copy of its part's KHR_materials_variants, or NULL */
    json_t *labels;   /* from quarry_fresh_labels, or NULL */
    quarry_attribute *columns;
    size_t column_count, row_size;
    float *rows;
    uint32_t *indices;
    size_t row_count, row_capacity, index_count, index_capacity;
} quarry_draft;

/* `fresh` is NULL, or the mesh whose own attributes take the place of the part's. */
bool quarry_draft_start(quarry_draft *draft, const quarry_part *part, const quarry_mesh *fresh,
                        quarry_job *job);
void quarry_draft_release(quarry_draft *draft);

/* Whether the draft has attributes, such as a second set of UVs, that may jump across an edge where
 * those of the edited mesh do not. */
bool quarry_draft_has_own_seams(const quarry_draft *draft);

/* A vertex of an edited mesh. */
typedef struct {
    const quarry_mesh *mesh;
    quarry_point origin;
    uint32_t vertex;
    /* Motion comes from the site, which is the same for every vertex at this position, so that the
     * surface stays closed in every pose. The rest comes from the triangle's own side of any seam.
     */
    const quarry_spot *site, *side;
    const quarry_affine *frame; /* of the node that will hold it */
} quarry_edited_vertex;

/* Appends a row. */
bool quarry_draft_add_vertex(quarry_draft *draft, const quarry_edited_vertex *source,
                             quarry_job *job);

/* Stores the data, and returns the primitive's JSON, or NULL. */
json_t *quarry_draft_store(const quarry_draft *draft, quarry_glb *glb, quarry_job *job);
