/* The solid, cut by the Voronoi diagram: what the fracture's steps share.
 *
 * A new point is named by what meets there (an edge and two cells, a triangle and three, or four
 * cells), never by where it lies, and walls are bounded by the very points that cut the skin. So a
 * piece is closed if its loops close. They do unless rounding has decided a near tie two ways; a
 * step that finds so returns false with the job's status untouched, and the sites are shaken. */
#pragma once

#include "geometry/fracture/delaunay.h"
#include "geometry/fracture/fracture.h"
#include "geometry/fracture/table.h"
#include "geometry/fracture/warp.h"

#define CUT_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }
#define CUT_PUSH(array, item, job)                                                                 \
    (quarry_reserve(&(array).items, &(array).capacity, (array).count + 1, sizeof *(array).items,   \
                    job) &&                                                                        \
     ((array).items[(array).count++] = (item), true))

/* The skin's own vertices are the first points, and these follow. */
typedef struct {
    dvec3 warped;
    vec3s position;
    uint32_t cells[4]; /* that meet here; QUARRY_NO_INDEX fills the rest */
    bool used;         /* by the pieces, once walls within a piece are gone */
} cut_point;

typedef struct {
    uint32_t point;
    float weights[3]; /* of the triangle's corners */
    uint32_t sides;   /* bit k: it lies on the triangle's edge from corner k */
} cut_corner;

/* The convex part of a triangle that lies in one cell. */
typedef struct {
    uint32_t triangle, cell, first_corner, corner_count;
} cut_polygon;

/* On the outline of the face between two cells, anticlockwise from within the higher cell. */
typedef struct {
    uint32_t low_cell, high_cell, from, to;
} cut_segment;

/* Where an edge of the diagram passes through the skin. */
typedef struct {
    uint32_t cells[3]; /* rising; the edge runs along their sites' area normal */
    uint32_t point;
    double along;
    int step; /* in the winding number: 1 going in, -1 going out */
} cut_crossing;

typedef struct {
    uint32_t first_point, point_count; /* in `loop_points` */
    uint32_t wall;
    double area; /* below zero round a hole */
} cut_loop;

/* A connected part of the face between two cells: an outer loop, then those of its holes. */
typedef struct {
    uint32_t cells[2]; /* rising; it faces away from the first */
    uint32_t first_loop, loop_count;
    uint32_t pieces[2];
    double area;
    dvec3 origin, right, up; /* of its plane */

    /* Its triangles, unless it lies within a piece. Their vertices are the points of its loops, in
     * order, and then `inner_count` of its own. */
    uint32_t *indices;
    vec2s *places; /* of all those vertices, in the plane */
    vec3s *inner_positions;
    uint32_t triangle_count, outline_count, inner_count;
} cut_wall;

typedef struct {
    const quarry_fracture_def *def;
    const quarry_mesh *skin;
    const uint32_t *welded; /* the skin's indices, as points */
    const dvec3 *warped;    /* for each of the skin's vertices */
    quarry_warp warp;
    double detail; /* in the warped space; infinite for flat walls */

    quarry_delaunay diagram;
    uint32_t *vertex_cells;
    CUT_ARRAY(cut_point) points;
    CUT_ARRAY(cut_corner) corners;
    CUT_ARRAY(cut_polygon) polygons; /* of the triangles that are cut, in their order */
    CUT_ARRAY(cut_segment) segments;
    CUT_ARRAY(cut_crossing) crossings;
    CUT_ARRAY(uint32_t) loop_points;
    CUT_ARRAY(cut_loop) loops;
    CUT_ARRAY(cut_wall) walls;

    uint32_t *node_pieces; /* for each cut_node() */
    CUT_ARRAY(uint32_t) piece_cells;
} quarry_cut;

static inline cut_point *cut_new_point(const quarry_cut *cut, uint32_t point) {
    return &cut->points.items[point - cut->skin->vertex_count];
}

static inline dvec3 cut_warped(const quarry_cut *cut, uint32_t point) {
    return point < cut->skin->vertex_count ? cut->warped[point] : cut_new_point(cut, point)->warped;
}

static inline vec3s cut_position(const quarry_cut *cut, uint32_t point) {
    return point < cut->skin->vertex_count ? cut->skin->positions[point]
                                           : cut_new_point(cut, point)->position;
}

static inline uint32_t cut_point_count(const quarry_cut *cut) {
    return (uint32_t)(cut->skin->vertex_count + cut->points.count);
}

/* A point as one of the cells that meet there has it. */
static inline uint32_t cut_node(const quarry_cut *cut, uint32_t point, uint32_t cell) {
    uint32_t first = (uint32_t)cut->skin->vertex_count, place = 0;
    if (point < first)
        return point;
    while (place < 3 && cut_new_point(cut, point)->cells[place] != cell)
        place++;
    return first + 4 * (point - first) + place;
}

static inline bool cut_is_whole(const quarry_cut *cut, size_t triangle) {
    const uint32_t *cells = cut->vertex_cells, *corners = cut->welded + 3 * triangle;
    return cells[corners[0]] == cells[corners[1]] && cells[corners[0]] == cells[corners[2]];
}

/* Triangles stay flat in the warped space, so they must be small for a crack to wander. `fine`
 * stays empty if the solid's are. */
bool quarry_refine_skin(quarry_mesh *fine, const quarry_mesh *solid, const uint32_t *welded,
                        double longest, quarry_job *job);

/* The steps, in order. */
bool quarry_cut_skin(quarry_cut *cut, quarry_job *job);
bool quarry_cut_edges(quarry_cut *cut, quarry_job *job);
bool quarry_cut_walls(quarry_cut *cut, quarry_job *job);
bool quarry_cut_group(quarry_cut *cut, quarry_job *job);
bool quarry_cut_triangulate(quarry_cut *cut, quarry_job *job);
bool quarry_cut_assemble(quarry_fracture *fracture, quarry_cut *cut, quarry_job *job);
