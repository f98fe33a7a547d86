/* The simplifier's mesh. Topology lives on points (welded
 * positions) and attributes on the mesh's vertices, so a seam can never open. */
#pragma once

#include "geometry/mesh/topology.h"
#include "geometry/simplify/quadric.h"

#include <string.h>

typedef struct {
    vec3s position; /* scaled to about unit size */
    quarry_quadric quadric;
    float area;
    uint8_t wedges; /* different UVs or colours that meet here, counted up to 3 */
    bool border;    /* on an edge that has other than two triangles */
    bool irregular; /* on an edge that lacks a twin running the other way */
    bool touched;   /* by a collapse in this pass, so its ring is stale */
} quarry_collapse_point;

typedef struct {
    quarry_mesh *mesh; /* a corner's attributes are those of mesh->indices[corner] */
    bool *mirrored;    /* for each vertex of a mesh with UVs */
    size_t point_count;
    quarry_collapse_point *points;
    uint32_t *corner_points; /* QUARRY_NO_INDEX in its corners marks a removed triangle */
    quarry_lists rings;      /* the corners at each point when the pass began */
    quarry_box bounds;

    uint32_t *marks; /* for each point; compared with `stamp`, which spares clearing */
    uint32_t stamp;
    uint8_t *corner_sides; /* scratch for each corner */
    size_t triangles_left;
    float worst_error; /* squared */
} quarry_collapser;

static inline bool quarry_corner_is_removed(const quarry_collapser *collapser, uint32_t corner) {
    return collapser->corner_points[corner] == QUARRY_NO_INDEX;
}

/* Positive if the texture is mirrored on the triangle. */
static inline float quarry_uv_turn(vec2s a, vec2s b, vec2s c) {
    return glms_vec2_cross(glms_vec2_sub(b, a), glms_vec2_sub(c, a));
}

/* Whether two of the mesh's vertices have the same UV, handedness and colour. */
static inline bool quarry_same_attributes(const quarry_collapser *collapser, uint32_t a,
                                          uint32_t b) {
    const quarry_mesh *mesh = collapser->mesh;
    if (a == b)
        return true;
    if (mesh->uvs && (!glms_vec2_eqv(mesh->uvs[a], mesh->uvs[b]) ||
                      collapser->mirrored[a] != collapser->mirrored[b]))
        return false;
    return !mesh->colors || memcmp(&mesh->colors[a], &mesh->colors[b], sizeof(quarry_rgba)) == 0;
}
