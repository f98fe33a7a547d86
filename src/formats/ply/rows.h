/* The rows of a PLY's elements, as text or in either byte order. */
#pragma once

#include "formats/builder/annex_builder.h"
#include "formats/ply/header.h"

typedef struct {
    ply_header header;
    quarry_text text;
    quarry_builder *builder;

    /* For each property, one more than its place in the annex, or 0. */
    int annex_places[PLY_MOST_PROPERTIES];
    bool has_annex_values;
    /* For each property, the part of the annex that takes its values as they are, or NULL. */
    quarry_bytes *copies[PLY_MOST_PROPERTIES];
    ply_numbering numberings[PLY_MOST_PROPERTIES];
    /* For each property that is copied, the least and the greatest of 0 and its values. */
    double ranges[PLY_MOST_PROPERTIES][2];
    double vertex_count, face_count;
    bool numbers_faces;
    quarry_triangle_runs faces; /* for each, its first triangle and how many it has */

    /* The row that was read last: by role, and by property. */
    double values[PLY_ROLE_COUNT], columns[PLY_MOST_PROPERTIES];
    uint32_t *corners; /* of a face, or of strips that QUARRY_NO_INDEX parts */
    double *corner_uvs;
    size_t corner_count, corner_capacity, corner_uv_count, corner_uv_capacity;
    /* Whether vertices have these, which faces then leave alone. */
    bool has_vertex_colors, has_vertex_uvs;
} ply_reader;

static inline bool quarry_ply_has_faces(const ply_element *element) {
    return element->kind == PLY_FACES || element->kind == PLY_STRIPS;
}

/* Reads the element's next row into the reader, and appends to its `copies`. */
bool quarry_ply_read_row(ply_reader *reader, const ply_element *element, quarry_job *job);
