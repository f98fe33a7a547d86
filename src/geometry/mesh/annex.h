/* What a file says of a mesh that no algorithm uses. Readers fill it and writers put it back. Edits
 * neither copy it nor keep it up to date: see formats/annex/carry.h. */
#pragma once

#include "geometry/mesh/mesh.h"

/* A named object, or a named group within one. */
typedef struct {
    size_t object_name, group_name; /* where in the annex's names; either may be empty */
    size_t object;                  /* the same for all groups of one object */
} quarry_mesh_part;

/* Further values, such as a scan's confidence or a second set of UVs. */
typedef struct {
    char name[64];
    int components;
    bool is_per_triangle;
    bool is_whole; /* labels, which must not be blended */
    int ply_type;  /* as a PLY stored it, or 0 */
    double *values;
    size_t count, capacity; /* of vertices or triangles */
} quarry_property;

struct quarry_annex {
    char *credit;     /* see formats/annex/credit.h; or NULL */
    char *remainders; /* see formats/annex/remainder.h; or NULL */
    quarry_texture *textures;
    size_t texture_count;

    quarry_bytes names; /* each ended by a zero byte */
    quarry_mesh_part *parts;
    size_t part_count;
    uint32_t *triangle_parts; /* NULL with fewer than two parts */

    quarry_property *properties;
    size_t property_count;
    bool lacks_ply_data; /* lists or elements that were not read */

    /* Lines, and points, which are lines with equal ends. */
    vec3s *line_points;
    uint32_t *line_ends; /* two a line */
    size_t line_point_count, line_count;
};

/* The mesh's annex, or an empty one. */
const quarry_annex *quarry_annex_of(const quarry_mesh *mesh);

static inline const char *quarry_annex_name(const quarry_annex *annex, size_t place) {
    return (const char *)annex->names.data + place;
}

void quarry_annex_free(quarry_annex *annex);
