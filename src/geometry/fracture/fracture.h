/* Cuts a solid into closed pieces: the cells of a Voronoi diagram in a warped space. The same input
 * gives the same bytes on every processor and for any thread count. */
#pragma once

#include "geometry/fracture/warp.h"
#include "geometry/mesh/topology.h"

typedef struct {
    const vec3s *sites;
    size_t site_count;
    /* NULL, or a number for each site. Cells of one number that touch make one piece. */
    const uint32_t *groups;

    uint32_t seed;
    float roughness;  /* from 0, for flat walls, to 1 */
    float wavelength; /* of the walls' largest waves; 0 follows the pieces' mean size */
    float detail;     /* the length of a rough wall's edges; 0 follows the wavelength */
    vec3s grain;      /* cells are longer this way, by a factor of 1 / (1 - its length squared) */

    /* Slivers always join the neighbour that they share most wall with. So do pieces below this
     * volume, and then the smallest until `most_pieces` (0: any number) are left. */
    float least_volume;
    size_t most_pieces;
    /* Groups from this number up, unless it is 0, will be thrown away, and may be of any shape. */
    uint32_t first_waste_group;
} quarry_fracture_def;

typedef struct {
    /* Its own run of the mesh's vertices and triangles. In each the skin comes first. */
    uint32_t first_vertex, skin_vertex_count, vertex_count;
    uint32_t first_triangle, skin_triangle_count, triangle_count;
    uint32_t site; /* of its largest cell */
    vec3s centre;  /* of mass */
    double volume;
} quarry_piece;

/* A connected face between two pieces. Its two sides list the same points in the same order, and
 * the same triangles, turned over. */
typedef struct {
    uint32_t first_vertices[2], first_triangles[2];
    uint32_t vertex_count, triangle_count;
} quarry_wall;

/* Starts as {0}. */
typedef struct {
    /* The skin is the solid's own surface, with all its attributes. Walls are the new faces: white,
     * with UVs in the solid's units and, if the solid has materials, one more named "inner". */
    quarry_mesh mesh;
    /* For each vertex. All copies of a point, in any piece, have one number and one position. */
    uint32_t *points;
    size_t point_count;
    /* For each vertex: the piece on the other side of its wall, or QUARRY_NO_INDEX on the skin. */
    uint32_t *across;

    quarry_piece *pieces;
    size_t piece_count;
    quarry_wall *walls;
    size_t wall_count;
    quarry_lists neighbours; /* of each piece, in rising order */
} quarry_fracture;

/* `solid` must be closed once welded, and face outward; otherwise the status is QUARRY_BAD_MESH.
 * Where it passes through itself the pieces are still closed, and overlap as it did. Parts that do
 * not touch are never one piece. `fracture` is {0} after a failure. */
bool quarry_fracture_make(quarry_fracture *fracture, const quarry_mesh *solid,
                          const quarry_fracture_def *def, quarry_job *job);
void quarry_fracture_release(quarry_fracture *fracture);

/* The space in which that cut's walls are flat. Two sites that mirror each other there put a wall
 * exactly where it is wanted. */
quarry_warp quarry_fracture_warp(const quarry_mesh *solid, const quarry_fracture_def *def);

/* Writes `count` sites inside a solid, in clusters, so that the pieces differ much in size. With an
 * `impact`, which may be NULL, they crowd round that point. */
bool quarry_fracture_sites(vec3s *sites, size_t count, const quarry_mesh *solid,
                           const vec3s *impact, uint32_t seed, quarry_job *job);
