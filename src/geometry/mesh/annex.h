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
    bool is_matrix;
    bool is_of_lines_alone; /* the surface has only zeros */
    bool is_per_triangle;
    bool is_whole;      /* labels, which must not be blended */
    bool is_fine_color; /* see formats/annex/fine_color.h */
    int ply_type;       /* as a PLY stored it, or 0 */
    /* Of a PLY's list, whose value is one more than the place of its record, or 0 if it is empty.
     */
    int ply_count_type;
    double *values;
    size_t count, capacity; /* of vertices or triangles */
} quarry_property;

/* What only a PLY can hold: lines of a header, and values as a little-endian file has them. A
 * record is a size in 32 bits, and that many bytes. */
typedef enum {
    QUARRY_PLY_LISTS,        /* records */
    QUARRY_PLY_NUMBERS,      /* quarry_ply_number */
    QUARRY_PLY_OTHER_HEADER, /* of the elements besides vertices and faces */
    QUARRY_PLY_OTHER_ELEMENTS,
    QUARRY_PLY_PART_COUNT,
} quarry_ply_part;

/* A place in those parts where an int names a vertex or a face, which the writer numbers anew. */
typedef struct {
    size_t offset;
    quarry_ply_part part;
    bool is_face;
    uint32_t index; /* of a line point, or of a triangle as it was read; or QUARRY_NO_INDEX */
    vec3s centre;   /* of that triangle */
} quarry_ply_number;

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
    quarry_bytes ply[QUARRY_PLY_PART_COUNT];
    bool has_ply_edges; /* the lines are among the other elements too */
    bool has_ply_data;  /* those parts say more than the lines do */
    bool lacks_data;    /* something was left out that no output would get */
    /* The names of properties that may or may not be numbers of vertices or faces, and the mesh's
     * quarry_numbering_digest while it had the file's numbers, or 0 if it never had. */
    char ply_doubts[128];
    uint32_t ply_digest;

    quarry_bytes comments; /* see formats/annex/comments.h; an obj_info has that word too */
    char *extras;          /* JSON text with a glTF's as `asset`, `scene` and `root`; or NULL */

    /* Lines, and points, which are lines with equal ends. A PLY's numbers may name further line
     * points. Colours are sRGB, and NULL if all are white. */
    vec3s *line_points;
    vec4s *line_point_colors;
    vec3s *line_point_normals; /* NULL if none has one, and zero for one that has none */
    vec2s *line_point_uvs;     /* likewise, and the next two */
    vec4s *line_point_tangents;
    float *line_point_cavities;
    quarry_bytes
        line_point_values; /* a row of doubles for each, or empty: see quarry_is_of_points */
    uint32_t *line_point_vertices; /* the vertex that each was when read, or QUARRY_NO_INDEX */
    uint32_t *line_ends;           /* two a line */
    vec4s *line_colors;
    uint32_t *line_materials; /* one more than the mesh's number, or 0; its colour is the line's */
    size_t line_point_count, line_count;

    /* Cameras, lights and the extras of nodes and meshes, or NULL: JSON text with a glTF node for
     * each, which has its `camera` or `light` in place, and a matrix in the file's coordinates. */
    char *fixtures;

    /* Only in the public API: the point from which a far model's positions are measured, and those
     * positions rounded in the file's coordinates. */
    double origin[3];
    vec3s *far_positions;
};

/* The mesh's annex, or an empty one. */
const quarry_annex *quarry_annex_of(const quarry_mesh *mesh);

static inline const char *quarry_annex_name(const quarry_annex *annex, size_t place) {
    return (const char *)annex->names.data + place;
}

/* Whether its components are in the row of a line point. */
static inline bool quarry_is_of_points(const quarry_property *property) {
    return !property->is_per_triangle && !property->is_fine_color;
}

/* Never 0. It changes when vertices or triangles get other numbers. */
uint32_t quarry_numbering_digest(const quarry_mesh *mesh);

static inline quarry_ply_number *quarry_ply_numbers(size_t *count, const quarry_annex *annex) {
    *count = annex->ply[QUARRY_PLY_NUMBERS].size / sizeof(quarry_ply_number);
    return (quarry_ply_number *)annex->ply[QUARRY_PLY_NUMBERS].data;
}

/* The comment after `previous`, or with NULL the first. NULL after the last. */
const char *quarry_next_comment(const quarry_annex *annex, const char *previous);

void quarry_annex_free(quarry_annex *annex);
