/* The Delaunay tetrahedra of the sites. Each is a corner of the Voronoi diagram, each of their
 * faces an edge of it, and each of their edges a face. */
#pragma once

#include "geometry/fracture/vector.h"
#include "geometry/mesh/topology.h"

/* The first sites lie so far out that their cells stay clear of the unit ball. */
enum {
    QUARRY_FAR_SITES = 4
};

typedef struct {
    uint32_t sites[4];
    uint32_t beyond[4]; /* the tetrahedron that faces each site, or QUARRY_NO_INDEX */
} quarry_tetrahedron;

/* The places of the sites of the face opposite each site, anticlockwise from outside. */
extern const int quarry_tetrahedron_faces[4][3];

typedef struct {
    dvec3 *sites;
    size_t site_count;
    quarry_tetrahedron *tetrahedra;
    size_t count, capacity;
    quarry_lists neighbours; /* of each site */
} quarry_delaunay;

/* Needs `sites` and `site_count`, and fills in the far sites. Returns false with the job's status
 * untouched if the sites are too nearly degenerate. */
bool quarry_delaunay_build(quarry_delaunay *delaunay, quarry_job *job);
void quarry_delaunay_release(quarry_delaunay *delaunay);

dvec3 quarry_circumcentre(const quarry_delaunay *delaunay, uint32_t tetrahedron);

/* The nearest site. The search starts from `guess`. */
uint32_t quarry_nearest_site(const quarry_delaunay *delaunay, dvec3 point, uint32_t guess);
